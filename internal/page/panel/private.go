package panel

import (
	"fmt"
	"io"
	"maps"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/internal/page/link"
)

// shareAnonymous is the variable of the Share menu's switch.
const shareAnonymous = "share.anonymous"

func (f *frame) sharesAnonymously() bool { return f.Vars[shareAnonymous] == "true" }

// withoutSecrets is the view as any link or embed may hold it.
func (f *frame) withoutSecrets() link.View {
	v := f.Lasting().Rewritten(engine.WithoutSecrets)
	v.Step = f.index()
	delete(v.Vars, shareAnonymous)
	return v
}

// shared is the view that the Share menu gives out.
func (f *frame) shared() (link.View, error) {
	v := f.withoutSecrets()
	if !f.sharesAnonymously() {
		return v, nil
	}
	texts, err := engine.Anonymise(v.Text, v.Baseline)
	if err != nil {
		return link.View{}, fmt.Errorf("mend the scenario first, as it cannot be anonymised: %w", err)
	}
	// The selection, and the choices inside a panel, may name an app or a user.
	maps.DeleteFunc(v.Vars, func(name, _ string) bool { return name != "tab" && name != "source" })
	return link.View{Text: texts[0], Baseline: texts[1], Step: v.Step, Vars: v.Vars}, nil
}

// anonymousExport is the one export while the switch is on. The others show the run as it is, with its names.
var anonymousExport = export{
	name: "yaml", label: "Scenario", suffix: "anonymised.yaml", mediaType: "application/yaml",
	write: func(w io.Writer, f *frame) error {
		v, err := f.shared()
		if err != nil {
			return err
		}
		_, err = io.WriteString(w, v.Text)
		return err
	},
}

// leftOut tells what a shared view lacks, as a sentence to follow another.
func (f *frame) leftOut(shared link.View) string {
	switch {
	case f.sharesAnonymously():
		return " Users, apps and hosts have other names in it."
	case strings.Count(shared.Text, engine.Redacted) > strings.Count(f.Text, engine.Redacted):
		return " Its passwords and keys are left out."
	}
	return ""
}

func anonymousSwitch(f *frame) g.Node {
	const id = "share-anonymous"
	return h.Div(h.Class("menu-group"), h.Label(h.Class("menu-switch"), h.For(id),
		h.Span(g.Text("Anonymise"), h.Small(g.Text("Rename users, apps and hosts"))),
		toggle(id, f.sharesAnonymously(), "set", shareAnonymous)))
}
