package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab"
	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/page/lesson"
	"github.com/yarnlab/yarnlab/internal/page/link"
	"github.com/yarnlab/yarnlab/internal/page/panel"
	"github.com/yarnlab/yarnlab/internal/page/snippet"
	"github.com/yarnlab/yarnlab/internal/site/standalone"
	"github.com/yarnlab/yarnlab/internal/view"
	"github.com/yarnlab/yarnlab/internal/view/catalog"
	"github.com/yarnlab/yarnlab/scenarios"
)

type exportFlags struct {
	output, at, panes, compare, playground string
	handout                                bool
}

func exportCommand() *cobra.Command {
	var flags exportFlags
	cmd := &cobra.Command{
		Use:     "export FILE|LINK",
		Short:   "Write one HTML file that plays a scenario, a lesson or a course from disk, with no network",
		Example: "  yarnlab export scenarios/borrowing.yaml -o borrowing.html",
		Args:    cobra.ExactArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return flags.export(cmd, args[0]) },
	}
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "write to `FILE` in place of standard output")
	cmd.Flags().StringVar(&flags.at, "at", "", "open at this time, such as 15s, or end")
	cmd.Flags().StringVar(&flags.panes, "panes", "finding switches chart time why", "the parts to show")
	cmd.Flags().StringVar(&flags.compare, "compare", "", "a patch to flip, or KEY=VALUE, against the scenario as written")
	cmd.Flags().StringVar(&flags.playground, "playground", "", "link back to the playground at `URL`")
	cmd.Flags().BoolVar(&flags.handout, "handout", false, "write a lesson or a course as pages to print")
	addWorkloadFlag(cmd)
	return cmd
}

func (f *exportFlags) export(cmd *cobra.Command, source string) error {
	if err := checkOutput(cmd, f.output, source); err != nil {
		return err
	}
	if err := checkPanes(f.panes); err != nil {
		return err
	}
	var text string
	err := untilCancelled(cmd.Context(), func() (err error) {
		if shareLink.MatchString(source) {
			text, err = f.courseIn(cmd, source)
		} else {
			text, err = readText(cmd, source)
		}
		return err
	})
	switch {
	case err != nil:
		return err
	case lesson.Is(text) && shareLink.MatchString(source):
		return f.exportCourse(cmd, "link", text)
	case lesson.Is(text):
		return f.exportCourse(cmd, source, text)
	case f.handout:
		return errNoLesson
	}
	return f.exportScenario(cmd, source, text)
}

// exportScenario takes a link, or a file's name and text.
func (f *exportFlags) exportScenario(cmd *cobra.Command, source, text string) error {
	var page standalone.Page
	err := untilCancelled(cmd.Context(), func() (err error) {
		page, err = f.page(cmd, source, text)
		return err
	})
	if err != nil {
		return err
	}
	site, err := yarnlab.Site(cmd.Context(), cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	var html bytes.Buffer
	if err := standalone.Write(&html, site, page); err != nil {
		return err
	}
	return writeOutput(cmd, f.output, html.Bytes())
}

// paneName finds the names in the attribute panes as the element does.
var paneName = regexp.MustCompile(`[\w-]+`)

func checkPanes(panes string) error {
	known := panel.Panes()
	for _, name := range paneName.FindAllString(panes, -1) {
		if !slices.Contains(known, name) {
			return fmt.Errorf("--panes: there is no pane %s; they are %s", phrase.Quote(name), strings.Join(known, ", "))
		}
	}
	return nil
}

// checkCompare makes the change that the page will make, and refuses one that the page would.
func (f *exportFlags) checkCompare(p *playable) error {
	if f.compare == "" {
		return nil
	}
	text, err := panel.Compared(p.scenario.Text(), f.compare)
	if err != nil {
		return fmt.Errorf("--compare %s: %w", phrase.Quote(f.compare), err)
	}
	changed, err := p.scenario.Revise([]string{text}, overridden)
	if err == nil {
		_, err = engine.StartWatching(changed, engine.Options{})
	}
	return inFile(p.file, err)
}

// opening is the report with the one step at which the page opens: that of --at, or else the link's.
func (f *exportFlags) opening(p *playable, linkedStep string) (*report.Report, error) {
	if f.at != "" {
		return p.momentAt(f.at)
	}
	if index, err := strconv.ParseInt(linkedStep, 10, 32); err == nil {
		intervalMs, err := p.intervalMs()
		if err != nil {
			return nil, err
		}
		return p.moment(min(max(index, 0), lastMoment/intervalMs) * intervalMs)
	}
	timeMs, err := phrase.ParseMillis(linkedStep)
	if err != nil {
		return nil, fmt.Errorf("the link's step takes an index or a time: %w", err)
	}
	return p.moment(timeMs)
}

// page runs the scenario first, so that one that is refused makes no file.
func (f *exportFlags) page(cmd *cobra.Command, source, text string) (page standalone.Page, err error) {
	shared := link.View{Text: text}
	step := "0"
	if shareLink.MatchString(source) {
		shared, err = openLink(source)
		step = cmp.Or(link.Params(source).Get("step"), strconv.Itoa(shared.Step))
		source = "link"
	}
	if err != nil {
		return page, err
	}
	p, err := new(overrides).openFiles(cmd, []engine.File{{Name: source, Text: shared.Text}})
	if err != nil {
		return page, err
	}
	if cmd.Flags().Changed("workload") {
		shared.Text = p.scenario.Text()
	}
	if err := f.checkCompare(p); err != nil {
		return page, err
	}
	r, err := f.opening(p, step)
	if err != nil {
		return page, err
	}
	shared.Step = int(r.Last().TimeMs / r.IntervalMs)
	var picture bytes.Buffer
	err = view.SVG(&picture, r, view.Options{})
	return standalone.Page{
		Title: cmp.Or(r.Title, snippet.DefaultTitle), Picture: picture.Bytes(), Playground: f.playground,
		Attributes: map[string]string{"link": link.Encode(shared.Rewritten(engine.WithoutSecrets)), "panes": f.panes, "compare": f.compare},
	}, err
}

var shareLink = regexp.MustCompile(`^((https?|file)://[^#]*)?#`)

// openLink reads what a link names: a scenario of its own, or an example.
func openLink(address string) (link.View, error) {
	name := link.Example(address)
	if name == "" {
		return link.Decode(address)
	}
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
