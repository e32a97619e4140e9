package matrix

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// root
// ├ queueA
// │ └ queueB
// └ queueC
const sample = `//  /    A    B    C
{ 100,  40,  40,  60 }, // abs
{ 100, 100, 100, 100 }, // maxCap
{ 100,  70,  70,  30 }, // used
{  20,   0,   0,  20 }, // pending
{   0,   0,   0,   0 }, // reserved
{   3,   2,   2,   1 }, // apps
{  -1,  -1,   1,   1 }, // req granularity
{   2,   1,   0,   0 }, // subqueues
`

var sampleRows = []string{"100 40 40 60", "100 100 100 100", "100 70 70 30", "20 0 0 20", "0 0 0 0", "3 2 2 1", "-1 -1 1 1", "2 1 0 0"}

func figures(t *testing.T, text string) []string {
	t.Helper()
	m, err := Parse(text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	var rows []string
	for _, cells := range m.Cells {
		var row []string
		for _, c := range cells {
			row = append(row, fmt.Sprint(c.Memory))
		}
		rows = append(rows, strings.Join(row, " "))
	}
	return rows
}

// table writes the sample with a separator; layout takes a row's label and its cells.
func table(layout, separator string) string {
	var text string
	for row, cells := range sampleRows {
		text += strings.NewReplacer("LABEL", Row(row).String(), "CELLS", strings.ReplaceAll(cells, " ", separator)).Replace(layout)
	}
	return text
}

func TestEveryLayoutGivesTheSameFigures(t *testing.T) {
	labelled := strings.SplitAfter(table("LABEL: CELLS\n", " "), "\n")
	for name, text := range map[string]string{
		"Java":              "int[][] qData = new int[][] {\n" + sample + "};",
		"lost line breaks":  strings.ReplaceAll(sample, "\n", " "),
		"patch":             table("+  { CELLS }, // LABEL\n", ", "),
		"wrapped rows":      table("{ CELLS }\n", ",\n"),
		"JSON":              "[" + table("[CELLS],", ",") + "]",
		"spaces":            table("CELLS\n", "  "),
		"BOM and CRLF":      "\ufeff" + table("CELLS\r\n\r\n", ","),
		"CR":                table("CELLS\r", ";"),
		"spreadsheet":       "Plan 2 of 2024\n\n\troot\tA\tB\tC\n" + table("LABEL\tCELLS\t\t\n", "\t") + "checked 3 May\n",
		"quoted":            table("\"LABEL\",\"CELLS\"\n", `","`),
		"Markdown":          "| row | root | a | b | c |\n|---|--:|--:|--:|--:|\n" + table("| **LABEL** | CELLS |\n", " | "),
		"JIRA":              "||row||root||a||b||c||\n" + table("|LABEL|CELLS|\n", "|"),
		"labels after":      table("CELLS LABEL\n", " "),
		"a notes column":    table("LABEL,CELLS,checked 3 times\n", ","),
		"own labels":        table("Zeile;CELLS\n", ";"),
		"labels reorder":    labelled[7] + strings.Join(labelled[:7], ""),
		"upper case":        strings.ToUpper(table("LABEL,CELLS\n", ",")),
		"commented-out row": "// { 1, 2, 3, 4 },\n/* 5 6\n7 8 */\n" + sample,
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(sampleRows, figures(t, text)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestSpreadsheetNumbers(t *testing.T) {
	text := strings.Replace(table("CELLS\n", "\t"), "100\t40\t40\t60", "10,240\t4 GB\t4096.0\t6g", 1)
	if got := figures(t, text)[Abs]; got != "10240 4096 4096 6144" {
		t.Errorf("abs = %s", got)
	}
}

func TestTreeAndPlaces(t *testing.T) {
	m, err := Parse("root etl nightly adhoc\n" + strings.Replace(sample, " 30 }", `"30:4" }`, 1))
	if err != nil {
		t.Fatal(err)
	}
	want := []Queue{
		{Name: "root", Path: "root", Header: "root", Parent: -1, Children: []int{1, 3}},
		{Name: "queueA", Path: "root.queueA", Header: "etl", Depth: 1, Children: []int{2}},
		{Name: "queueB", Path: "root.queueA.queueB", Header: "nightly", Parent: 1, Depth: 2, Apps: 2},
		{Name: "queueC", Path: "root.queueC", Header: "adhoc", Depth: 1, Apps: 1},
	}
	if diff := cmp.Diff(want, m.Queues); diff != "" {
		t.Error(diff)
	}
	if c := m.Cells[Used][3]; c.Memory != 30 || c.Vcores != 4 || c.Line != 5 || c.Column != 18 {
		t.Errorf("used of queueC = %+v", c)
	}
	if got := QueueName(27) + AppName(25); got != "queueAAappZ" {
		t.Errorf("names = %s", got)
	}
}

func TestFaultsNameCauseAndPlace(t *testing.T) {
	for _, tc := range []struct{ old, new, want string }{
		{"70,  30 }", "70 }", "4:14: the matrix is ragged: the used row has 3 cells where other rows have 4"},
		{"40,  60 }", "40,  60, 5 }", "2:23: the matrix is ragged: the abs row has 5"},
		{" 30 }", "-30 }", "4:18: used of queueC: -30 is negative"},
		{" 30 }", "abc }", `4:18: used of queueC: "abc" is not a number`},
		{" 30 }", "#N/A }", `4:18: used of queueC: "#N/A" is not a number`},
		{" 30 }", "9999999999 }", "too large"},
		{" 30 }", `"1:2:-3" }`, "negative"},
		{"{   2,   1", "{   3,   1", "9:5: subqueues of root: the row does not form a tree: this queue should have 3 subqueues, but the columns give it 2"},
		{"{   2,   1", "{   1,   1", "9:20: subqueues of queueC: the row does not form a tree"},
		{"-1,   1,   1", "-1,   0,   1", "8:15: req granularity of queueB: 0 cannot be the size"},
		{"2,   2,   1", "2,   2, 60000", "limit of 50000 apps"},
		{"{   0,   0,   0,   0 }", "", "only 7 of its eight rows"},
	} {
		_, err := Parse(strings.Replace(sample, tc.old, tc.new, 1))
		if fault := new(Error); !errors.As(err, &fault) || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("with %q: %v; want %q", tc.new, err, tc.want)
		}
	}
}

func TestSetCellKeepsLayoutAndSums(t *testing.T) {
	got, err := SetCell(sample, Used, 2, "5")
	if want := strings.Replace(sample, "100,  70,  70", " 35,   5,   5", 1); err != nil || got != want {
		t.Errorf("got %v\n%s", err, got)
	}
	got, _ = SetCell(sample, Abs, 3, "1060")
	want := "//   /     A     B     C\n{ 1100,   40,   40, 1060 }, // abs\n{ 1100, 1100, 1100, 1100 }, // maxCap\n"
	if !strings.HasPrefix(got, want) {
		t.Errorf("got\n%s", got)
	}
}

func TestAFaultyCellCanBeTypedAndMended(t *testing.T) {
	for _, typed := range []string{"", "-", "1 2", "x}", "// y", `"`} {
		for _, column := range []int{0, 3} {
			broken, _ := SetCell(table("CELLS\n", " "), Used, column, typed)
			if m, err := Parse(broken); m == nil || err == nil {
				t.Fatalf("after typing %q: matrix %v, error %v", typed, m, err)
			}
			mended, _ := SetCell(broken, Used, column, strings.Fields(sampleRows[Used])[column])
			if diff := cmp.Diff(sampleRows, figures(t, mended)); diff != "" {
				t.Errorf("after typing %q: %s", typed, diff)
			}
		}
	}
}

func TestAddAndRemoveQueue(t *testing.T) {
	added, err := AddQueue(sample, 1)
	want := []string{"100 40 40 0 60", "100 100 100 100 100", "100 70 70 0 30", "20 0 0 0 20", "0 0 0 0 0", "4 3 2 1 1", "-1 -1 1 1 1", "2 2 0 0 0"}
	if diff := cmp.Diff(want, figures(t, added.Text)); err != nil || diff != "" {
		t.Error(err, diff)
	}
	if diff := cmp.Diff(map[string]string{"root.queueC": "root.queueD"}, added.Renamed); diff != "" {
		t.Error(diff)
	}
	if removed, err := RemoveQueue(added.Text, 3); err != nil || removed.Text != sample {
		t.Errorf("got %v\n%s", err, removed.Text)
	}
	removed, _ := RemoveQueue(sample, 1)
	if got := figures(t, removed.Text); got[Abs] != "60 60" || got[Subqueues] != "1 0" {
		t.Errorf("got\n%s", removed.Text)
	}
	if _, err := RemoveQueue(removed.Text, 1); err == nil {
		t.Error("the last queue was removed")
	}
}

func TestFormat(t *testing.T) {
	m, _ := Parse(table("CELLS\n", ";"))
	if got := Format(texts(m)); got != sample {
		t.Errorf("got\n%s", got)
	}
}

func FuzzMatrix(f *testing.F) {
	f.Add(sample, uint8(2), uint8(1), "7:2")
	f.Add("x root a b c\n"+table("LABEL\tCELLS\n", "\t"), uint8(0), uint8(3), "8 GB")
	f.Fuzz(func(t *testing.T, text string, row, column uint8, value string) {
		m, err := Parse(text)
		if m == nil && err == nil {
			t.Fatal("neither a matrix nor an error")
		}
		_, _ = SetCell(text, Row(row), int(column), value)
		_, _ = AddQueue(text, int(column))
		_, _ = RemoveQueue(text, int(column))
		if err == nil {
			if diff := cmp.Diff(figures(t, text), figures(t, Format(texts(m)))); diff != "" {
				t.Error(diff)
			}
		}
	})
}

func texts(m *Matrix) [][]string {
	rows := make([][]string, Rows)
	for i, cells := range m.Cells {
		for _, c := range cells {
			rows[i] = append(rows[i], c.Text)
		}
	}
	return rows
}
