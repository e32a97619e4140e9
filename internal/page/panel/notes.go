package panel

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// notesKey is the scenario's key for the notes, which so travel wherever its text does.
const notesKey = "notes"

// note is a remark pinned to a step.
type note struct {
	step int
	text string
	// path leads to the note in the scenario.
	path []any
}

// notes are those of the text that ran, each at the step that its time falls in.
func (f *frame) notes() []note {
	return memo(f, "notes", func() []note {
		document := f.document()
		if f.ran != f.Text {
			document = scenario.Read(f.ran)
		}
		var all []note
		add := func(item scenario.Value, path ...any) {
			ms, _ := phrase.ParseMillis(item.Get("at").Text()) // The run has checked it. Left out, it is 0.
			all = append(all, note{int(ms / f.report.IntervalMs), item.Get("text").Text(), path})
		}
		list := document.Get(notesKey)
		if list.IsMap() {
			add(list, notesKey)
		}
		for i, item := range list.Items() {
			if item.IsMap() {
				add(item, notesKey, i)
			}
		}
		return all
	})
}

// notesHere are the notes of the step shown.
func (f *frame) notesHere() []note {
	return slices.DeleteFunc(slices.Clone(f.notes()), func(n note) bool { return n.step != f.index() })
}

func (f *frame) noteText() string {
	var texts []string
	for _, n := range f.notesHere() {
		texts = append(texts, strings.TrimSpace(n.text))
	}
	return strings.Join(texts, "\n")
}

// noteSteps lists the steps that have a note, in order.
func (f *frame) noteSteps() []int {
	var steps []int
	for _, n := range f.notes() {
		steps = append(steps, n.step)
	}
	slices.Sort(steps)
	return slices.Compact(steps)
}

// canPinNote is false for input that runs as it is, and so has nowhere to keep a note.
func (f *frame) canPinNote() bool { return f.reportIsCurrent() && f.outline().isScenario() }

// pinNote makes the form's text the one note of the step shown. With no text the step has none.
func pinNote(f *frame, e page.Event) (err error) {
	text := strings.TrimSpace(strings.ReplaceAll(e.Form["text"], "\r\n", "\n"))
	delete(f.Vars, "dialog")
	if text == f.noteText() {
		return nil
	}
	here := f.notesHere()
	if len(here) == 0 {
		return f.addNote(text)
	}
	if text == "" && len(here) == len(f.notes()) {
		f.Text, err = f.document().Remove(notesKey)
		return err
	}
	// From the last, so that the paths of the others hold.
	for i, n := range slices.Backward(here) {
		if i == 0 && text != "" {
			f.Text, err = f.document().Set(text, slices.Concat(n.path, []any{"text"})...)
		} else {
			f.Text, err = f.document().Remove(n.path...)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *frame) addNote(text string) (err error) {
	added := scenario.Map{{Key: "at", Value: phrase.ShortTime(f.current().TimeMs)}, {Key: "text", Value: text}}
	if only := f.document().Get(notesKey); only.IsMap() {
		// A list of one may be written without its brackets, and now needs them.
		first := scenario.Map{{Key: "at", Value: cmp.Or(only.Get("at").Text(), "0s")}, {Key: "text", Value: only.Get("text").Text()}}
		f.Text, err = f.document().Set(scenario.List{first, added}, notesKey)
		return err
	}
	f.Text, err = f.document().Append(added, notesKey)
	return err
}

// notedStepper has the step's note above it, where its coming and going does not move the charts.
func notedStepper(f *frame) g.Node {
	return g.Group{h.Div(h.Aria("live", "polite"), noteBar(f)), stepper(f)}
}

func noteBar(f *frame) g.Node {
	text := f.noteText()
	if text == "" {
		return nil
	}
	return h.Div(h.Class("step-note"), h.Role("note"),
		h.P(h.TabIndex("0"), h.Data("scrolls", ""), g.Text(text)),
		g.If(!f.embed, widget.Button("quiet small", "set", "dialog", "note", h.Aria("label", "Edit this note"), g.Text("Edit"))))
}

// notePins marks the steps with a note above the slider.
func notePins(f *frame) g.Node {
	last := len(f.report.Steps) - 1
	var pins g.Group
	for _, step := range f.noteSteps() {
		if step <= last && last > 0 {
			place := strconv.FormatFloat(100*float64(step)/float64(last), 'f', 2, 64) + "%"
			pins = append(pins, g.El("circle", g.Attr("cx", place), g.Attr("cy", "50%"), g.Attr("r", "3")))
		}
	}
	return g.If(pins != nil, h.SVG(h.Class("note-pins"), h.Aria("hidden", "true"), pins))
}

func noteDialog(f *frame) g.Node {
	if !f.canPinNote() {
		return h.P(g.Text("Mend the scenario first: a note is kept in its text."))
	}
	text := f.noteText()
	return h.Form(h.Class("stack"), widget.Action("note.pin", "", ""),
		h.Label(h.For("note-text"), g.Text("What to notice at "+phrase.Time(f.current().TimeMs)+
			". The note is kept in the scenario, so a link carries it.")),
		h.Textarea(h.ID("note-text"), h.Name("text"), h.Rows("4"), h.AutoFocus(), g.Text("\n"+text)),
		h.Div(h.Class("row"),
			h.Button(h.Type("submit"), h.Class("primary"), g.Text("Pin the note")),
			g.If(text != "", widget.Button("quiet", "note.pin", "", "", g.Text("Remove it")))))
}
