package panel

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"
)

var shortcuts = []struct {
	keys []string
	does string
}{
	{[]string{"Space", "K"}, "Play or pause"},
	{[]string{"←", "→"}, "Step back or forward, past the end too"},
	{[]string{"P", "N"}, "Previous or next event"},
	{[]string{"Home", "End"}, "First or last step"},
	{[]string{"↑", "↓", "Enter"}, "Move along a column of the matrix"},
	{[]string{"Ctrl+Z", "Ctrl+Y"}, "Undo or redo an edit of the text, the matrix or a form (⌘ on a Mac)"},
	{[]string{"F"}, "Present: large type, with Page Down and Page Up for a clicker"},
	{[]string{"?"}, "This help"},
}

func helpDialog(f *frame) g.Node {
	var rows g.Group
	for _, s := range shortcuts {
		keys := g.Map(s.keys, func(key string) g.Node { return h.Kbd(g.Text(key)) })
		rows = append(rows, h.Dt(keys), h.Dd(g.Text(s.does)))
	}
	return h.Div(h.Class("stack"),
		h.P(g.Text("yarnlab makes the decisions of Hadoop's Capacity and Fair Schedulers in your browser. "+
			"Edit the scenario, step through time, and select any name or number to see how it came about. "+
			"Time is a model: fixed steps stand in for threads and heartbeats.")),
		h.Dl(h.Class("keys"), rows),
		g.If(!f.embed, h.P(g.Text("Edits are kept in this browser, under Examples, and go nowhere else. "),
			h.A(h.Href("docs/"), g.Text("Read the manual")), g.Text("."))),
		h.P(h.Class("hint"), g.Text("Apache Hadoop is a project of the Apache Software Foundation. "+
			"yarnlab is not, and is not endorsed by it.")))
}
