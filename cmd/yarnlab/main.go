// Command yarnlab runs, checks and explains YARN scheduling scenarios, and serves the playground.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/internal/heap"
)

// The exit statuses other than success.
const (
	statusFailed      = 1
	statusRefused     = 2
	statusInterrupted = 130
)

// exitError ends the program with a status, once a command has said why.
type exitError int

func (e exitError) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

func main() {
	heap.MakeRoom()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal does not wait for the server's last requests.
	context.AfterFunc(ctx, stop)
	os.Exit(execute(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func execute(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) (status int) {
	root := &cobra.Command{
		Use:           "yarnlab",
		Short:         "A playground for the preemption and AM-share policies of Hadoop YARN " + engine.Hadoop,
		Version:       buildVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(
		runCommand(), checkCommand(), lintCommand(), queueCommand(),
		statsCommand(), explainCommand(), diffCommand(), sweepCommand(), fixCommand(),
		importCommand(), convertCommand(), renderCommand(), framesCommand(), lessonCommand(),
	)
	for _, cmd := range root.Commands() {
		run := cmd.RunE
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			return untilCancelled(cmd.Context(), func() error { return run(cmd, args) })
		}
	}
	// These two have something to tidy up when they are cancelled.
	root.AddCommand(serveCommand(), exportCommand())
	for _, cmd := range root.Commands() {
		cmd.Args = withUsage(cmd.Args)
	}
	root.SetArgs(args)
	root.SetIn(stdin)
	output := &checkedOutput{out: stdout}
	root.SetOut(output)
	root.SetErr(stderr)
	err := root.ExecuteContext(ctx)
	return exitStatus(cmp.Or(output.err(), err), stderr)
}

// withUsage says what a command takes, where cobra only counts the arguments.
func withUsage(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if check(cmd, args) != nil {
			return fmt.Errorf("usage: %s\n%s --help says more", cmd.UseLine(), cmd.CommandPath())
		}
		return nil
	}
}

// untilCancelled returns as soon as ctx ends, without waiting for work: a read of input or a long step ignores ctx.
func untilCancelled(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return cmp.Or(ctx.Err(), err)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func exitStatus(err error, stderr io.Writer) int {
	if exit, ok := errors.AsType[exitError](err); ok {
		return int(exit)
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		if isTerminal(stderr) {
			fmt.Fprint(stderr, clearLine)
		}
		fmt.Fprintln(stderr, "cancelled")
		return statusInterrupted
	}
	fmt.Fprintln(stderr, err)
	return statusRefused
}
