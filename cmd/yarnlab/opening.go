package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/page/link"
	"github.com/yarnlab/yarnlab/internal/page/panel"
	"github.com/yarnlab/yarnlab/internal/view/catalog"
	"github.com/yarnlab/yarnlab/scenarios"
)

// openView returns the view that an embed is to open with, and the report of its one step. It takes a link, or a
// file's name and text, and the flags --at and --compare.
func openView(cmd *cobra.Command, source, text, at, compare string) (shown link.View, r *report.Report, err error) {
	shown = link.View{Text: text}
	step := "0"
	if shareLink.MatchString(source) {
		shown, err = openLink(source)
		step = cmp.Or(link.Params(source).Get("step"), strconv.Itoa(shown.Step))
		source = "link"
	}
	if err != nil {
		return shown, nil, err
	}
	p, err := new(overrides).openFiles(cmd, []engine.File{{Name: source, Text: shown.Text}})
	if err != nil {
		return shown, nil, err
	}
	if cmd.Flags().Changed("workload") {
		shown.Text = p.scenario.Text()
	}
	if err := p.checkCompare(compare); err != nil {
		return shown, nil, err
	}
	r, err = p.opening(at, step)
	if err != nil {
		return shown, nil, err
	}
	shown.Step = int(r.Last().TimeMs / r.IntervalMs)
	return shown, r, nil
}

// checkCompare makes the change that the page will make, and refuses one that the page would.
func (p *playable) checkCompare(change string) error {
	if change == "" {
		return nil
	}
	text, err := panel.Compared(p.scenario.Text(), change)
	if err != nil {
		return fmt.Errorf("--compare %s: %w", phrase.Quote(change), err)
	}
	changed, err := p.scenario.Revise([]string{text}, overridden)
	if err == nil {
		_, err = engine.StartWatching(changed, engine.Options{})
	}
	return inFile(p.file, err)
}

// opening is the report with the one step at which the page opens: that of --at, or else the link's.
func (p *playable) opening(at, linkedStep string) (*report.Report, error) {
	if at != "" {
		return p.momentAt(at)
	}
	intervalMs, err := p.intervalMs()
	if err != nil {
		return nil, err
	}
	index, err := link.StepOf(linkedStep, intervalMs)
	if err != nil {
		return nil, fmt.Errorf("the link's %w", err)
	}
	timeMs := min(int64(index), lastMoment/intervalMs) * intervalMs
	r, err := p.moment(timeMs)
	if err != nil || r.Last().TimeMs == timeMs {
		return r, err
	}
	// The page steps past a scenario's end, so its link may lie there.
	steps := min(index, int(p.endMs/intervalMs)+link.MostStepsPastEnd) + 1
	isLast := func(stepMs int64) bool { return stepMs == int64(steps-1)*intervalMs }
	r, err = engine.Watch(p.cmd.Context(), p.scenario, engine.Options{LeastSteps: steps, WholeSteps: isLast})
	return r, inFile(p.file, err)
}

var shareLink = regexp.MustCompile(`^((https?|file)://[^#]*)?#`)

// openLink reads what a link names: a scenario of its own, or an example.
func openLink(address string) (link.View, error) { return link.Open(address, openExample) }

func openExample(name string) (link.View, error) {
	text, err := scenarios.FS.ReadFile(name + ".yaml")
	if err != nil {
		names, _ := fs.Glob(scenarios.FS, "*.yaml") // The pattern is valid.
		for i := range names {
			names[i] = strings.TrimSuffix(names[i], ".yaml")
		}
		return link.View{}, fmt.Errorf("there is no example named %s%s", phrase.Quote(name), phrase.Hint(name, names))
	}
	step := catalog.OpeningStep(catalog.ExamplesIn(scenarios.FS), name)
	return link.View{Text: string(text), Step: step}, nil
}
