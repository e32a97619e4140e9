package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/conformance/internal/judge"
	"github.com/yarnlab/yarnlab/conformance/internal/live"
	"github.com/yarnlab/yarnlab/engine"
)

var liveRecordings = filepath.Join(judge.Dir, "testdata", "live.jsonl")

// liveComparison is the comparison with a whole ResourceManager.
type liveComparison struct {
	enabled, changed, replay bool
	batch                    int
	captureDir               string
	captureAt                []time.Duration

	// These come from the flags that both judges share.
	releases            []string
	families            []string
	seed                uint64
	first, count        int
	record, showAnswers bool
}

// withLive gives the compare command --live, which sends its scenarios to the second judge instead.
func withLive(cmd *cobra.Command) *cobra.Command {
	c := &liveComparison{}
	flags := cmd.Flags()
	flags.BoolVar(&c.enabled, "live", false, "compare with a whole ResourceManager, in real time; its families are timelines and examples")
	flags.BoolVar(&c.changed, "changed", false, "with --live, play only what has no current recording")
	flags.BoolVar(&c.replay, "replay", false, "with --live, compare with the recordings and start nothing")
	flags.IntVar(&c.batch, "batch", 16, "with --live, how many ResourceManagers run side by side, with about 300 MB each")
	flags.StringVar(&c.captureDir, "capture", "", "with --live, save the REST replies, the log and the XML files in this `folder`")
	flags.DurationSliceVar(&c.captureAt, "capture-at", nil, "the `times` of the captured replies, in place of the scenario's end")
	firstJudge := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		if c.enabled {
			return c.run(cmd, files)
		}
		for _, name := range []string{"changed", "replay", "batch", "capture", "capture-at"} {
			if flags.Changed(name) {
				return fmt.Errorf("--%s needs --live", name)
			}
		}
		return firstJudge(cmd, files)
	}
	return cmd
}

func (c *liveComparison) readSharedFlags(cmd *cobra.Command) error {
	flags := cmd.Flags()
	var errs [7]error
	c.releases, errs[0] = flags.GetStringSlice("hadoop")
	c.families, errs[1] = flags.GetStringSlice("family")
	c.seed, errs[2] = flags.GetUint64("seed")
	c.first, errs[3] = flags.GetInt("first")
	c.count, errs[4] = flags.GetInt("count")
	c.record, errs[5] = flags.GetBool("record")
	c.showAnswers, errs[6] = flags.GetBool("answers")
	return errors.Join(errs[:]...)
}

func (c *liveComparison) check(files []string) error {
	switch {
	case c.batch < 1:
		return errors.New("--batch must be at least 1")
	case c.captureAt != nil && c.captureDir == "":
		return errors.New("--capture-at needs --capture")
	case c.replay && (c.record || c.changed || c.captureDir != ""):
		return errors.New("--replay starts nothing, so it cannot go with --record, --changed or --capture")
	case len(c.releases) > 0 && !slices.Equal(c.releases, []string{engine.Hadoop}):
		return fmt.Errorf("--live runs only Hadoop %s", engine.Hadoop)
	case c.record && (len(files) > 0 || c.seed != 1):
		return errors.New("only the examples and the timelines of seed 1 are recorded")
	}
	return nil
}

func (c *liveComparison) run(cmd *cobra.Command, files []string) error {
	if err := errors.Join(c.readSharedFlags(cmd), c.check(files)); err != nil {
		return err
	}
	cases, err := c.cases(files)
	if err != nil {
		return err
	}
	recordings, err := live.Load(liveRecordings)
	if err != nil {
		return err
	}
	summary := &liveSummary{showAnswers: c.showAnswers}
	var toPlay []live.Case
	for _, one := range cases {
		recording, current := recordings.Of(one)
		switch why := one.Unjudged(); {
		case why != "":
			summary.addUnjudged(one.Name, why)
		case current && (c.changed || c.replay):
			summary.add(cmd.Context(), live.Result{Recording: recording})
		case c.replay:
			summary.add(cmd.Context(), live.Result{Recording: live.Recording{Case: one}, Err: errors.New("it has no current recording")})
		default:
			toPlay = append(toPlay, one)
		}
	}
	if err := c.play(cmd.Context(), toPlay, summary); err != nil {
		return err
	}
	if !summary.print(engine.Hadoop) {
		return errDisagree
	}
	return nil
}

func (c *liveComparison) cases(files []string) (cases []live.Case, err error) {
	if len(files) > 0 {
		return liveCasesIn(files)
	}
	families := c.families
	if len(families) == 0 {
		families = []string{"timelines", "examples"}
	}
	for _, family := range families {
		var more []live.Case
		switch family {
		case "timelines":
			count := c.count
			if count == 0 {
				count = live.RecordedTimelines
			}
			more, err = live.Generated(c.seed, c.first, count)
		case "examples":
			more, err = live.Examples()
		default:
			err = fmt.Errorf("--live has no family %q; there are timelines, examples", family)
		}
		if err != nil {
			return nil, err
		}
		cases = append(cases, more...)
	}
	return cases, nil
}

func liveCasesIn(paths []string) (cases []live.Case, err error) {
	for _, path := range paths {
		read, err := readCases(path)
		if err != nil {
			return nil, err
		}
		for _, named := range read {
			one, err := live.NewCase(filepath.ToSlash(named.Name), string(named.Scenario))
			if err != nil {
				return nil, err
			}
			cases = append(cases, one)
		}
	}
	return cases, nil
}

func (c *liveComparison) play(ctx context.Context, cases []live.Case, summary *liveSummary) error {
	if len(cases) == 0 {
		return nil
	}
	build, err := judge.Compile(ctx, judge.Dir, engine.Hadoop)
	if err != nil {
		return err
	}
	player := &live.Player{Build: build, Batch: c.batch, Progress: os.Stderr}
	if c.captureDir != "" {
		player.Capture = &live.Capture{Dir: c.captureDir, At: c.captureAt}
	}
	return player.Play(ctx, cases, func(result live.Result) error {
		summary.add(ctx, result)
		if c.record && result.Err == nil {
			return saveLive(result.Recording)
		}
		return nil
	})
}

// saveLive keeps a recording, whether or not the engine agrees, and drops those that no case has any more.
func saveLive(recording live.Recording) error {
	recordings, err := live.Load(liveRecordings)
	if err != nil {
		return err
	}
	recordings[recording.Name] = recording
	kept, err := live.Recorded()
	if err != nil {
		return err
	}
	maps.DeleteFunc(recordings, func(name string, _ live.Recording) bool {
		return !slices.ContainsFunc(kept, func(c live.Case) bool { return c.Name == name })
	})
	return recordings.Save(liveRecordings)
}
