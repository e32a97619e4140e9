package inspect

import (
	"html"
	"io/fs"
	"regexp"
	"strings"
	"testing"

	g "maragu.dev/gomponents"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/explain"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
	"github.com/yarnlab/yarnlab/internal/view"
	"github.com/yarnlab/yarnlab/scenarios"
)

var subjectAttribute = regexp.MustCompile(`data-subject="([^"]*)"`)

func TestEverythingThatTheExamplesLetOneSelectHasAnAnswer(t *testing.T) {
	names, err := fs.Glob(scenarios.FS, "*.yaml")
	if err != nil || len(names) == 0 {
		t.Fatal(names, err)
	}
	for _, name := range names {
		text, _ := fs.ReadFile(scenarios.FS, name)
		scenario, err := engine.Parse(string(text))
		if err != nil {
			t.Fatal(name, err)
		}
		r, err := engine.Run(t.Context(), scenario, engine.Options{})
		if err != nil {
			t.Fatal(name, err)
		}
		for _, index := range []int{0, len(r.Steps) / 2, len(r.Steps) - 1} {
			followSubjects(t, r, index, view.Charts(r, view.Options{Step: index}), map[string]bool{})
		}
	}
}

// followSubjects selects each subject of some markup, and then each one that its answer and details offer.
func followSubjects(t *testing.T, r *report.Report, index int, node g.Node, asked map[string]bool) {
	t.Helper()
	var markup strings.Builder
	if err := node.Render(&markup); err != nil {
		t.Fatal(err)
	}
	for _, match := range subjectAttribute.FindAllStringSubmatch(markup.String(), -1) {
		name := html.UnescapeString(match[1])
		if asked[name] {
			continue
		}
		asked[name] = true
		about, _ := subject.Parse(name)
		answer, err := explain.Why(r, index, about)
		if err != nil {
			t.Errorf("%q, step %d, %s: %v", r.Title, index, name, err)
			continue
		}
		followSubjects(t, r, index, g.Group{Why(answer, nil), view.Details(r, view.Options{Step: index, Selected: name})}, asked)
	}
}
