package verdict

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
)

// addDiagnostics gives each app of a generic step the ResourceManager's diagnostic that its decisions carry, whole and
// in its two parts. Hadoop rewrites the parts at different times, so a judge may be able to answer for only one.
func addDiagnostics(generic any, step *report.Step) {
	object, _ := generic.(map[string]any)
	apps := byName(object["apps"])
	for _, d := range step.Decisions {
		app, listed := apps[d.App].(map[string]any)
		if !listed || d.Diagnostic() == "" {
			continue
		}
		summary, details, _ := strings.Cut(d.Diagnostic(), " Details : ")
		app["diagnostic"] = map[string]any{"text": d.Diagnostic(), "summary": summary, "details": details}
	}
}
