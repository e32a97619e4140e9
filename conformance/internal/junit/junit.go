// Package junit compiles exported test methods into subclasses of Hadoop's released test classes, and runs them.
package junit

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/conformance/internal/judge"
)

const javaPackage = "org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity"

// Hadoop's matrix test class has each of these imports, so a method that compiles here compiles there.
const header = `package ` + javaPackage + `;

import static org.junit.Assert.assertEquals;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.argThat;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.times;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import java.io.IOException;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacitySchedulerConfiguration;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.LeafQueue;
import org.apache.hadoop.yarn.util.resource.DominantResourceCalculator;
import org.junit.Test;

`

// Method is an exported test method.
type Method struct {
	Java string
	// Mock says that it is for the mock framework, not for the matrix test class.
	Mock bool
}

// Outcome is what JUnit made of a method.
type Outcome struct {
	// Status is passed, failed or ignored, and Detail says why.
	Status, Detail string
}

// Run returns an outcome for each method. It leaves their source in the judge's target directory.
func Run(ctx context.Context, hadoop string, methods []Method) ([]Outcome, error) {
	project := filepath.Join(judge.Dir, "junit")
	target, err := filepath.Abs(filepath.Join(judge.Dir, "target", "junit-"+hadoop))
	if err != nil {
		return nil, err
	}
	jars, err := fetchJars(ctx, hadoop, project, target)
	if err != nil {
		return nil, err
	}
	source := filepath.Join(target, "Exported.java")
	if err := os.WriteFile(source, []byte(wrap(methods)), 0o600); err != nil {
		return nil, err
	}
	_, err = output(ctx, "javac", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-proc:none", "-nowarn", "-cp", jars, "-d", target,
		source, filepath.Join(project, "Runner.java"))
	if err != nil {
		return nil, err
	}
	// Hadoop's Mockito is older than Java 17.
	printed, err := output(ctx, "java", "-ea", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dnet.bytebuddy.experimental=true",
		"-cp", target+string(filepath.ListSeparator)+jars, javaPackage+".Runner", strconv.Itoa(len(methods)))
	if err != nil {
		return nil, err
	}
	var outcomes []Outcome
	for line := range strings.Lines(printed) {
		status, detail, _ := strings.Cut(strings.TrimSpace(line), " ")
		outcomes = append(outcomes, Outcome{status, detail})
	}
	if len(outcomes) != len(methods) {
		return nil, fmt.Errorf("JUnit ran %d of %d methods", len(outcomes), len(methods))
	}
	return outcomes, nil
}

// wrap gives each method a class of its own, since their names may repeat.
func wrap(methods []Method) string {
	var out strings.Builder
	out.WriteString(header + "public class Exported {\n")
	for i, method := range methods {
		base := "TestProportionalCapacityPreemptionPolicy"
		if method.Mock {
			base = javaPackage + ".mockframework.ProportionalCapacityPreemptionPolicyMockFramework"
		}
		fmt.Fprintf(&out, "public static class Case%d extends %s {\n%s}\n", i, base, method.Java)
	}
	return out.String() + "}\n"
}

func fetchJars(ctx context.Context, hadoop, project, target string) (classpath string, err error) {
	listing := filepath.Join(target, "classpath")
	_, err = output(ctx, "mvn", "-q", "-B", "-f", project, "-Dhadoop.version="+hadoop, "-Dmdep.outputFile="+listing, "dependency:build-classpath")
	if err != nil {
		return "", err
	}
	jars, err := os.ReadFile(listing)
	return strings.TrimSpace(string(jars)), err
}

func output(ctx context.Context, program string, args ...string) (string, error) {
	var complaints strings.Builder
	command := exec.CommandContext(ctx, program, args...)
	command.Stderr = &complaints
	printed, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", program, err, printed, complaints.String())
	}
	return string(printed), nil
}
