package importer

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/packed"
	"github.com/yarnlab/yarnlab/engine/internal/place"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/internal/trace"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// This file finds and reads workloads. join_workloads.go puts them in a scenario.

// The kinds of workload. A newer one takes the place of an older one of its kind, whatever their formats.
const (
	workloadKind Kind = "workload"
	nodesKind    Kind = "list of nodes"
)

// Workload is apps, nodes or both, apart from any queues. It has a trace or a document.
type Workload struct {
	trace    *trace.Trace
	document *scenario.Document
	notes    []*report.Problem
}

// workloadKeys are those that a workload in YAML may have.
var workloadKeys = []string{"yarnlab", "title", "about", "pace", "nodes", "apps", packed.Key, "events", "until", "expect"}

// IsTrace reports whether a text starts as one that is read as a stream, and so may be larger than any other.
func IsTrace(text string) bool {
	head := text[:min(len(text), trace.HeadBytes)]
	return !IsScenario(head) && trace.Recognise(head)
}

// IsPacked reports whether a text starts as a scenario with packed apps, which may make it larger than any other.
func IsPacked(text string) bool { return packed.Length(text) > 0 && IsScenario(text) }

// ReadWorkload reads a file that is known to be a workload: a trace, or whatever else has apps or nodes. It returns nil
// if the file is refused.
func ReadWorkload(name string, source io.Reader, problems *problem.List) *Workload {
	start := report.Position{File: name, Line: 1, Column: 1}
	head, err := io.ReadAll(io.LimitReader(source, limit.Bytes+1))
	if err == nil && len(head) > limit.Bytes && IsPacked(string(head)) {
		head, err = io.ReadAll(io.MultiReader(bytes.NewReader(head), io.LimitReader(source, limit.PackedBytes)))
	}
	text := string(head)
	isSnapshot := len(head) <= limit.Bytes && trace.IsAppsReply(text) && !containsAny(text, "FINISHED", "FAILED", "KILLED")
	switch {
	case err != nil:
		problems.Refuse(start, "the file cannot be read to its end: %v", err)
		return nil
	case IsTrace(text) && !isSnapshot:
		return readTrace(name, io.MultiReader(bytes.NewReader(head), source), problems)
	case countedBytes(text) > limit.Bytes:
		problems.Refuse(start, "the input is larger than the limit of %d MiB, and is no trace", limit.Bytes>>20)
		return nil
	}
	text = tidy(text)
	if IsScenario(text) || isWorkloadText(text) {
		return readDocument(name, text, problems)
	}
	return readState(File{Name: name, Text: text}, problems)
}

func readTrace(name string, source io.Reader, problems *problem.List) *Workload {
	found := &problem.List{}
	t := trace.Read(name, source, found)
	problems.Add(found.Refusals()...)
	if t == nil {
		return nil
	}
	return &Workload{trace: t, notes: found.Warnings()}
}

func readDocument(name, text string, problems *problem.List) *Workload {
	text = commentOutTitle(text)
	document := scenario.ReadText(scenario.Text{Value: text, Locate: place.NewIndex(name, text).Position})
	if fault := document.Fault(); fault != nil {
		problems.Add(fault)
		return nil
	}
	w := &Workload{document: document}
	for _, entry := range document.Get().Entries() {
		isKnown := slices.ContainsFunc(workloadKeys, func(key string) bool { return strings.EqualFold(key, entry.Name) })
		if !isKnown && document.Source() == "" {
			problems.Refuse(entry.KeyAt(), "a file without queues is a workload, which has no key %s%s",
				phrase.Quote(entry.Name), phrase.Hint(entry.Name, workloadKeys))
			return nil
		}
	}
	if !w.hasApps() && !w.hasNodes() {
		problems.Refuse(document.Get().At(), "this is given as a workload, but has no apps or nodes")
		return nil
	}
	return w
}

// readState takes the nodes and apps from a reply or a command's output, by importing it beside made-up queues.
func readState(f File, problems *problem.List) *Workload {
	found := &problem.List{}
	if in := read(f, found); in.role == goesBeside {
		if result := Import([]File{f, loneQueue}, "", found); result != nil {
			isOwn := func(p *report.Problem) bool { return p.File == f.Name }
			notes := slices.DeleteFunc(found.Warnings(), func(p *report.Problem) bool { return !isOwn(p) })
			if w := (&Workload{document: scenario.ReadText(result.YAML), notes: notes}); w.hasApps() || w.hasNodes() {
				return w
			}
		} else {
			problems.Add(found.Refusals()...)
			return nil
		}
	}
	problems.Refuse(report.Position{File: f.Name, Line: 1, Column: 1}, "this is no workload; give apps and nodes in YAML, "+
		"a reply of /apps or /nodes, a ResourceManager's log, a trace of the SLS, Rumen, SYNTH or DynoYARN, "+
		"or a CSV of jobs with headings such as name, queue, submit, duration, tasks, memory")
	return nil
}

// part is the value of a key of the workload's document, unless an import made it up.
func (w *Workload) part(key string) scenario.Value {
	if w.document == nil || w.document.IsStarter(key) {
		return scenario.Value{}
	}
	// A whole scenario lends only its nodes and apps, and the end that the user gave them.
	isLent := key == "nodes" || key == "apps" || key == packed.Key || key == "until" && w.hasApps()
	if w.document.Source() != "" && !isLent {
		return scenario.Value{}
	}
	return w.document.Get(key)
}

func (w *Workload) hasApps() bool {
	return w.trace != nil && len(w.trace.Apps) > 0 || len(listed(w.part("apps"))) > 0 || w.part(packed.Key).Given()
}

func (w *Workload) hasNodes() bool {
	return w.trace != nil && len(w.trace.Nodes) > 0 || len(listed(w.part("nodes"))) > 0
}

// listed allows for a list of one that is written without its brackets.
func listed(list scenario.Value) []scenario.Value {
	if list.Given() && !list.IsList() {
		return []scenario.Value{list}
	}
	return list.Items()
}

// isWorkloadText finds YAML or JSON that has a scenario's nodes or apps, and no queues.
func isWorkloadText(text string) bool {
	isJSON := strings.HasPrefix(strings.TrimSpace(text), "{")
	hasKey := func(keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool {
			return isJSON && hasJSONKey(text, key) || hasKeyLine(text, key)
		})
	}
	if !hasKey("apps", "nodes") || hasKey(setting.Sources...) || containsAny(text, `"nodeHostName"`, `"startedTime"`) {
		return false
	}
	document := scenario.Read(commentOutTitle(text))
	if document.Fault() != nil {
		return !isJSON && containsAny(text, "memory:", "tasks:")
	}
	if document.Source() != "" {
		return false
	}
	describes := func(item scenario.Value) bool {
		return slices.ContainsFunc([]string{"memory", "am", "tasks", "queue", "spark", "mapreduce"}, func(key string) bool {
			return item.Get(key).Exists() && !item.Get("id").Exists()
		})
	}
	return slices.ContainsFunc(slices.Concat(listed(document.Get("apps")), listed(document.Get("nodes"))), describes)
}

// isTraceText leaves a reply of /apps to the reader of replies, unless it is too large for that.
func isTraceText(text string) bool {
	return IsTrace(text) && (len(text) > limit.Bytes || !trace.IsAppsReply(text))
}

// workloadInput returns the input for a file that is a workload, and nil for any other. A trace is not tidied or
// parsed as other texts are, and is read only once it is needed.
func workloadInput(f File, problems *problem.List) *input {
	in := &input{name: f.Name, problems: problems, index: place.NewIndex(f.Name, ""), contents: &contents{}}
	in.format = format{kind: workloadKind, role: goesBeside}
	switch {
	case f.Workload != nil:
		in.workload = func() *Workload { return f.Workload }
		if !f.Workload.hasApps() {
			in.kind = nodesKind
		}
	case isTraceText(f.Text):
		in.workload = func() *Workload { return readTrace(f.Name, strings.NewReader(f.Text), problems) }
		if trace.IsTopology(f.Text) {
			in.kind = nodesKind
		}
	case len(f.Text) <= limit.Bytes && isWorkloadText(tidy(f.Text)):
		text := tidy(f.Text)
		in.workload = func() *Workload { return readDocument(f.Name, text, problems) }
		if !hasKeyLine(text, "apps") && !hasJSONKey(text, "apps") {
			in.kind = nodesKind
		}
	default:
		return nil
	}
	return in
}

// takeHistory makes workloads of the replies of /apps if all their apps have ended. Beside a reply of /scheduler they
// stay what they are: the state of an idle cluster.
func (j *job) takeHistory() {
	apps := 0
	for _, in := range j.replies {
		for _, app := range in.listed("app") {
			if !slices.Contains([]string{"FINISHED", "FAILED", "KILLED"}, strings.ToUpper(text(app, "state"))) {
				return
			}
			apps++
		}
	}
	if _, state := j.lastReply("scheduler"); state != nil || apps == 0 {
		return
	}
	j.replies = slices.DeleteFunc(j.replies, func(in *input) bool {
		text := in.text[in.start:in.end]
		if !isAppsReply(in) || isNodesReply(in) || !trace.IsAppsReply(text) {
			return false
		}
		// The line ends above it keep the places right.
		text = strings.Repeat("\n", strings.Count(in.text[:in.start], "\n")) + text
		in.kind = workloadKind
		in.raw = ""
		in.workload = func() *Workload { return readTrace(in.name, strings.NewReader(text), j.problems) }
		return true
	})
}
