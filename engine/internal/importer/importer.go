// Package importer turns the files that people have into a scenario's YAML, and remembers where each part came from.
//
// Each file is tidied and matched against the table in formats.go. One of them has the queues, and its format writes
// the scenario; the others go beside it, and add settings, nodes or apps. A new format is a format_*.go file and a row
// of that table. The syntax_*.go files parse what several formats share: XML, JSON and lines of properties.
package importer

import (
	"github.com/yarnlab/yarnlab/engine/internal/importer/paste"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/packed"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// File is one input.
type File struct {
	Name, Text string
	// Workload, if set, stands for a file that has been read already.
	Workload *Workload
}

// Result is an imported scenario.
type Result struct {
	// YAML locates its parts in the original files.
	YAML scenario.Text
	Kind Kind
	// Tests names the Hadoop tests in the input, and Test the one that was taken.
	Tests []string
	Test  string
	// Joined says that Open added the files to the scenario before; YAML then locates nothing. Replaced names the files
	// that gave way.
	Joined   bool
	Replaced []string
	// Packed are the apps of a large trace. YAML has them packed, unless it comes from ImportToRun.
	Packed []scenario.App
}

// job is one import under way.
type job struct {
	writer
	problems   *problem.List
	wantedTest string
	inputs     []*input
	bytes      int
	result     Result
	// keepsCopies has the scenario keep the text of the files that are rewritten.
	keepsCopies bool
	// leavesOutPacked spares the text the apps of a large trace.
	leavesOutPacked bool
	// starters are the scenario's keys whose values are made up.
	starters []string

	// What the files add to the one that has the queues.
	site    []scenario.Property
	replies []*input
	given   given
	// ticket is what the pastes state. plan is nil until a format has fitted that to its queues.
	pastes []*input
	ticket paste.Ticket
	plan   *paste.Plan
	// cluster is what the replies show. It is nil until a format has read them.
	cluster *snapshot
	// heldSite is the yarn-site.xml that the scenario holds whole. Its properties are among site.
	heldSite *input
}

// Import makes one scenario of files. It returns nil if they are refused.
func Import(files []File, test string, problems *problem.List) *Result {
	return (&job{problems: problems, wantedTest: test}).run(files)
}

// ImportToRun is Import that hands over the apps of a large trace as they are, and not as text.
func ImportToRun(files []File, test string, problems *problem.List) *Result {
	return (&job{problems: problems, wantedTest: test, leavesOutPacked: true}).run(files)
}

func (j *job) run(files []File) *Result {
	problems := j.problems
	if len(files) == 0 {
		files = []File{{}}
	}
	j.addAll(files)
	if problems.Err() != nil {
		return nil
	}
	main := j.chooseMain()
	if main == nil {
		return nil
	}
	main = j.pasteFirst(main)
	if j.wantedTest != "" && main.kind != hadoopTest {
		problems.Refuse(main.at(0), "a test was chosen, but this is a %s and not a Hadoop test", main.kind)
	}
	j.readWorkloads()
	if problems.Err() != nil {
		return nil
	}
	j.point(main.at(main.start))
	main.write(j, main)
	if !j.given.hasApps && len(j.given.nodesFrom) == 0 {
		j.compareWithReplies()
	}
	if len(j.given.workloads) > 0 && problems.Err() == nil {
		j.joinWorkloads(main)
	}
	if problems.Err() != nil {
		return nil
	}
	if main.name == starterQueuesName {
		j.starters = append(j.starters, string(scenario.Read(j.out.String()).Source()))
	}
	if main.role != standsAlone {
		j.writeRecord()
	}
	// A copy, so that the result does not keep the inputs' trees alive.
	result := j.result
	result.Kind = main.kind
	if result.YAML.Value == "" {
		result.YAML = j.finish()
	}
	return &result
}

// Split parts files into the scenarios that they make: each file with queues, with the files that go beside it.
func Split(files []File) (groups [][]File) {
	if len(files) == 1 {
		return [][]File{files}
	}
	var beside []File
	var withQueues []int // indexes of groups
	for _, f := range files {
		in := workloadInput(f, &problem.List{})
		if in == nil {
			in = read(f, &problem.List{})
		}
		switch in.role {
		case goesBeside:
			beside = append(beside, f)
		case hasQueues:
			withQueues = append(withQueues, len(groups))
			groups = append(groups, []File{f})
		default:
			groups = append(groups, []File{f})
		}
	}
	for _, i := range withQueues {
		groups[i] = append(groups[i], beside...)
	}
	if len(withQueues) == 0 && len(beside) > 0 {
		groups = append(groups, beside)
	}
	return groups
}

func (j *job) addAll(files []File) {
	for _, f := range files {
		j.add(f)
	}
	j.takeHistory()
}

// add reads one more file, unless the files have passed the limit on their size. A trace has limits of its own.
func (j *job) add(f File) {
	if in := workloadInput(f, j.problems); in != nil {
		j.inputs = append(j.inputs, in)
		return
	}
	if j.bytes > limit.Bytes {
		return
	}
	j.bytes += countedBytes(f.Text)
	if j.bytes > limit.Bytes {
		start := report.Position{File: f.Name, Line: 1, Column: 1}
		j.problems.Refuse(start, "the input is larger than the limit of %d MiB", limit.Bytes>>20)
		return
	}
	in := read(f, j.problems)
	j.inputs = append(j.inputs, in)
	if in.collect != nil {
		in.collect(j, in)
	}
}

// countedBytes is a text's size without the packed apps of a trace, as long as those are within their own limit.
func countedBytes(text string) int { return len(text) - min(packed.Length(text), limit.PackedBytes) }

// chooseMain finds the file whose format writes the scenario. It returns nil after a refusal.
func (j *job) chooseMain() *input {
	var mains, others []*input
	for _, in := range j.inputs {
		if in.workload == nil {
			others = append(others, in)
		}
		if in.role != goesBeside {
			mains = append(mains, in)
		}
	}
	mains = j.dropUnselected(j.preferQueueFile(mains))
	switch {
	case len(mains) > 1:
		mains[1].refuse(0, "this %s and the %s before it both describe queues; give one of them", mains[1].kind, mains[0].kind)
		return nil
	case len(mains) == 1 && mains[0].role == standsAlone && len(others) > 1:
		mains[0].refuse(0, "a %s takes no other file beside it", mains[0].kind)
		return nil
	case len(mains) == 1:
		return mains[0]
	case len(others) == 0:
		j.inputs[0].refuse(0, "this %s has no queues; give it with a scenario or the scheduler's XML file", j.inputs[0].kind)
		return nil
	}
	for _, in := range others {
		if in.write == nil {
			in.refuse(0, "a %s has no queues; give it with the reply of /ws/v1/cluster/scheduler or the scheduler's XML file", in.kind)
			return nil
		}
	}
	return others[0]
}

// note tells the user what was assumed, both now and in the scenario's text.
func (j *job) note(at report.Position, format string, args ...any) {
	p := problem.New(report.Note, at, format, args...)
	j.problems.Add(p)
	j.comment(p.Message)
}
