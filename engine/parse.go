package engine

import (
	"slices"
	"sync"

	"github.com/yarnlab/yarnlab/engine/internal/importer"
	"github.com/yarnlab/yarnlab/engine/internal/load"
	"github.com/yarnlab/yarnlab/engine/internal/packed"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// Scenario is a parsed scenario. It can be run any number of times.
type Scenario struct {
	model  *scenario.Scenario
	source scenario.Text
	notes  []*report.Problem // the importer's
	// packedLine is nil unless source lacks the apps of a large trace. It writes them when they are first needed as text.
	packedLine func() string
}

// File is one input. Its name, which may be empty, appears in the places of problems.
type File struct{ Name, Text string }

// Parse reads a scenario, or any one file that Import takes.
func Parse(text string) (*Scenario, error) { return ParseFiles([]File{{Text: text}}, "") }

// ParseFiles imports files and reads the result. Every problem and setting is placed in the original files.
// test chooses among Hadoop tests as for Import, and is otherwise empty.
func ParseFiles(files []File, test string) (*Scenario, error) {
	return ParseWith(files, nil, test)
}

func parse(files []importer.File, test string, problems *problem.List) *Scenario {
	return loadImported(importer.ImportToRun(files, test, problems), problems)
}

func loadImported(imported *importer.Result, problems *problem.List) *Scenario {
	if problems.Err() != nil {
		return nil
	}
	notes := problems.Warnings()
	s := &Scenario{model: load.Scenario(imported.YAML, problems), source: imported.YAML, notes: notes}
	if traced := imported.Packed; traced != nil {
		load.AddTraced(s.model, traced, problems)
		s.packedLine = sync.OnceValue(func() string { return packed.Line(traced) })
	}
	return s
}

func inputs(files []File) []importer.File {
	converted := make([]importer.File, len(files))
	for i, f := range files {
		converted[i] = importer.File{Name: f.Name, Text: f.Text}
	}
	return converted
}

// Text is the scenario as YAML or JSON: the input itself, or what it was imported as.
func (s *Scenario) Text() string {
	if s.packedLine != nil {
		return s.source.Value + s.packedLine()
	}
	return s.source.Value
}

// SubmitMs is when the scenario submits an app. known is false if it has no such app, or leaves that to a launcher.
func (s *Scenario) SubmitMs(app string) (timeMs int64, known bool) {
	for i := range s.model.Apps {
		if spec := &s.model.Apps[i]; spec.Name == app && !spec.IsLaunched {
			return spec.SubmitMs, true
		}
	}
	return 0, false
}

// LastSubmitMs is the latest time that SubmitMs gives for any app, or 0.
func (s *Scenario) LastSubmitMs() (timeMs int64) {
	for i := range s.model.Apps {
		if spec := &s.model.Apps[i]; !spec.IsLaunched {
			timeMs = max(timeMs, spec.SubmitMs)
		}
	}
	return timeMs
}

// Warnings are those found while reading. A run's report has these and the scheduler's own.
func (s *Scenario) Warnings() []*report.Problem { return slices.Clone(s.model.Warnings) }

// IsScenario reports, without parsing it, whether text is meant as a scenario and so needs no import.
func IsScenario(text string) bool { return importer.IsScenario(text) }

// Imported is other input rewritten as a scenario.
type Imported struct {
	// YAML is the scenario's text.
	YAML string
	// Kind says in words what the input was, such as "fair-scheduler.xml".
	Kind string
	// Tests names the Hadoop tests in the input, and Test the one that was taken.
	Tests []string
	Test  string
	// Notes say what was assumed or left out. They are placed in the original files.
	Notes []*report.Problem
}

// Import rewrites a matrix, a Hadoop test, either scheduler's configuration or the ResourceManager's replies as a
// scenario. yarn-site.xml and the replies of /apps and /nodes go beside the file that has the queues. Of several
// Hadoop tests it takes the one named, or the first. The result may still have faults, which Parse reports.
func Import(files []File, test string) (*Imported, error) {
	problems := &problem.List{}
	r := importer.Import(inputs(files), test, problems)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	return &Imported{YAML: r.YAML.Value, Kind: string(r.Kind), Tests: r.Tests, Test: r.Test, Notes: problems.Warnings()}, nil
}
