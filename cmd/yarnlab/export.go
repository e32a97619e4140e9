package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab"
	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/internal/page/link"
	"github.com/yarnlab/yarnlab/internal/page/snippet"
	"github.com/yarnlab/yarnlab/internal/site/standalone"
	"github.com/yarnlab/yarnlab/internal/view"
	"github.com/yarnlab/yarnlab/internal/view/catalog"
	"github.com/yarnlab/yarnlab/scenarios"
)

type exportFlags struct{ output, at, panes, compare, playground string }

func exportCommand() *cobra.Command {
	var flags exportFlags
	cmd := &cobra.Command{
		Use:     "export FILE|LINK",
		Short:   "Write one HTML file that plays a scenario from disk, with no network",
		Example: "  yarnlab export scenarios/borrowing.yaml -o borrowing.html",
		Args:    cobra.ExactArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return flags.export(cmd, args[0]) },
	}
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "write to `FILE` in place of standard output")
	cmd.Flags().StringVar(&flags.at, "at", "", "open at this time, such as 15s, or end")
	cmd.Flags().StringVar(&flags.panes, "panes", "finding switches chart time why", "the parts to show")
	cmd.Flags().StringVar(&flags.compare, "compare", "", "a patch to flip, or KEY=VALUE, against the scenario as written")
	cmd.Flags().StringVar(&flags.playground, "playground", "", "link back to the playground at `URL`")
	return cmd
}

func (f *exportFlags) export(cmd *cobra.Command, source string) error {
	var page standalone.Page
	err := untilCancelled(cmd.Context(), func() (err error) {
		page, err = f.page(cmd, source)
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
	if f.output != "" {
		return os.WriteFile(f.output, html.Bytes(), 0o644)
	}
	_, err = html.WriteTo(cmd.OutOrStdout())
	return err
}

// page runs the scenario first, so that one that is refused makes no file.
func (f *exportFlags) page(cmd *cobra.Command, source string) (page standalone.Page, err error) {
	var shared link.View
	if shareLink.MatchString(source) {
		shared, err = openLink(source)
		source = "link"
	} else {
		shared.Text, err = readText(cmd, source)
	}
	if err != nil {
		return page, err
	}
	v, err := new(overrides).runText(cmd, source, shared.Text)
	if err != nil {
		return page, err
	}
	r := v.report
	if f.at != "" {
		shared.Step, err = stepAt(r, f.at)
		if err != nil {
			return page, err
		}
	}
	var picture bytes.Buffer
	err = view.SVG(&picture, r, view.Options{Step: min(shared.Step, len(r.Steps)-1)})
	return standalone.Page{
		Title: cmp.Or(r.Title, snippet.DefaultTitle), Picture: picture.Bytes(), Playground: f.playground,
		Attributes: map[string]string{"link": link.Encode(shared.Rewritten(engine.WithoutSecrets)), "panes": f.panes, "compare": f.compare},
	}, err
}

var shareLink = regexp.MustCompile(`^((https?|file)://[^#]*)?#`)

// openLink reads what a link names: a scenario of its own, or an example.
func openLink(address string) (link.View, error) {
	name := link.Example(address)
	switch {
	case link.Params(address).Has("lesson"):
		return link.View{}, errors.New("this link opens a lesson; share its scenario from the page, and give that link")
	case name == "":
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
