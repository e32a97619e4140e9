// Package junit compiles exported tests against Hadoop's released test classes, and runs them.
package junit

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/conformance/internal/judge"
)

const (
	// classPackage is that of exported classes, and javaPackage that of the classes that take exported methods.
	classPackage = "org.apache.hadoop.yarn.server.resourcemanager"
	javaPackage  = classPackage + ".monitor.capacity"
)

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

// Harness is what an exported test runs on.
type Harness int

// The harnesses. A test on MockRM is a whole class, and the others are methods.
const (
	Matrix Harness = iota
	MockFramework
	MockRM
)

// Method is an exported test.
type Method struct {
	Java    string
	Harness Harness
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
	classes, sources, err := writeSources(target, methods)
	if err != nil {
		return nil, err
	}
	compiler := []string{"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-encoding", "UTF-8", "-proc:none", "-nowarn", "-cp", jars, "-d", target}
	_, err = output(ctx, "javac", slices.Concat(compiler, sources, []string{filepath.Join(project, "Runner.java")})...)
	if err != nil {
		return nil, err
	}
	outcomes := make([]Outcome, len(methods))
	for _, batch := range byResourceTypes(methods) {
		var batchClasses []string
		for _, i := range batch {
			batchClasses = append(batchClasses, classes[i])
		}
		batchOutcomes, err := runClasses(ctx, target+string(filepath.ListSeparator)+jars, batchClasses)
		if err != nil {
			return nil, err
		}
		for n, i := range batch {
			outcomes[i] = batchOutcomes[n]
		}
	}
	return outcomes, nil
}

var furtherResources = regexp.MustCompile(`RESOURCE_TYPES = ".+";`)

// byResourceTypes groups the indexes of methods that can share a JVM, since Hadoop keeps its resources in static fields.
func byResourceTypes(methods []Method) map[string][]int {
	batches := map[string][]int{}
	for i, method := range methods {
		types := furtherResources.FindString(method.Java)
		batches[types] = append(batches[types], i)
	}
	return batches
}

func runClasses(ctx context.Context, classpath string, classes []string) ([]Outcome, error) {
	// Hadoop's Mockito is older than Java 17.
	runner := []string{
		"-ea", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dnet.bytebuddy.experimental=true",
		"-cp", classpath, javaPackage + ".Runner",
	}
	printed, err := output(ctx, "java", append(runner, classes...)...)
	if err != nil {
		return nil, err
	}
	var outcomes []Outcome
	for line := range strings.Lines(printed) {
		status, detail, _ := strings.Cut(strings.TrimSpace(line), " ")
		outcomes = append(outcomes, Outcome{status, detail})
	}
	if len(outcomes) != len(classes) {
		return nil, fmt.Errorf("JUnit ran %d of %d methods", len(outcomes), len(classes))
	}
	return outcomes, nil
}

// writeSources gives each test a class of its own, Case0 and so on, since their names may repeat.
func writeSources(target string, methods []Method) (classes, paths []string, err error) {
	for i, method := range methods {
		name := "Case" + strconv.Itoa(i)
		inPackage, source := asClass(name, method)
		path := filepath.Join(target, name+".java")
		if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
			return nil, nil, err
		}
		classes = append(classes, inPackage+"."+name)
		paths = append(paths, path)
	}
	return classes, paths, nil
}

func asClass(name string, method Method) (inPackage, source string) {
	base := "TestProportionalCapacityPreemptionPolicy"
	switch method.Harness {
	case MockRM:
		return classPackage, strings.Replace(method.Java, "public class TestYarnlabScenario", "public class "+name, 1)
	case MockFramework:
		base = javaPackage + ".mockframework.ProportionalCapacityPreemptionPolicyMockFramework"
	case Matrix:
	}
	return javaPackage, fmt.Sprintf("%spublic class %s extends %s {\n%s}\n", header, name, base, method.Java)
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
