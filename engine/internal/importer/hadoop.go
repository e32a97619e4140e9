package importer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/javatest"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/matrix"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

func (j *job) test(in *input, wanted string) (names []string, name string) {
	for _, t := range in.tests {
		names = append(names, t.Name)
	}
	chosen := slices.IndexFunc(names, func(name string) bool { return wanted == "" || strings.EqualFold(name, wanted) })
	if chosen < 0 {
		closest, _ := phrase.Nearest(wanted, names)
		in.refuse(0, "there is no test %s here; the nearest is %s, among %s", phrase.Quote(wanted), cmp.Or(closest, "none"), someOf(names, 40))
		return names, ""
	}
	t := in.tests[chosen]
	if len(names) > 1 && wanted == "" {
		j.problems.Warn(report.Note, in.at(t.At), "the text holds %d tests, and this is %s; it also has %s", len(names), t.Name, someOf(names[1:], 10))
	}
	j.point(in.at(t.At))
	j.writeTest(in, t)
	return names, t.Name
}

func (j *job) writeTest(in *input, t javatest.Test) {
	directed := func(key string) bool {
		return slices.ContainsFunc(t.Directives, func(d javatest.Piece) bool { return strings.HasPrefix(d.Text, key+":") })
	}
	if directed("title") {
		t.Name = ""
	}
	if j.header(t.Name); !directed("defaults") {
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
		conf = append(conf, scenario.Property{Key: s.Name, Value: s.Value, KeyAt: in.at(s.At), ValueAt: in.at(s.At)})
	}
	j.conf(conf)
	state := j.testState(in, t)
	for _, note := range t.Notes {
		j.note(report.Note, in.at(note.At), "%s", note.Text)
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
			state.apps, state.paths = state.apps+q.Apps, append(state.paths, q.Path)
		}
	}
	return state
}

// mock writes the four strings, one entry to a line.
func (j *job) mock(in *input, parts [4][]javatest.Piece) testState {
	var texts [4]string
	j.point(in.at(parts[0][0].At))
	j.printf("mock:\n")
	for i, name := range []string{"labels", "nodes", "queues", "apps"} {
		j.printf("  %s: |2\n", name)
		var text strings.Builder
		fresh := true
		for _, piece := range parts[i] {
			text.WriteString(piece.Text)
			at := piece.At
			for part := range strings.SplitAfterSeq(strings.ReplaceAll(piece.Text, "\n", " "), ";") {
				if at += len(part); fresh {
					part = strings.TrimLeft(part, " ")
				}
				if part != "" && fresh {
					j.printf("    ")
				}
				j.verbatim(in, at-len(part), part)
				if fresh = fresh && part == ""; strings.HasSuffix(part, ";") {
					j.printf("\n")
					fresh = true
				}
			}
		}
		if texts[i] = text.String(); !fresh {
			j.printf("\n")
		}
	}
	return testState{
		apps: len(mockEntries(texts[3])), appName: func(index int) string { return "app" + strconv.Itoa(index+1) }, paths: mockPaths(texts[2]),
	}
}

func mockEntries(text string) []string {
	return slices.DeleteFunc(strings.Split(text, ";"), func(entry string) bool { return strings.TrimSpace(entry) == "" })
}

// mockPaths lists the paths of a mock's queues, whose dashes give their depth.
func mockPaths(queues string) (paths []string) {
	var above []string
	for _, entry := range mockEntries(queues) {
		dashed, _, _ := strings.Cut(strings.TrimSpace(entry), "(")
		name := strings.TrimLeft(dashed, "-")
		if above = append(above[:min(len(dashed)-len(name), len(above))], name); len(above) > limit.QueueDepth+1 || len(name) > limit.Name || len(paths) > limit.Queues {
			break
		}
		paths = append(paths, strings.Join(above, "."))
	}
	return paths
}
