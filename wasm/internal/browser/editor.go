//go:build js && wasm

package browser

import (
	"syscall/js"

	dom "honnef.co/go/js/dom/v2"

	"github.com/yarnlab/yarnlab/internal/page"
)

// editor is a textarea, and the code editor that takes over from it once loaded.
type editor struct {
	area  *dom.HTMLTextAreaElement
	rich  js.Value
	asked bool
	// shown spares reading a large text back from the DOM on every reply.
	shown    string
	problems []page.Problem
	lines    map[string][]int
}

func newEditor(area *dom.BasicHTMLElement) *editor {
	return &editor{area: &dom.HTMLTextAreaElement{BasicHTMLElement: area}}
}

// upgrade loads the code editor, once. If that fails the textarea stays.
func (e *editor) upgrade(bridge js.Value) {
	if e.asked {
		return
	}
	e.asked = true
	attached := bridge.Call("attachEditor", e.area.Underlying())
	await(attached, func(rich js.Value, _ string) {
		e.rich = rich
		e.mark(e.problems)
	})
}

func (e *editor) show(text string) {
	if text == e.shown {
		return
	}
	e.shown = text
	if e.rich.Truthy() {
		e.rich.Call("setText", text)
	} else {
		e.area.SetValue(text)
	}
}

func (e *editor) mark(problems []page.Problem) {
	e.problems = problems
	if e.rich.Truthy() {
		e.rich.Call("setProblems", toJS(append([]page.Problem{}, problems...)))
	}
}

// light marks the lines that define a subject.
func (e *editor) light(subject string) {
	if e.rich.Truthy() {
		e.rich.Call("highlight", toJS(append([]int{}, e.lines[subject]...)))
	}
}

func (e *editor) reveal(line, column int) {
	if e.rich.Truthy() {
		e.rich.Call("reveal", line, column)
		return
	}
	start, end := page.Span(e.area.Value(), line, column)
	// A textarea scrolls to its caret when it takes the focus, but not to a selection.
	e.area.Blur()
	e.area.Call("setSelectionRange", start, start)
	e.area.Focus()
	e.area.Call("setSelectionRange", start, end)
}

func (e *editor) destroy() {
	if e.rich.Truthy() {
		e.rich.Call("destroy")
	}
}
