package main

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/conformance/internal/judge"
	"github.com/yarnlab/yarnlab/conformance/internal/stopwatch"
	"github.com/yarnlab/yarnlab/conformance/internal/verdict"
	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/internal/generate"
)

// Hadoop warms up on a tenth of the cluster, then plays the whole until its time is up.
const (
	hadoopWarmUp   = 8 * time.Second
	hadoopPatience = 15 * time.Second
	browserTarget  = 3
)

var (
	fullSize     = generate.Size{Cluster: 100, Depth: 100}
	tenthCluster = generate.Size{Cluster: 10, Depth: 100}
	tenthDepth   = generate.Size{Cluster: 100, Depth: 10}
)

func benchCommand() *cobra.Command {
	var only []string
	var alone bool
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Time the engine beside Hadoop, after checking that they agree",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			fmt.Printf("Hadoop %s, %s %s/%s, %d cores\n", engine.Hadoop, runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
			for _, race := range generate.Races() {
				if only != nil && !slices.Contains(only, race.Name) {
					continue
				}
				if err := runRace(cmd.Context(), race, alone); err != nil {
					return fmt.Errorf("%s: %w", race.Name, err)
				}
			}
			if only == nil || slices.Contains(only, "day") {
				if err := timeDay(cmd.Context()); err != nil {
					return fmt.Errorf("day: %w", err)
				}
			}
			if slices.Contains(only, "week") {
				return timeWeek(cmd.Context())
			}
			return nil
		},
	}
	cmd.Flags().StringSliceVar(&only, "race", nil, "run only these: round, capacity-timeline, fair-timeline, day, or week, which runs only when named")
	cmd.Flags().BoolVar(&alone, "alone", false, "time only the engine and its scaling")
	return cmd
}

func runRace(ctx context.Context, race generate.Race, alone bool) error {
	// The small runs go first: beside the large one's report, the collector would leave them alone.
	tenths, err := measureTenths(race)
	if err != nil {
		return err
	}
	scenario := race.Make(fullSize).JSON()
	ours, err := stopwatch.Measure(scenario)
	if err != nil {
		return err
	}
	fmt.Printf("\n%s\n  native    %v, %d MiB allocated\n", race.Name, rounded(ours.Median), ours.Allocated>>20)
	printScaling(ours, tenths)
	if alone {
		return nil
	}
	hadoop, answer, err := timeHadoop(ctx, race)
	if err != nil {
		return err
	}
	v := verdict.Compare(ours.Report, answer)
	if len(v.Differences) > 0 {
		printMismatch(race.Name, v)
		return errDisagree
	}
	fmt.Printf("  Hadoop    %v, and the same %d values: native is %.1f times faster (target %g)\n",
		rounded(hadoop), v.Fields, hadoop.Seconds()/ours.Median.Seconds(), race.Target)
	if len(ours.Report.Steps) > 1 {
		return nil
	}
	browser, err := timeInBrowser(ctx, scenario)
	if err == nil {
		fmt.Printf("  Chromium  %v in %d MiB of memory, parsing included: %.1f times faster (target %d)\n",
			rounded(browser.Median), browser.MemoryBytes>>20, hadoop.Seconds()/browser.Median.Seconds(), browserTarget)
	}
	return err
}

// measureTenths times a tenth of the cluster, then a tenth of the depth.
func measureTenths(race generate.Race) (tenths [2]stopwatch.Result, err error) {
	for i, size := range []generate.Size{tenthCluster, tenthDepth} {
		tenths[i], err = stopwatch.Measure(race.Make(size).JSON())
		if err != nil {
			return tenths, err
		}
		tenths[i].Report = nil
	}
	return tenths, nil
}

func printScaling(full stopwatch.Result, tenths [2]stopwatch.Result) {
	depth := "steps"
	if len(full.Report.Steps) == 1 {
		depth = "containers per app"
	}
	for i, what := range []string{"cluster", depth} {
		fmt.Printf("  ten times the %s: %.1f times the time, %.1f times the memory\n", what,
			full.Median.Seconds()/tenths[i].Median.Seconds(), float64(full.Allocated)/float64(tenths[i].Allocated))
	}
}

func timeHadoop(ctx context.Context, race generate.Race) (time.Duration, *verdict.Answer, error) {
	j, err := judge.Start(ctx, engine.Hadoop, "-Ddescribe.every=30", "-XX:+UseParallelGC", "-Xms4g")
	if err != nil {
		return 0, nil, err
	}
	defer j.Close()
	if _, _, err := repeat(j, race.Make(tenthCluster).JSON(), hadoopWarmUp); err != nil {
		return 0, nil, err
	}
	times, answer, err := repeat(j, race.Make(fullSize).JSON(), hadoopPatience)
	if err != nil {
		return 0, nil, err
	}
	return stopwatch.Median(times), answer, nil
}

// repeat asks at least once, and again until the time is up.
func repeat(j *judge.Judge, scenario string, patience time.Duration) (times []time.Duration, last *verdict.Answer, err error) {
	for began := time.Now(); last == nil || time.Since(began) < patience; times = append(times, last.Timed) {
		last, err = ask(j, scenario)
		if err != nil {
			return nil, nil, err
		}
		if trouble := strings.TrimSpace(last.Failed + last.Refused + last.Unjudged); trouble != "" {
			return nil, nil, fmt.Errorf("the judge has no answer: %s", trouble)
		}
	}
	return times, last, nil
}

func rounded(d time.Duration) time.Duration {
	if d > time.Second {
		return d.Round(10 * time.Millisecond)
	}
	return d.Round(10 * time.Microsecond)
}
