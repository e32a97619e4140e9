package importer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/load/javatest"
	"github.com/yarnlab/yarnlab/engine/internal/scenario"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/limit"
	"github.com/yarnlab/yarnlab/internal/matrix"
	"github.com/yarnlab/yarnlab/internal/nearest"
	"github.com/yarnlab/yarnlab/internal/units"
)

func (j *job) bareMatrix(in *input) {
	m, err := matrix.Parse(in.text)
	if fault, ok := errors.AsType[*matrix.Error](err); ok {
		in.refuse(in.index.Offset(fault.Line, fault.Column), "%s", fault.Message)
		return
	}
	j.header("")
	j.printf("defaults: tests\n")
	var renamed []string
	for _, q := range m.Queues[1:] {
		if q.Header != "" && !strings.EqualFold(q.Header, q.Name) && "queue"+strings.ToUpper(q.Header) != q.Name {
			renamed = append(renamed, fmt.Sprintf("%.60s is %s", q.Header, q.Name))
		}
	}
	if len(renamed) > 0 {
		j.note(report.Note, in.at(0), "a matrix names its queues by column: %s", someOf(renamed, 26))
	}
	rows := make([][]javatest.Piece, matrix.Rows)
	for i, cells := range m.Cells {
		for _, c := range cells {
			rows[i] = append(rows[i], javatest.Piece{Text: c.Text, At: in.index.Offset(c.Line, c.Column)})
		}
	}
	j.matrix(in, rows)
}

func someOf(names []string, most int) string {
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// matrix writes qdata, and returns it parsed if it is valid.
func (j *job) matrix(in *input, rows [][]javatest.Piece) *matrix.Matrix {
	texts := make([][]string, len(rows))
	for i, row := range rows {
		for _, cell := range row {
			texts[i] = append(texts[i], strings.Join(strings.Fields(strings.ReplaceAll(printable(cell.Text), `"`, " ")), " "))
		}
	}
	text := matrix.Format(texts)
	lines := strings.Split(text, "\n")
	j.point(in.at(rows[0][0].At))
	j.printf("qdata: |\n  %s\n", lines[0])
	for i, row := range rows {
		rest := "  " + lines[i+1]
		for column, cell := range row {
			literal := matrix.Literal(texts[i][column])
			before, after, _ := strings.Cut(rest, literal)
			j.printf("%s", before)
			j.point(in.at(cell.At))
			j.printf("%s", literal)
			rest = after
		}
		j.printf("%s\n", rest)
	}
	if m, err := matrix.Parse(text); err == nil {
		return m
	}
	return nil
}

func (j *job) test(in *input, wanted string) (names []string, name string) {
	for _, t := range in.tests {
		names = append(names, t.Name)
	}
	chosen := slices.IndexFunc(names, func(name string) bool { return wanted == "" || strings.EqualFold(name, wanted) })
	if chosen < 0 {
		closest, _ := nearest.Among(wanted, names)
		in.refuse(0, "there is no test %s here; the nearest is %s, among %s", units.Quote(wanted), cmp.Or(closest, "none"), someOf(names, 40))
		return names, ""
	}
	t := in.tests[chosen]
	if len(names) > 1 && wanted == "" {
		j.problems.Warn(report.Note, in.at(t.At), "the text holds %d tests, and this is %s; the others are %s", len(names), t.Name, someOf(names[1:], 10))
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
