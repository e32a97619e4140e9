package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/frames"
	"github.com/yarnlab/yarnlab/internal/page/link"
)

type framesFlags struct {
	output, at, panes, compare, selection string
}

func framesCommand() *cobra.Command {
	var flags framesFlags
	cmd := &cobra.Command{
		Use:     "frames FILE|LINK -o FILE",
		Short:   "Record a scenario, so that an embed plays it without downloading the engine",
		Example: "  yarnlab frames scenarios/borrowing.yaml -o borrowing.frames",
		Args:    cobra.ExactArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return flags.record(cmd, args[0]) },
	}
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "write to `FILE`")
	_ = cmd.MarkFlagRequired("output") // It fails only for a flag that does not exist.
	cmd.Flags().StringVar(&flags.at, "at", "", "open at this time, such as 15s, or end")
	cmd.Flags().StringVar(&flags.panes, "panes", "", `the parts to show (default "finding chart time")`)
	cmd.Flags().StringVar(&flags.compare, "compare", "", "a patch to flip, or KEY=VALUE, against the scenario as written")
	cmd.Flags().StringVar(&flags.selection, "select", "", "open with the Why of this `SUBJECT`, such as app:job")
	addWorkloadFlag(cmd)
	return cmd
}

func (f *framesFlags) record(cmd *cobra.Command, source string) error {
	if err := errors.Join(checkOutput(cmd, f.output, source), checkPanes(f.panes)); err != nil {
		return err
	}
	text := ""
	if !shareLink.MatchString(source) {
		var err error
		text, err = readText(cmd, source)
		if err != nil {
			return err
		}
	}
	shown, _, err := openView(cmd, source, text, f.at, f.compare)
	if err != nil {
		return err
	}
	data, err := frames.Record(nil, page.Start{
		Options: page.Options{Embed: true, Panes: paneName.FindAllString(f.panes, -1)},
		Link:    link.Encode(shown.Rewritten(engine.WithoutSecrets)),
		Compare: f.compare, Selection: f.selection, Step: json.RawMessage(strconv.Itoa(shown.Step)),
	})
	if err == nil {
		err = writeOutput(cmd, f.output, data)
	}
	if err == nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %d kB. Embed it with <yarn-lab frames=\"%s\"></yarn-lab>\n",
			(len(data)+999)/1000, html.EscapeString(filepath.Base(f.output)))
	}
	return err
}
