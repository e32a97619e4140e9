package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/conformance/internal/junit"
	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/generate"
)

var errJUnit = errors.New("exported methods fail in Hadoop's test classes")

// exports are JUnit methods, and the names of their scenarios.
type exports struct {
	names   []string
	methods []junit.Method
	// refused counts the scenarios that have no test.
	refused int
}

// sample says which scenarios to generate.
type sample struct {
	families []string
	seed     uint64
	// count is for matrices and mocks, and timelines for the other families, whose tests each start a MockRM.
	count, timelines int
}

func (s sample) sizeOf(family generate.Family) int {
	if family.Name == "matrix" || family.Name == "mock" {
		return s.count
	}
	return s.timelines
}

func junitCommand() *cobra.Command {
	var generated sample
	cmd := &cobra.Command{
		Use:   "junit [FILE...]",
		Short: "Run the examples and generated scenarios, or those in files, as JUnit tests on Hadoop's test classes",
		RunE: func(cmd *cobra.Command, files []string) error {
			if len(files) > 0 {
				return runExports(cmd.Context(), files, sample{})
			}
			return runExports(cmd.Context(), examples(), generated)
		},
	}
	cmd.Flags().Uint64Var(&generated.seed, "seed", 1, "the generator's seed")
	cmd.Flags().IntVar(&generated.count, "count", 20, "tests to run of matrices, and of mocks")
	cmd.Flags().IntVar(&generated.timelines, "timelines", 5, "tests to run of each other family")
	cmd.Flags().StringSliceVar(&generated.families, "family", []string{"matrix", "mock", "capacity", "fair-shares", "fair-preemption", "gpu"}, "the families to generate")
	return cmd
}

func runExports(ctx context.Context, files []string, generated sample) error {
	e := &exports{}
	for _, path := range files {
		cases, err := readCases(path)
		if err != nil {
			return err
		}
		for _, c := range cases {
			if err := e.add(ctx, c.Name, c.Scenario); err != nil {
				return fmt.Errorf("%s: %w", c.Name, err)
			}
		}
	}
	families, err := familiesNamed(generated.families)
	if err != nil {
		return err
	}
	for _, family := range families {
		if err := e.addGenerated(ctx, family, generated); err != nil {
			return err
		}
	}
	outcomes, err := junit.Run(ctx, engine.Hadoop, e.methods)
	if err != nil {
		return err
	}
	return e.summarize(outcomes)
}

// addGenerated draws until enough methods would run, since the mock framework can express few generated mocks.
func (e *exports) addGenerated(ctx context.Context, family generate.Family, wanted sample) error {
	const drawsPerMethod = 100
	count := wanted.sizeOf(family)
	if count == 0 {
		return nil
	}
	drawn := &exports{}
	kept := 0
	for i := 0; kept < count && i < drawsPerMethod*count; i++ {
		name := fmt.Sprintf("%s-%d-%d", family.Name, wanted.seed, i)
		before := len(drawn.methods)
		if err := drawn.add(ctx, name, []byte(family.Make(generate.Seeded(wanted.seed, i)).JSON())); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if len(drawn.methods) == before {
			continue
		}
		if method := drawn.methods[before]; !strings.Contains(method.Java, "@org.junit.Ignore") {
			e.names = append(e.names, name)
			e.methods = append(e.methods, method)
			kept++
		}
	}
	fmt.Printf("%s: Hadoop's harness can express %d of %d generated scenarios\n", family.Name, kept, len(drawn.methods))
	if kept < count {
		return fmt.Errorf("the family %s gave only %d tests", family.Name, kept)
	}
	return nil
}

// addOnMockRM exports a scenario of either scheduler, unless yarnlab refuses to run or to export it.
func (e *exports) addOnMockRM(name string, text []byte) error {
	s, err := engine.Parse(string(text))
	if err != nil {
		return err
	}
	java, err := s.Export(engine.FormatJUnit)
	if err != nil {
		e.refused++
		return nil //nolint:nilerr // Generators make files that Hadoop refuses too, and some examples are too large.
	}
	e.names = append(e.names, name)
	e.methods = append(e.methods, junit.Method{Java: java, Harness: junit.MockRM})
	return nil
}

// add exports a scenario. Beside its own checks, the method for a matrix or a mock checks all that the engine's first
// round decided.
func (e *exports) add(ctx context.Context, name string, text []byte) error {
	var fields map[string]any
	if err := json.Unmarshal(text, &fields); err != nil {
		return err
	}
	if fields["qdata"] == nil && fields["mock"] == nil {
		return e.addOnMockRM(name, text)
	}
	s, err := engine.Parse(string(text))
	if err != nil {
		return err
	}
	r, err := engine.Run(ctx, s, engine.Options{})
	if err != nil {
		return err
	}
	own, isList := fields["expect"].([]any)
	if !isList && fields["expect"] != nil {
		own = []any{fields["expect"]}
	}
	fields["expect"] = append(own, expectationOf(r.Steps[0]))
	text, err = json.Marshal(fields)
	if err != nil {
		return err
	}
	s, err = engine.Parse(string(text))
	if err != nil {
		return err
	}
	java, err := s.Export(engine.FormatJUnit)
	e.names = append(e.names, name)
	harness := junit.Matrix
	if fields["mock"] != nil {
		harness = junit.MockFramework
	}
	e.methods = append(e.methods, junit.Method{Java: java, Harness: harness})
	return err
}

func expectationOf(step *report.Step) map[string]any {
	apps := map[string]any{}
	for _, app := range step.Apps {
		apps[app.Name] = map[string]any{"marked": app.Marked}
	}
	queues := map[string]any{}
	for _, q := range step.Queues {
		if q.Preemption != nil && q.PolicyRuns {
			queues[report.QueueName(q.Path, q.Partition)] = map[string]any{
				"ideal":         map[string]any{"memory": q.Ideal.Memory},
				"toBePreempted": map[string]any{"memory": q.ToBePreempted.Memory},
			}
		}
	}
	return map[string]any{"apps": apps, "queues": queues}
}

func (e *exports) summarize(outcomes []junit.Outcome) error {
	statuses := map[string]int{}
	ignored := map[string][]string{}
	for i, outcome := range outcomes {
		statuses[outcome.Status]++
		switch outcome.Status {
		case "failed":
			fmt.Printf("%s (Case%d): %.300s\n", e.names[i], i, outcome.Detail)
		case "ignored":
			ignored[outcome.Detail] = append(ignored[outcome.Detail], e.names[i])
		}
	}
	for _, why := range slices.Sorted(maps.Keys(ignored)) {
		fmt.Printf("%d ignored, such as %s: %s\n", len(ignored[why]), ignored[why][0], why)
	}
	fmt.Printf("%d passed, %d failed, %d ignored, %d not exported\n", statuses["passed"], statuses["failed"], statuses["ignored"], e.refused)
	if statuses["failed"] > 0 {
		return errJUnit
	}
	return nil
}
