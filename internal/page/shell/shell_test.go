package shell

import (
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/internal/page"
)

func TestRegionsAreMarkupAndTheScenarioIsText(t *testing.T) {
	markup := HTML(Page(Content{Regions: map[string]string{"charts": "<svg></svg>"}, Text: "title: </textarea>"}))
	for _, part := range []string{`<div data-region="charts"><svg></svg></div>`, "\ntitle: &lt;/textarea&gt;</textarea>"} {
		if !strings.Contains(markup, part) {
			t.Errorf("%q is missing from:\n%s", part, markup)
		}
	}
}

func TestAnEmbedLeavesLandmarksToItsHost(t *testing.T) {
	markup := HTML(Embed())
	for _, tag := range []string{"<main", "<header", "<h1"} {
		if strings.Contains(markup, tag) {
			t.Errorf("an embed has %s>", tag)
		}
	}
}

func TestANoticeFadesOnlyIfThereIsNothingToActOn(t *testing.T) {
	for class, notice := range map[string]page.Notice{
		"notice is-passing": {Text: "Link copied."},
		"notice is-error":   {Text: "That did not open.", Error: true},
		"notice":            {Text: "Copy it from here:", Detail: "v1=abc"},
	} {
		if markup := HTML(Notice(&notice)); !strings.Contains(markup, `class="`+class+`"`) {
			t.Errorf("want the class %q, got %s", class, markup)
		}
	}
}
