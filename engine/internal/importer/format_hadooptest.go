package importer

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/javatest"
	"github.com/yarnlab/yarnlab/engine/internal/matrix"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

func recogniseTest(in *input) bool {
	isSurelyTest := containsAny(in.text, "@Test", "void test", "buildEnv", "queuesConfig")
	mayBeTest := isSurelyTest || containsAny(in.text, "qData", "buildPolicy")
	if !mayBeTest || strings.HasPrefix(strings.TrimSpace(in.text), "<") {
		return false
	}
	tests, err := javatest.Read(in.text)
	if fault, ok := errors.AsType[*javatest.Error](err); ok {
		in.refuse(fault.At, "%s", fault.Text)
		return false
	}
	if len(tests) > 0 {
		in.tests = tests
		return true
	}
	if m, _ := matrix.Parse(in.text); m == nil && isSurelyTest {
		in.refuse(0, "this Java has no whole test of the preemption policy: one needs a qData matrix, or the four strings of buildEnv")
	}
	return false
}

// writeChosenTest writes the test that the user named, or else the first.
func writeChosenTest(j *job, in *input) {
	var names []string
	for _, t := range in.tests {
		names = append(names, t.Name)
	}
	wanted := j.wantedTest
	chosen := slices.IndexFunc(names, func(name string) bool { return wanted == "" || strings.EqualFold(name, wanted) })
	if chosen < 0 {
		closest, _ := phrase.Nearest(wanted, names)
		in.refuse(0, "there is no test %s here; the nearest is %s, among %s", phrase.Quote(wanted), cmp.Or(closest, "none"), someOf(names, 40))
		return
	}
	t := in.tests[chosen]
	if len(names) > 1 && wanted == "" {
		j.problems.Warn(report.Note, in.at(t.At),
			"the text holds %d tests, and this is %s; it also has %s", len(names), t.Name, someOf(names[1:], 10))
	}
	j.result.Tests = names
	j.result.Test = t.Name
	j.point(in.at(t.At))
	j.writeTest(in, t)
}

func (j *job) writeTest(in *input, t javatest.Test) {
	directed := func(key string) bool {
		return slices.ContainsFunc(t.Directives, func(d javatest.Piece) bool { return strings.HasPrefix(d.Text, key+":") })
	}
	if directed("title") {
		t.Name = ""
	}
	j.header(t.Name)
	if !directed("defaults") {
		j.printf("defaults: tests\n")
	}
	var later []javatest.Piece
	for _, d := range t.Directives {
		if entry, ok := strings.CutPrefix(d.Text, "expect:"); ok {
			later = append(later, javatest.Piece{Text: entry, At: d.At})
		} else if d.Text != `title: ""` {
			j.point(in.at(d.At))
			j.printf("%s\n", printable(d.Text))
		}
	}
	var conf []scenario.Property
	for _, s := range t.Conf {
		conf = append(conf, propertyAt(in.at(s.At), s.Name, s.Value))
	}
	j.conf(conf)
	state := j.testState(in, t)
	for _, note := range t.Notes {
		j.note(in.at(note.At), "%s", note.Text)
	}
	j.expect(in, t.Expect, state, later)
}

// testState is what expectations can name.
type testState struct {
	apps    int
	appName func(index int) string
	paths   []string
}

func (j *job) testState(in *input, t javatest.Test) testState {
	if t.Matrix == nil {
		return j.mock(in, t.Mock)
	}
	if t.AMContainers {
		j.printf("amContainers: true\n")
	}
	state := testState{appName: matrix.AppName}
	if m := j.matrix(in, t.Matrix); m != nil {
		for _, q := range m.Queues {
			state.apps += q.Apps
			state.paths = append(state.paths, q.Path)
		}
	}
	return state
}

// mock writes the four strings.
func (j *job) mock(in *input, parts [4][]javatest.Piece) testState {
	start := j.out.Len()
	j.point(in.at(parts[0][0].At))
	j.printf("mock:\n")
	for i, name := range []string{"labels", "nodes", "queues", "apps"} {
		j.printf("  %s: |2\n", name)
		j.mockString(in, parts[i])
	}
	written := scenario.Read(j.out.String()[start:])
	state := testState{appName: mockAppName, paths: written.QueuePaths()}
	for entry := range strings.SplitSeq(written.Get("mock", "apps").Text(), ";") {
		if strings.TrimSpace(entry) != "" {
			state.apps++
		}
	}
	return state
}

func mockAppName(index int) string { return "app" + strconv.Itoa(index+1) }

// mockString writes one of a mock's strings with an entry to a line, however Java had cut it into literals.
func (j *job) mockString(in *input, pieces []javatest.Piece) {
	atLineStart := true
	for _, piece := range pieces {
		end := piece.At
		for part := range strings.SplitAfterSeq(strings.ReplaceAll(piece.Text, "\n", " "), ";") {
			end += len(part)
			if atLineStart {
				part = strings.TrimLeft(part, " ")
			}
			if atLineStart && part != "" {
				j.printf("    ")
				atLineStart = false
			}
			j.verbatim(in, end-len(part), part)
			if strings.HasSuffix(part, ";") {
				j.printf("\n")
				atLineStart = true
			}
		}
	}
	if !atLineStart {
		j.printf("\n")
	}
}
