// Package trace reads a cluster's history, or a load generator's input, as apps and nodes.
//
// Each format has a file, and a row in the table of formats. It reads a stream record by record, and hands each app to
// the reader, which checks it and counts what is left out. It also says what its format cannot tell.
package trace

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// Trace is what one file holds.
type Trace struct {
	// Apps are in the order of their submission. Their names are not yet unique.
	Apps  []scenario.App
	Nodes []Nodes
	// NodesAreImplied says that the nodes are only the hosts that some task names, at a default size.
	NodesAreImplied bool
	// ZeroMs is the moment that 0 s stands for, in milliseconds since 1970. It is 0 for a trace without a calendar.
	ZeroMs int64
	// UntilMs is where a history breaks off while apps still run, and otherwise Never.
	UntilMs int64
	// HasIDs says that an app of another file with the same name and time is the same app.
	HasIDs bool
}

// Nodes is a number of like nodes.
type Nodes struct {
	Count  int
	Size   resource.Amount
	Label  string
	Shared bool
	At     report.Position
}

// HeadBytes is how much of a file's start tells its format.
const HeadBytes = 256 << 10

type format struct {
	name      string
	recognise func(head string) bool
	read      func(*reader)
}

// formats lists the kinds of trace, in the order in which they are tried.
func formats() []format {
	return []format{
		{"DynoYARN trace", isDyno, readDyno},
		{"SLS trace", isSLS, readSLS},
		{"SYNTH trace", isSynth, readSynth},
		{"Rumen trace", isRumen, readRumen},
		{"SLS topology", isTopology, readTopology},
		{"Rumen topology", isRumenTopology, readRumenTopology},
		{appsReply, IsAppsReply, readAppsReply},
		{"ResourceManager's log", isLog, readLog},
		{"table of jobs", isTable, readTable},
	}
}

const appsReply = "reply of /apps"

func formatOf(text string) (found format) {
	head := strings.TrimPrefix(text[:min(len(text), HeadBytes)], "\ufeff")
	for _, f := range formats() {
		if f.recognise(head) {
			return f
		}
	}
	return found
}

// Recognise reports whether a text, or its first HeadBytes, is of a format that Read takes.
func Recognise(text string) bool { return formatOf(text).read != nil }

// IsTopology reports whether a text starts as a trace that has only nodes.
func IsTopology(text string) bool { return strings.HasSuffix(formatOf(text).name, "topology") }

// Read reads a trace, and records its notes and faults. It returns nil if the trace is refused.
func Read(name string, source io.Reader, problems *problem.List) *Trace {
	counted := &io.LimitedReader{R: source, N: limit.TraceBytes + 1}
	r := &reader{name: name, line: 1, stream: bufio.NewReaderSize(counted, HeadBytes), problems: problems}
	r.trace.UntilMs = scenario.Never
	head, err := r.stream.Peek(HeadBytes)
	if r.failed(err) {
		return nil
	}
	r.head = strings.TrimPrefix(string(head), "\ufeff")
	_, _ = r.stream.Discard(len(head) - len(r.head)) // These bytes are in the buffer.
	f := formatOf(r.head)
	if f.read == nil {
		r.refuse("this is no trace of a format that yarnlab reads")
		return nil
	}
	r.format = f.name
	f.read(r)
	if counted.N <= 0 {
		r.refuse("the trace is larger than the limit of %d GiB", limit.TraceBytes>>30)
	}
	if !r.refused {
		r.finish()
	}
	if r.refused {
		return nil
	}
	return &r.trace
}

// failed refuses the trace for any error of its stream but the end.
func (r *reader) failed(err error) bool {
	if err == nil || errors.Is(err, io.EOF) {
		return false
	}
	r.refuse("the file cannot be read to its end: %v", err)
	return true
}

// Merge puts the apps of several traces on one clock, in the order of their submission, and makes their names unique.
// It counts as repeats the apps that two of them have, as pages of one history do. The traces stay as they are.
func Merge(traces []*Trace) (apps []scenario.App, untilMs int64, repeats int) {
	var zeroMs int64
	for _, t := range traces {
		if t.ZeroMs > 0 && (zeroMs == 0 || t.ZeroMs < zeroMs) {
			zeroMs = t.ZeroMs
		}
	}
	untilMs = scenario.Never
	submitted := map[string]int64{}
	for _, t := range traces {
		shiftMs := max(t.ZeroMs-zeroMs, 0)
		if t.UntilMs != scenario.Never {
			untilMs = max(untilMs, t.UntilMs+shiftMs)
		}
		for _, app := range t.Apps {
			app.SubmitMs += shiftMs
			if atMs, isKnown := submitted[app.Name]; isKnown && t.HasIDs && atMs == app.SubmitMs {
				repeats++
				continue
			}
			submitted[app.Name] = app.SubmitMs
			apps = append(apps, app)
		}
	}
	if len(traces) > 1 {
		apps = bySubmission(apps)
	}
	if len(submitted) < len(apps) {
		numberNamesakes(apps, submitted)
	}
	return apps, untilMs, repeats
}
