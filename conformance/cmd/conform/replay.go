package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/conformance/internal/stopwatch"
	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/internal/generate"
	"github.com/yarnlab/yarnlab/internal/heap"
)

// The targets for a day: how many times faster than real time, and how many times the cost of its tenth.
const (
	speedTarget  = 5000
	lengthTarget = 12
)

var replayedSchedulers = []struct {
	name string
	make func(generate.Replay) generate.Scenario
}{
	{"Capacity", generate.Replay.Capacity},
	{"Fair", generate.Replay.Fair},
}

// replayCost is what a process took to read a scenario and watch it to its end.
type replayCost struct {
	Processor time.Duration
	// PeakBytes is all the memory that the process asked the system for.
	PeakBytes uint64
	Killed    int
}

// timeDay times the day and a tenth of it under each scheduler.
func timeDay(ctx context.Context) error {
	for _, scheduler := range replayedSchedulers {
		fmt.Printf("\nday, %s Scheduler\n", scheduler.name)
		tenth, err := timeReplay(ctx, "a tenth", generate.Day.Tenth(), scheduler.make)
		if err != nil {
			return err
		}
		day, err := timeReplay(ctx, "the day", generate.Day, scheduler.make)
		if err != nil {
			return err
		}
		fmt.Printf("  ten times the length: %.1f times the time (targets: %d times real time, and %d)\n",
			day.Processor.Seconds()/tenth.Processor.Seconds(), speedTarget, lengthTarget)
	}
	return nil
}

func timeWeek(ctx context.Context) error {
	for _, scheduler := range replayedSchedulers {
		fmt.Printf("\nweek, %s Scheduler\n", scheduler.name)
		if _, err := timeReplay(ctx, "the week", generate.Week, scheduler.make); err != nil {
			return err
		}
	}
	return nil
}

// timeReplay plays a replay in a process of its own, whose time and memory are then those of the replay alone.
func timeReplay(ctx context.Context, name string, replay generate.Replay, write func(generate.Replay) generate.Scenario) (replayCost, error) {
	var cost replayCost
	self, err := os.Executable()
	if err != nil {
		return cost, err
	}
	child := exec.CommandContext(ctx, self, "watch")
	child.Stdin = strings.NewReader(write(replay).JSON())
	child.Stderr = os.Stderr
	output, err := child.Output()
	if err != nil {
		return cost, err
	}
	if err := json.Unmarshal(output, &cost); err != nil {
		return cost, err
	}
	cost.Processor = child.ProcessState.UserTime() + child.ProcessState.SystemTime()
	fmt.Printf("  %-9s %v of processor time, %.0f times real time, in %d MiB; %d containers killed\n",
		name, stopwatch.Rounded(cost.Processor), float64(replay.Seconds)/cost.Processor.Seconds(), cost.PeakBytes>>20, cost.Killed)
	return cost, nil
}

// watchCommand is the process that timeReplay starts.
func watchCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "watch",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			heap.MakeRoom()
			text, err := io.ReadAll(cmd.InOrStdin())
			if err != nil {
				return err
			}
			scenario, err := engine.Parse(string(text))
			if err != nil {
				return err
			}
			r, err := engine.Watch(cmd.Context(), scenario, engine.Options{})
			if err != nil {
				return err
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			return json.NewEncoder(cmd.OutOrStdout()).Encode(replayCost{PeakBytes: memory.Sys, Killed: r.Finding.Killed})
		},
	}
}
