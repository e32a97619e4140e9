package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/conformance/internal/judge"
	"github.com/yarnlab/yarnlab/conformance/internal/verdict"
	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
	"github.com/yarnlab/yarnlab/internal/generate"
)

// How many mismatches of a family are printed, and how many differences of each.
const (
	shownMismatches  = 5
	shownDifferences = 4
)

// The short set of a release other than the reference is smaller by this factor.
const otherReleasesShare = 3

type comparison struct {
	releases     []string
	families     []string
	seed         uint64
	first, count int
	full, record bool
	shrinkTries  int
	otherRuns    int
	showAnswers  bool

	// hadoop is the release being compared, and judge runs its jars.
	hadoop setting.Release
	judge  *judge.Judge
}

func compareCommand() *cobra.Command {
	c := &comparison{}
	cmd := &cobra.Command{
		Use:   "compare [FILE...]",
		Short: "Compare generated scenarios and the examples, or those in files (YAML, or JSON Lines)",
		RunE:  func(cmd *cobra.Command, files []string) error { return c.run(cmd.Context(), files) },
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&c.releases, "hadoop", nil, "the releases to compare (default: all for the short set, else a file's own, or "+engine.Hadoop+")")
	flags.StringSliceVar(&c.families, "family", nil, "compare only these families")
	flags.Uint64Var(&c.seed, "seed", 1, "the generator's seed")
	flags.IntVar(&c.first, "first", 0, "the index of the first scenario")
	flags.IntVar(&c.count, "count", 0, "scenarios of each family, in place of the short set")
	flags.BoolVar(&c.full, "full", false, "compare the full set")
	flags.BoolVar(&c.record, "record", false, "rewrite the recorded answers that go test replays")
	flags.IntVar(&c.shrinkTries, "shrink", 400, "tries at shrinking the first mismatch of a family")
	flags.IntVar(&c.otherRuns, "other-runs", 8, "runs of each matrix and mock under other identity hashes, to find those that vary")
	flags.BoolVar(&c.showAnswers, "answers", false, "print Hadoop's answers")
	return cmd
}

func (c *comparison) run(ctx context.Context, files []string) error {
	families, err := familiesNamed(c.families)
	if err != nil {
		return err
	}
	releases, err := c.chooseReleases(files)
	if err != nil {
		return err
	}
	var failures error
	for _, c.hadoop = range releases {
		failures = cmp.Or(failures, c.compareRelease(ctx, families, files))
	}
	return failures
}

func (c *comparison) compareRelease(ctx context.Context, families []generate.Family, files []string) (err error) {
	// The quick compiler suits many small scenarios better than the optimising one.
	c.judge, err = judge.Start(ctx, string(c.hadoop), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", fmt.Sprintf("-Dyarnlab.otherRuns=%d", c.otherRuns))
	if err != nil {
		return err
	}
	defer c.judge.Close()
	var tallies []*tally
	if len(files) > 0 {
		tallies, err = c.compareFiles(ctx, files)
	} else {
		tallies, err = c.compareFamilies(ctx, families)
	}
	if err == nil && !summarize(string(c.hadoop), tallies) {
		return errDisagree
	}
	return err
}

// familiesNamed returns every family if no name is given.
func familiesNamed(names []string) ([]generate.Family, error) {
	var chosen []generate.Family
	var known []string
	for _, family := range generate.Families() {
		known = append(known, family.Name)
		if len(names) == 0 || slices.Contains(names, family.Name) {
			chosen = append(chosen, family)
		}
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("there is no family %q; there are %s", name, strings.Join(known, ", "))
		}
	}
	return chosen, nil
}

// compareFamilies adds the examples to the short and the full set, since people write what no generator does.
func (c *comparison) compareFamilies(ctx context.Context, families []generate.Family) (tallies []*tally, err error) {
	for _, family := range families {
		t, err := c.compareFamily(ctx, family)
		if err != nil {
			return nil, err
		}
		tallies = append(tallies, t)
	}
	if c.families != nil || c.count > 0 || c.record {
		return tallies, nil
	}
	t := newTally("examples")
	for _, path := range examples() {
		if err := c.compareFile(ctx, t, path); err != nil {
			return nil, err
		}
	}
	return append(tallies, t), nil
}

func (c *comparison) sizeOf(family generate.Family) int {
	switch {
	case c.count > 0:
		return c.count
	case c.record:
		return family.Recorded
	case c.full:
		return family.Full
	}
	if c.hadoop != setting.Reference {
		return family.Short / otherReleasesShare
	}
	return family.Short
}

func (c *comparison) compareFamily(ctx context.Context, family generate.Family) (*tally, error) {
	t := newTally(family.Name)
	var recordings []verdict.Recording
	for i := range c.sizeOf(family) {
		source := generate.Seeded(c.seed, c.first+i)
		source.Hadoop = c.hadoop
		scenario := forRelease(family.Make(source).JSON(), c.hadoop)
		name := fmt.Sprintf("%s-%d-%d", family.Name, c.seed, c.first+i)
		answer, agreed, err := c.compareOne(ctx, t, name, scenario)
		if err != nil {
			return nil, err
		}
		if c.record {
			recordings = append(recordings, verdict.Recording{Scenario: []byte(scenario), Answer: answer})
		}
		if !agreed && len(t.mismatches) == 1 {
			if err := c.shrink(ctx, family, source.Choices, name, answer.Failed != ""); err != nil {
				return nil, err
			}
		}
	}
	if c.record {
		return t, verdict.Save(filepath.Join(judge.Dir, "testdata", family.Name+".jsonl.gz"), recordings)
	}
	return t, nil
}

func (c *comparison) compareFiles(ctx context.Context, paths []string) (tallies []*tally, err error) {
	for _, path := range paths {
		t := newTally(filepath.Base(path))
		if err := c.compareFile(ctx, t, path); err != nil {
			return nil, err
		}
		tallies = append(tallies, t)
	}
	return tallies, nil
}

func (c *comparison) compareFile(ctx context.Context, t *tally, path string) error {
	cases, err := readCases(path)
	for i := 0; err == nil && i < len(cases); i++ {
		text := forRelease(string(cases[i].Scenario), c.hadoop)
		switch document := scenario.Read(text); {
		case document.Release() != c.hadoop:
			// Its own release judges it.
		case !isAsReleased(document):
			t.unjudged++
		default:
			_, _, err = c.compareOne(ctx, t, cases[i].Name, text)
		}
	}
	return err
}

func (c *comparison) compareOne(ctx context.Context, t *tally, name, scenario string) (*verdict.Answer, bool, error) {
	answer, err := ask(c.judge, scenario)
	if err != nil {
		return nil, false, fmt.Errorf("%s: %w", name, err)
	}
	if c.showAnswers {
		printJSON(answer)
	}
	if answer.Unjudged != "" {
		t.unjudged++
		return answer, true, nil
	}
	v := verdict.Of(ctx, scenario, answer)
	t.add(name, answer, v)
	t.addTimeline(scenario, answer)
	if len(v.Differences) > 0 && len(t.mismatches) <= shownMismatches {
		printMismatch(name, v)
	}
	return answer, len(v.Differences) == 0, nil
}

// shrink writes a small scenario with the same kind of mismatch to a file that the page opens.
func (c *comparison) shrink(ctx context.Context, family generate.Family, choices []int, name string, judgeFailed bool) error {
	var last verdict.Verdict
	small := family.Shrink(choices, c.hadoop, c.shrinkTries, func(s generate.Scenario) bool {
		text := forRelease(s.JSON(), c.hadoop)
		answer, err := ask(c.judge, text)
		if err != nil || (answer.Failed != "") != judgeFailed {
			return false
		}
		v := verdict.Of(ctx, text, answer)
		if len(v.Differences) > 0 {
			last = v
		}
		return len(v.Differences) > 0
	})
	small.Title = "Mismatch " + name
	text, err := readableYAML(forRelease(small.JSON(), c.hadoop))
	if err != nil {
		return err
	}
	path := filepath.Join(judge.Dir, "target", name+".yaml")
	printMismatch("shrunk to "+path, last)
	return os.WriteFile(path, text, 0o600)
}

func printMismatch(name string, v verdict.Verdict) {
	shown := v.Differences[:min(len(v.Differences), shownDifferences)]
	fmt.Println(strings.Join(append([]string{name}, shown...), "\n    "))
}
