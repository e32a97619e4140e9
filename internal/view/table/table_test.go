package table

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestCellsStayTextInEveryForm(t *testing.T) {
	table := Table{
		Columns: []Column{{Title: "App"}, {Title: "Used", Figures: true}},
		Rows:    [][]string{{"a|<b>\x1b*", "-7"}, {"", "10240"}},
	}
	for name, tc := range map[string]struct{ got, want string }{
		"text":     {table.Text(), "App       Used\na|<b> *     -7\n         10240\n"},
		"markdown": {table.Markdown(), "| App | Used |\n| --- | --: |\n| a\\|\\<b\\> \\* | -7 |\n|  | 10240 |\n"},
		"jira":     {table.JIRA(), "|| App || Used ||\n| a&#124;&#60;b&#62; &#42; | -7 |\n|  | 10240 |\n"},
	} {
		if diff := cmp.Diff(tc.want, tc.got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestCSVDisarmsFormulasAndKeepsNegativeFigures(t *testing.T) {
	var out strings.Builder
	w := csv.NewWriter(&out)
	if err := WriteCSVRow(w, []string{"=1+1", "\t@SUM(A1)", "-2+3", "-5", "a,b", ""}); err != nil {
		t.Fatal(err)
	}
	w.Flush()
	if want := "'=1+1,' @SUM(A1),'-2+3,-5,\"a,b\",\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
