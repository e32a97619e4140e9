package inspect

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/internal/analysis/compare"
	"github.com/yarnlab/yarnlab/internal/view/statistics"
	"github.com/yarnlab/yarnlab/internal/view/table"
)

// mostRows bounds a table of differences in a terminal. The JSON has them all.
const mostRows = 20

// ComparisonText lists how the run of a text differs from that of its baseline.
func ComparisonText(c compare.Comparison, baseline, text string) string {
	p := &printout{}
	p.line(0, c.Text)
	if !c.SchedulersDiffer {
		p.edits(1, baseline, text)
	}
	if c.Causes != nil {
		p.causes(c.Causes)
	}
	for _, sentence := range c.Unmatched("A", "B") {
		p.line(0, sentence)
	}
	if t := statistics.SideBySide(c, "A", "B"); len(t.Rows) > 0 {
		p.WriteString("\n" + t.Text())
	}
	p.differences("over the whole run", c.Outcomes)
	p.differences("at "+phrase.Time(c.AtMs), c.Figures)
	if c.DivergesAtMs != compare.Never && c.DivergesAtMs != c.AtMs {
		p.heading("The first difference is at " + phrase.Time(c.DivergesAtMs) + ".")
	}
	return p.String()
}

func (p *printout) differences(title string, all []compare.Difference) {
	t := table.Table{Columns: []table.Column{{Title: title}, {Title: "A", Figures: true}, {Title: "B", Figures: true}, {Title: "change", Figures: true}}}
	for _, d := range all[:min(len(all), mostRows)] {
		before, after, change := d.Words()
		t.Rows = append(t.Rows, []string{strings.TrimSpace(d.Of + " " + d.Label), before, after, change})
	}
	if len(t.Rows) > 0 {
		p.WriteString("\n" + t.Text())
	}
	p.more(0, len(all)-len(t.Rows))
}

// SweepTable has a row for each value and a column for each of the outcomes.
func SweepTable(s *compare.Sweep, outcomes []compare.Outcome) table.Table {
	t := table.Table{Columns: []table.Column{{Title: "value"}}}
	if s.HasGoals() {
		t.Columns = append(t.Columns, table.Column{Title: "goal"})
	}
	for _, o := range outcomes {
		t.Columns = append(t.Columns, table.Column{Title: o.Short, Figures: true})
	}
	for _, point := range s.Points {
		row := []string{point.Value}
		if point.MeetsGoals() {
			row = append(row, "met")
		} else if s.HasGoals() {
			row = append(row, "missed")
		}
		for _, o := range outcomes {
			if point.Refused == "" {
				row = append(row, o.Unit.Format(point.Outcomes[o.Name]))
			} else {
				row = append(row, "refused")
			}
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// SweepText is a table of the outcomes that vary, with one drawn as bars beside it. The others follow in a line.
func SweepText(s *compare.Sweep, plotted compare.Outcome) string {
	const width = 20
	varying, constant := splitOutcomes(s, plotted)
	t, top := SweepTable(s, varying), s.Highest(plotted)
	t.Columns = append(t.Columns, table.Column{Title: plotted.Label})
	p := &printout{}
	for i, point := range s.Points {
		n := point.Outcomes[plotted.Name]
		bar := strings.Repeat("#", int((max(n, 0)*width+top-1)/top))
		if n == compare.Never {
			bar = strings.Repeat(".", width)
		}
		t.Rows[i] = append(t.Rows[i], bar)
		if point.Refused != "" {
			p.line(0, point.Value+" is refused: "+point.Refused)
		}
	}
	if len(constant) > 0 {
		p.heading("The same for every value: " + strings.Join(constant, ", ") + ".")
	}
	if note := rejections(s); note != "" {
		p.line(0, note)
	}
	if s.Answer != "" {
		p.heading(s.Answer)
	}
	title := s.Setting.Name()
	if s.Queue != "" {
		title += ", with the waits, kills and use of " + s.Queue
	}
	return table.Printable(title) + "\n\n" + t.Text() + p.String()
}

// splitOutcomes words those that are the same in every run, other than the plotted one.
func splitOutcomes(s *compare.Sweep, plotted compare.Outcome) (varying []compare.Outcome, constant []string) {
	var run map[string]int64
	for _, point := range s.Points {
		if point.Refused == "" {
			run = point.Outcomes
		}
	}
	for _, o := range compare.Outcomes {
		if o.Name == plotted.Name || s.Varies(o) {
			varying = append(varying, o)
		} else if run != nil {
			constant = append(constant, o.Short+" "+o.Unit.Format(run[o.Name]))
		}
	}
	return varying, constant
}

// rejections warns of the values that look good on most outcomes because they turn apps away.
func rejections(s *compare.Sweep) string {
	fewest := -1
	for _, p := range s.Points {
		if p.Cluster != nil && (fewest < 0 || p.Cluster.Rejected < fewest) {
			fewest = p.Cluster.Rejected
		}
	}
	var values []string
	for _, p := range s.Points {
		if p.Cluster != nil && p.Cluster.Rejected > fewest {
			values = append(values, p.Value)
		}
	}
	if values == nil {
		return ""
	}
	return "With " + phrase.List(values) + ", the scheduler rejects apps that it otherwise takes."
}
