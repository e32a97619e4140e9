// Package importer turns the files that people have into a scenario's YAML, and remembers where each part came from.
package importer

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/load"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// File is one input.
type File struct{ Name, Text string }

// Kind says what a file holds, in words for the user.
type Kind string

// The kinds of file. The last three say nothing about queues, and go beside another.
const (
	Scenario       Kind = "scenario"
	Matrix         Kind = "matrix"
	Test           Kind = "Hadoop test"
	CapacityFile   Kind = "capacity-scheduler.xml"
	FairFile       Kind = "fair-scheduler.xml"
	Properties     Kind = "Capacity Scheduler properties"
	SchedulerReply Kind = "ResourceManager reply"
	Site           Kind = "yarn-site.xml"
	AppsReply      Kind = "reply of /apps"
	NodesReply     Kind = "reply of /nodes"
)

func (k Kind) isCompanion() bool { return k == Site || k == AppsReply || k == NodesReply }

func (k Kind) standsAlone() bool { return k == Scenario || k == Matrix || k == Test }

// Result is an imported scenario.
type Result struct {
	// YAML locates its parts in the original files.
	YAML scenario.Text
	Kind Kind
	// Tests names the Hadoop tests in the input, and Test the one that was taken.
	Tests []string
	Test  string
}

// Import makes one scenario of files. It returns nil if they are refused.
func Import(files []File, test string, problems *problem.List) *Result {
	inputs := readAll(files, problems)
	if problems.Err() != nil {
		return nil
	}
	j := &job{problems: problems}
	main := j.choose(inputs)
	if main == nil {
		return nil
	}
	result := &Result{Kind: main.kind}
	if test != "" && main.kind != Test {
		problems.Refuse(main.at(0), "a test was chosen, but this is a %s and not a Hadoop test", main.kind)
	}
	j.point(main.at(main.start))
	switch main.kind {
	case Scenario:
		result.YAML = scenario.Text{Value: main.text, Locate: main.at}
		return result
	case Matrix:
		j.bareMatrix(main)
	case Test:
		result.Tests, result.Test = j.test(main, test)
	case SchedulerReply:
		j.reply(main)
	default:
		j.configuration(main)
	}
	if problems.Err() != nil {
		return nil
	}
	result.YAML = j.finish()
	return result
}

// Split parts files into the scenarios that they make: each file with queues, with the files that go beside it.
func Split(files []File) (groups [][]File) {
	if len(files) == 1 {
		return [][]File{files}
	}
	var beside []File
	var kinds []Kind
	for _, f := range files {
		if kind := read(f, &problem.List{}).kind; kind.isCompanion() {
			beside = append(beside, f)
		} else {
			groups, kinds = append(groups, []File{f}), append(kinds, kind)
		}
	}
	used := false
	for i, kind := range kinds {
		if kind != "" && !kind.standsAlone() {
			groups[i], used = append(groups[i], beside...), true
		}
	}
	if !used && len(beside) > 0 {
		groups = append(groups, beside)
	}
	return groups
}

func readAll(files []File, problems *problem.List) []*input {
	if len(files) == 0 {
		files = []File{{}}
	}
	inputs, total := make([]*input, len(files)), 0
	for i, f := range files {
		if total += len(f.Text); total > limit.Bytes {
			problems.Refuse(report.Position{File: f.Name, Line: 1, Column: 1}, "the input is larger than the limit of %d MiB", limit.Bytes>>20)
			return nil
		}
		inputs[i] = read(f, problems)
	}
	return inputs
}

// job is one import under way.
type job struct {
	writer
	problems *problem.List
	site     []scenario.Property
	replies  []*input
}

// choose finds the file that has the queues, and keeps what the others add.
func (j *job) choose(inputs []*input) *input {
	var mains []*input
	for _, in := range inputs {
		if in.kind == Site {
			j.site = append(j.site, in.properties...)
		}
		if in.replies != nil {
			j.replies = append(j.replies, in)
		}
		if !in.kind.isCompanion() {
			mains = append(mains, in)
		}
	}
	mains = j.dropUnselected(mains)
	switch {
	case len(mains) > 1:
		j.problems.Refuse(mains[1].at(0), "this %s and the %s before it both describe queues; give one of them", mains[1].kind, mains[0].kind)
	case len(mains) == 1 && mains[0].kind.standsAlone() && len(inputs) > 1:
		j.problems.Refuse(mains[0].at(0), "a %s takes no other file beside it", mains[0].kind)
	case len(mains) == 1:
		return mains[0]
	case len(j.replies) > 0:
		j.problems.Refuse(j.replies[0].at(0), "a %s has no queues; give it with the reply of /ws/v1/cluster/scheduler or the scheduler's XML file", j.replies[0].kind)
	default:
		return inputs[0]
	}
	return nil
}

// dropUnselected serves a configuration folder, which holds both schedulers' files: yarn-site.xml says which counts.
func (j *job) dropUnselected(mains []*input) []*input {
	fair := slices.IndexFunc(mains, func(in *input) bool { return in.kind == FairFile })
	if len(mains) != 2 || len(j.site) == 0 || fair < 0 || mains[1-fair].kind != CapacityFile {
		return mains
	}
	selected, other := mains[1-fair], mains[fair]
	if j.siteIsFair() {
		selected, other = other, selected
	}
	j.problems.Warn(report.Ignored, other.at(other.start), "%s selects the other scheduler, so Hadoop does not read this file", load.SchedulerClass)
	return []*input{selected}
}

func (j *job) siteProperty(key string) (scenario.Property, bool) {
	for _, p := range slices.Backward(j.site) {
		if p.Key == key {
			return p, true
		}
	}
	return scenario.Property{}, false
}

func (j *job) siteIsFair() bool {
	p, _ := j.siteProperty(load.SchedulerClass)
	return strings.Contains(p.Value, "FairScheduler")
}

// note tells the user what was assumed, both now and in the scenario's text.
func (j *job) note(kind report.ProblemKind, at report.Position, format string, args ...any) {
	p := problem.New(kind, at, format, args...)
	j.problems.Add(p)
	j.comment(p.Message)
}
