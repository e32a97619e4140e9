package engine

import (
	"io"

	"github.com/yarnlab/yarnlab/engine/internal/importer"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
)

// Workload is apps, and perhaps nodes, apart from any configuration. One can serve any number of scenarios.
type Workload struct{ file importer.File }

// ReadWorkload reads apps and nodes in YAML, a reply of /apps or /nodes, a ResourceManager's log, a trace or topology
// of the Scheduler Load Simulator, Rumen, SYNTH or DynoYARN, or a CSV of jobs. The text must be UTF-8. A trace is read
// as a stream, so it may be far larger than a File.
func ReadWorkload(name string, text io.Reader) (*Workload, error) {
	problems := &problem.List{}
	w := importer.ReadWorkload(name, text, problems)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	return &Workload{importer.File{Name: name, Workload: w}}, nil
}

// IsTrace reports whether a text starts as one that ReadWorkload reads as a stream.
func IsTrace(start string) bool { return importer.IsTrace(start) }

// MaxPackedBytes bounds the packed apps of a large trace in a scenario's text. They do not count towards
// scenario.MaxBytes.
const MaxPackedBytes = limit.PackedBytes

// IsPacked reports whether a text starts as a scenario that holds such apps.
func IsPacked(start string) bool { return importer.IsPacked(start) }

// ParseWith is ParseFiles with workloads. Their apps, and their nodes if they have any, take the place of the files'.
func ParseWith(files []File, workloads []*Workload, test string) (*Scenario, error) {
	all := inputs(files)
	for _, w := range workloads {
		all = append(all, w.file)
	}
	problems := &problem.List{}
	s := parse(all, test, problems)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	return s, nil
}
