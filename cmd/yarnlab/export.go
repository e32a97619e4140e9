package main

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab"
	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/internal/page/lesson"
	"github.com/yarnlab/yarnlab/internal/page/link"
	"github.com/yarnlab/yarnlab/internal/page/panel"
	"github.com/yarnlab/yarnlab/internal/page/snippet"
	"github.com/yarnlab/yarnlab/internal/site/standalone"
	"github.com/yarnlab/yarnlab/internal/view"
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
	cmd.Flags().StringVar(&flags.panes, "panes", "finding switches chart time", "the parts to show")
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
	if err := panel.CheckPanes(paneName.FindAllString(panes, -1)); err != nil {
		return fmt.Errorf("--panes: %w", err)
	}
	return nil
}

// page runs the scenario first, so that one that is refused makes no file.
func (f *exportFlags) page(cmd *cobra.Command, source, text string) (standalone.Page, error) {
	shown, r, err := openView(cmd, source, text, f.at, f.compare)
	if err != nil {
		return standalone.Page{}, err
	}
	var picture bytes.Buffer
	err = view.SVG(&picture, r, view.Options{})
	return standalone.Page{
		Title: cmp.Or(r.Title, snippet.DefaultTitle), Picture: picture.Bytes(), Playground: f.playground,
		Attributes: map[string]string{"link": link.Encode(shown.Rewritten(engine.WithoutSecrets)), "panes": f.panes, "compare": f.compare},
	}, err
}
