// Package judge builds and runs the Java program that asks real Hadoop.
package judge

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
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
	classpath, err := build(ctx, hadoop)
	if err != nil {
		return nil, err
	}
	// The judge tells Hadoop's faults apart by their stack traces, which a warm JVM would leave out.
	args := append([]string{"-cp", classpath, "--add-opens=java.base/java.lang=ALL-UNNAMED", "-XX:-OmitStackTraceInFastThrow"}, jvmFlags...)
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

func build(ctx context.Context, hadoop string) (classpath string, err error) {
	target := filepath.Join(Dir, "target", hadoop)
	listing := filepath.Join(target, "classpath")
	if built, err := os.Stat(listing); err != nil || changedSince(built) {
		// Maven leaves an unchanged listing alone, and its time is the record of the last build.
		_ = os.Remove(listing)
		maven := exec.CommandContext(ctx, "mvn", "-q", "-B", "-f", Dir, "-Dhadoop.version="+hadoop, "compile")
		maven.Stdout, maven.Stderr = os.Stderr, os.Stderr
		if err := maven.Run(); err != nil {
			return "", fmt.Errorf("building the judge for Hadoop %s, which needs Maven and Java 17: %w", hadoop, err)
		}
	}
	jars, err := os.ReadFile(listing)
	return filepath.Join(target, "classes") + string(filepath.ListSeparator) + strings.TrimSpace(string(jars)), err
}

func changedSince(built fs.FileInfo) (changed bool) {
	for _, root := range []string{"pom.xml", "src"} {
		_ = filepath.Walk(filepath.Join(Dir, root), func(_ string, info fs.FileInfo, err error) error {
			changed = changed || err != nil || info.ModTime().After(built.ModTime())
			return nil
		})
	}
	return changed
}
