package inspect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/explain"
	"github.com/yarnlab/yarnlab/internal/analysis/fix"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
	"github.com/yarnlab/yarnlab/internal/view/table"
)

// printout is text for a terminal, in which users' names cannot become control sequences.
type printout struct {
	strings.Builder
	// file is where the settings' lines are.
	file string
	// named are the settings printed so far; each is printed once.
	named []report.Setting
}

func (p *printout) line(depth int, text string) {
	p.WriteString(strings.Repeat("  ", depth) + table.Printable(text) + "\n")
}

func (p *printout) heading(text string) {
	p.WriteString("\n")
	p.line(0, text)
}

func (p *printout) more(depth, count int) {
	if count > 0 {
		p.line(depth, "and "+phrase.Count(int64(count))+" more")
	}
}

// WhyText is an answer about the named file.
func WhyText(a *explain.Answer, file string) string {
	p := &printout{file: file}
	p.line(0, a.Subject+" at "+phrase.Time(a.TimeMs))
	p.heading(a.Text)
	if a.Because != nil {
		p.working(1, a.Because.Decision)
	}
	p.settings(1, a.Settings)
	for _, part := range a.Parts {
		p.line(1, part.Name+": "+part.Value)
	}
	for _, s := range a.Sections {
		p.heading(s.Title)
		p.entries(s, a.TimeMs)
	}
	return p.String()
}

// PhasesText walks one step of the named file.
func PhasesText(phases []explain.Phase, timeMs int64, file string) string {
	p := &printout{file: file}
	p.line(0, "The step at "+phrase.Time(timeMs))
	for i, phase := range phases {
		p.heading(fmt.Sprintf("%d. %s. %s", i+1, phase.Title, phase.Text))
		p.entries(phase.Section, timeMs)
		if len(phase.Entries) == 0 {
			p.line(1, "Nothing is decided here.")
		}
	}
	return p.String()
}

// StoryText is a run's finding, then its course.
func StoryText(s explain.Story) string {
	p := &printout{}
	p.line(0, s.Finding.Text)
	t := table.Table{Columns: []table.Column{{Title: "time", Figures: true}, {Title: "what happens"}}}
	for _, moment := range s.Moments {
		t.Rows = append(t.Rows, []string{phrase.Time(moment.TimeMs), moment.Text})
	}
	return p.String() + "\n" + t.Text()
}

func (p *printout) entries(s explain.Section, nowMs int64) {
	for _, e := range s.Entries {
		when := ""
		if e.TimeMs != nowMs {
			when = "At " + phrase.Time(e.TimeMs) + ": "
		}
		p.line(1, when+e.Text())
		p.working(3, e.Decision)
	}
	p.more(1, s.Omitted)
}

func (p *printout) working(depth int, d *report.Decision) {
	if d.Containers.Count > 0 {
		p.line(depth, containerRange(d.Containers))
	}
	for _, line := range d.Arithmetic() {
		p.line(depth, line)
	}
	p.settings(depth, d.Settings)
	if diagnostic := d.Diagnostic(); diagnostic != "" {
		p.line(depth, "ResourceManager: "+diagnostic)
	}
}

func (p *printout) settings(depth int, all []*report.Setting) {
	for _, s := range all {
		if slices.Contains(p.named, *s) {
			continue
		}
		p.named = append(p.named, *s)
		var notes []string
		if origin := explain.Provenance(s); origin != "" {
			notes = append(notes, origin)
		}
		if s.At.Line > 0 {
			notes = append(notes, fmt.Sprintf("%s:%d", p.file, s.At.Line))
		} else if len(notes) == 0 {
			notes = append(notes, "from the command line")
		}
		p.line(depth, fmt.Sprintf("setting: %s = %s (%s)", knob.Of(s).Name(), valueOf(s), strings.Join(notes, ", ")))
	}
}

func (p *printout) edits(depth int, before, after string) {
	lines, more := changedLines(before, after)
	for _, line := range lines {
		sign := "- "
		if line.added {
			sign = "+ "
		}
		p.line(depth, sign+line.Text)
	}
	p.more(depth, more)
}

// FixesText lists what a search of this text found.
func FixesText(r *fix.Result, text string) string {
	p := &printout{}
	p.line(0, r.Text)
	if r.Short != "" {
		p.line(0, r.Short)
	}
	if len(r.Remedies) > 0 {
		p.heading("What would help:")
	}
	for i, f := range r.All() {
		p.heading(fmt.Sprintf("%d. %s", i+1, f.Text))
		if files := WhichFiles(text, f.Scenario); files != "" {
			p.line(2, files)
		}
		p.edits(2, text, f.Scenario)
	}
	if r.Trouble != fix.Healthy {
		p.heading(effort(r))
	}
	return p.String()
}
