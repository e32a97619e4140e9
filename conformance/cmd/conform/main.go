// Command conform compares the engine with real Hadoop. Run it from the root of the repository.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/signal"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/conformance/internal/judge"
	"github.com/yarnlab/yarnlab/conformance/internal/verdict"
)

var errDisagree = errors.New("the engine and Hadoop do not agree")

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	root := &cobra.Command{Use: "conform", Short: "Compare the engine with real Hadoop", SilenceUsage: true}
	root.AddCommand(withLive(compareCommand()), benchCommand(), watchCommand(), junitCommand(), keysCommand())
	err := root.ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(1)
	}
}

func ask(j *judge.Judge, scenario string) (*verdict.Answer, error) {
	text, err := j.Ask(scenario)
	if err != nil {
		return nil, err
	}
	answer := &verdict.Answer{}
	return answer, json.Unmarshal(text, answer)
}
