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

const (
	// A short race is repeated for so long. Hadoop first warms up on a tenth of the cluster.
	patience       = 2 * time.Second
	hadoopWarmUp   = 8 * time.Second
	hadoopPatience = 15 * time.Second
	browserTarget  = 7
)

var (
	fullSize     = generate.Size{Cluster: 100, Depth: 100}
	tenthCluster = generate.Size{Cluster: 10, Depth: 100}
	tenthDepth   = generate.Size{Cluster: 100, Depth: 10}
	// Hadoop takes over half a minute for each run of a timeline at the full size.
	timelineSize = generate.Size{Cluster: 30, Depth: 100}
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
			if slices.Contains(only, "sls") {
				if err := raceSLS(cmd.Context()); err != nil {
					return fmt.Errorf("sls: %w", err)
				}
			}
			if slices.Contains(only, "week") {
				return timeWeek(cmd.Context())
			}
			return nil
		},
	}
	cmd.Flags().StringSliceVar(&only, "race", nil, "run only these: round, capacity-timeline, fair-timeline, day; or week and sls, which run only when named")
	cmd.Flags().BoolVar(&alone, "alone", false, "time only the engine and its scaling")
	return cmd
}

func runRace(ctx context.Context, race generate.Race, alone bool) error {
	fmt.Printf("\n%s\n", race.Name)
	ours, err := timeAlone(race)
	if err != nil || alone {
		return err
	}
	size := fullSize
	if race.IsTimeline {
		size = timelineSize
		raced, err := measure(race, size, stopwatch.Watching)
		if err != nil {
			return err
		}
		ours = raced.Spread
		fmt.Printf("  on %d%% of the cluster, native %v\n", size.Cluster, ours)
	}
	text := race.Make(size).JSON()
	hadoop, answer, err := timeHadoop(ctx, race, text)
	if err != nil {
		return err
	}
	scenario, err := engine.Parse(text)
	if err != nil {
		return err
	}
	r, err := engine.Run(ctx, scenario, engine.Options{})
	if err != nil {
		return err
	}
	v := verdict.Compare(r, answer)
	if len(v.Differences) > 0 {
		printMismatch(race.Name, v)
		return errDisagree
	}
	fmt.Printf("  Hadoop    %v, and the same %d values\n", hadoop, v.Fields)
	printLead("native", ours, hadoop, race.Target)
	if race.IsTimeline {
		return nil
	}
	browser, err := timeInBrowser(ctx, text)
	if err != nil {
		return err
	}
	fmt.Printf("  Chromium  %v, in %d MiB with parsing\n", browser.Spread, browser.MemoryBytes>>20)
	printLead("Chromium", browser.Spread, hadoop, browserTarget)
	return nil
}

func printLead(name string, ours, hadoop stopwatch.Spread, target float64) {
	fmt.Printf("  %s is %.1f times faster by the medians, and %.1f by the best runs (target %g)\n",
		name, times(hadoop.Median, ours.Median), times(hadoop.Least, ours.Least), target)
}

func times(long, short time.Duration) float64 { return long.Seconds() / short.Seconds() }

// timeAlone times the engine on a race and on its tenths. A timeline is watched, since Hadoop describes no step either.
func timeAlone(race generate.Race) (stopwatch.Spread, error) {
	start, depth := stopwatch.Starter(stopwatch.Keeping), "containers per app"
	if race.IsTimeline {
		start, depth = stopwatch.Watching, "steps"
	}
	full, err := measure(race, fullSize, start)
	if err != nil {
		return full.Spread, err
	}
	fmt.Printf("  native    %v, %d MiB allocated\n", full.Spread, full.Allocated>>20)
	for _, part := range []struct {
		what string
		size generate.Size
	}{{"cluster", tenthCluster}, {depth, tenthDepth}} {
		tenth, err := measure(race, part.size, start)
		if err != nil {
			return full.Spread, err
		}
		fmt.Printf("  ten times the %s: %.1f times the time, %.1f times the memory\n",
			part.what, times(full.Median, tenth.Median), float64(full.Allocated)/float64(tenth.Allocated))
	}
	if !race.IsTimeline {
		return full.Spread, nil
	}
	kept, err := measure(race, fullSize, stopwatch.Keeping)
	if err == nil {
		fmt.Printf("  with every step kept: %v, %d MiB allocated\n", kept.Spread, kept.Allocated>>20)
	}
	return full.Spread, err
}

func measure(race generate.Race, size generate.Size, start stopwatch.Starter) (stopwatch.Result, error) {
	scenario, err := engine.Parse(race.Make(size).JSON())
	if err != nil {
		return stopwatch.Result{}, err
	}
	return stopwatch.Measure(scenario, start, patience)
}

func timeHadoop(ctx context.Context, race generate.Race, scenario string) (stopwatch.Spread, *verdict.Answer, error) {
	j, err := judge.Start(ctx, engine.Hadoop, "-Ddescribe.every=30", "-XX:+UseParallelGC", "-Xms4g")
	if err != nil {
		return stopwatch.Spread{}, nil, err
	}
	defer j.Close()
	if _, _, err := repeat(j, race.Make(tenthCluster).JSON(), 1, hadoopWarmUp); err != nil {
		return stopwatch.Spread{}, nil, err
	}
	taken, answer, err := repeat(j, scenario, stopwatch.MinRuns, hadoopPatience)
	if err != nil {
		return stopwatch.Spread{}, nil, err
	}
	return stopwatch.SpreadOf(taken), answer, nil
}

// repeat asks at least so many times, and again until its patience is up.
func repeat(j *judge.Judge, scenario string, least int, patience time.Duration) (taken []time.Duration, last *verdict.Answer, err error) {
	for began := time.Now(); len(taken) < least || time.Since(began) < patience; {
		last, err = ask(j, scenario)
		if err != nil {
			return nil, nil, err
		}
		if trouble := strings.TrimSpace(last.Failed + last.Refused + last.Unjudged); trouble != "" {
			return nil, nil, fmt.Errorf("the judge has no answer: %s", trouble)
		}
		taken = append(taken, last.Timed)
	}
	return taken, last, nil
}
