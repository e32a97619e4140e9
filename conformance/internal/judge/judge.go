// Package judge builds and runs the Java program that asks real Hadoop.
package judge

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
)

// Dir is the Maven project, from the root of the repository.
const Dir = "conformance"

// Judge is one JVM, which answers any number of scenarios in turn.
type Judge struct {
	process   *exec.Cmd
	questions io.WriteCloser
	answers   *bufio.Reader
}

// Start builds the judge against a release of Hadoop, if it is out of date, and starts it.
func Start(ctx context.Context, hadoop string, jvmFlags ...string) (*Judge, error) {
	build, err := Compile(ctx, Dir, hadoop)
	if err != nil {
		return nil, err
	}
	// The judge tells Hadoop's faults apart by their stack traces, which a warm JVM would leave out.
	args := append([]string{"-cp", build.Classpath(), "--add-opens=java.base/java.lang=ALL-UNNAMED", "-XX:-OmitStackTraceInFastThrow"}, jvmFlags...)
	process := exec.CommandContext(ctx, "java", append(args, "yarnlab.conformance.Main")...)
	process.Stderr = os.Stderr
	questions, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := process.Start(); err != nil {
		return nil, fmt.Errorf("the comparison needs Java 17 or later: %w", err)
	}
	return &Judge{process, questions, bufio.NewReader(answers)}, nil
}

// Ask returns Hadoop's answer, in JSON, to a scenario in one line of JSON.
func (j *Judge) Ask(scenario string) ([]byte, error) {
	if _, err := io.WriteString(j.questions, scenario+"\n"); err != nil {
		return nil, fmt.Errorf("the judge has stopped: %w", err)
	}
	answer, err := j.answers.ReadBytes('\n')
	if err != nil {
		return nil, fmt.Errorf("the judge has stopped: %w", err)
	}
	return answer, nil
}

// Close ends the JVM.
func (j *Judge) Close() {
	_ = j.questions.Close()
	_ = j.process.Wait() // Every answer is already in.
}
