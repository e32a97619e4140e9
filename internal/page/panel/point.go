package panel

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/internal/view/catalog"
)

// chartsVar holds the names of the charts that a page of a lesson puts first, with spaces between them.
const chartsVar = "charts"

// leadingCharts are those that prove the point: the lesson's choice, or else the scenario's.
func (f *frame) leadingCharts() []string {
	if names := f.Vars[chartsVar]; names != "" {
		return strings.Fields(names)
	}
	// Read once for each report, so that the charts keep their order while the text is broken.
	return memo(f, "leading charts", func() []string {
		charts := f.document().Get("charts")
		if !charts.IsList() {
			return strings.Fields(strings.ToLower(charts.Text()))
		}
		var names []string
		for _, item := range charts.Items() {
			names = append(names, strings.ToLower(item.Text()))
		}
		return names
	})
}

// welcome offers the next lesson of the course, beside the example that a first visit shows.
func welcome(f *frame) g.Node {
	examples := f.examples()
	if len(examples) == 0 || f.session.request.Controls.Example != examples[0].Name {
		return nil
	}
	lessons := f.lessons()
	next := slices.IndexFunc(lessons, func(e catalog.Entry) bool { return !f.hasDone(e.Name) })
	if next < 0 {
		return nil
	}
	question, offer := "New to YARN? ", "Start the first lesson"
	if next > 0 {
		question = "Your course: "
		offer = "Go on with lesson " + strconv.Itoa(next+1)
	}
	return h.Div(h.Class("welcome"), g.Text(question), h.A(h.Href("#lesson="+url.QueryEscape(lessons[next].Name)), g.Text(offer)))
}
