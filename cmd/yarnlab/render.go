package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/view"
)

// renderers write the formats that show one step.
var renderers = map[string]func(io.Writer, *report.Report, view.Options) error{
	"svg":      view.SVG,
	"markdown": view.Markdown,
	"jira":     view.JIRA,
}

type renderFlags struct {
	overrides
	format, at, baseline, unit, partition string
}

func renderCommand() *cobra.Command {
	var flags renderFlags
	cmd := &cobra.Command{
		Use:     "render FILE",
		Short:   "Write a step as a standalone SVG or a Markdown or JIRA table, or every step as CSV",
		Example: "  yarnlab render scenarios/borrowing.yaml --at 15s > chart.svg",
		Args:    cobra.ExactArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return flags.render(cmd, args[0]) },
	}
	cmd.Flags().StringVar(&flags.format, "format", "svg", "svg, markdown, jira or csv")
	cmd.Flags().StringVar(&flags.at, "at", "0s", "the time of the step, such as 15s, or end")
	cmd.Flags().StringVar(&flags.baseline, "baseline", "", "a `FILE` to draw as a ghost in the SVG, without --set and --patch")
	cmd.Flags().StringVar(&flags.unit, "unit", "", "the SVG's unit: mb, gb, vcores or a further resource such as yarn.io/gpu (default: what suits the cluster)")
	cmd.Flags().StringVar(&flags.partition, "partition", "", "the node label whose queues the SVG shows")
	flags.register(cmd)
	addTestFlag(cmd)
	return cmd
}

func (f *renderFlags) render(cmd *cobra.Command, name string) error {
	f.format = strings.ToLower(f.format)
	write := renderers[f.format]
	if write == nil && f.format != "csv" {
		return fmt.Errorf("--format must be svg, markdown, jira or csv, not %s", phrase.Quote(f.format))
	}
	p, err := f.open(cmd, name)
	if err != nil {
		return err
	}
	if f.format == "csv" {
		return p.writeCSV()
	}
	r, err := p.momentAt(f.at)
	if err != nil {
		return err
	}
	unit, err := unitNamed(f.unit, r.Last().Cluster)
	if err != nil {
		return err
	}
	options := view.Options{Resource: unit, Partition: f.partition}
	inPartition := func(q *report.Queue) bool { return q.Partition == f.partition }
	if !slices.ContainsFunc(r.Last().Queues, inPartition) {
		return fmt.Errorf("--partition: no node has the label %s", phrase.Quote(f.partition))
	}
	if f.baseline != "" {
		baseline, err := new(overrides).open(cmd, f.baseline)
		if err != nil {
			return err
		}
		options.Baseline, err = baseline.moment(r.Last().TimeMs)
		if err != nil {
			return err
		}
	}
	return write(cmd.OutOrStdout(), r, options)
}

// unitNamed finds the unit that --unit names, in any letter case.
func unitNamed(name string, cluster report.Cluster) (string, error) {
	units := []string{"mb", "gb", "vcores"}
	for kind := range cluster.Total.Resources.All() {
		units = append(units, string(kind))
	}
	if name == "" {
		return "", nil
	}
	for _, unit := range units {
		if strings.EqualFold(unit, name) {
			return unit, nil
		}
	}
	last := len(units) - 1
	return "", fmt.Errorf("--unit must be %s or %s, not %s", strings.Join(units[:last], ", "), units[last], phrase.Quote(name))
}

// writeCSV plays the scenario once to find the columns, and once more to write the rows.
func (p *playable) writeCSV() error {
	sheet := view.NewSheet(p.cmd.OutOrStdout())
	survey := engine.ObserverFunc(func(step *report.Step) error {
		sheet.Survey(step)
		return nil
	})
	if _, err := p.watch(nil, survey); err != nil {
		return err
	}
	if err := p.replay(engine.ObserverFunc(sheet.Write)); err != nil {
		return err
	}
	return sheet.Flush()
}
