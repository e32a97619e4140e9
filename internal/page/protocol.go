package page

import (
	"strings"

	"github.com/yarnlab/yarnlab/internal/page/link"
)

// Event is one thing that the user did.
type Event struct {
	Action string
	Arg    string            `json:",omitempty"`
	Value  string            `json:",omitempty"`
	Form   map[string]string `json:",omitempty"`
	Files  []File            `json:",omitempty"`
	// Typed marks one of a stream of values from a single control. Only the
	// latest that waits is handled, and a burst of them is one step to undo.
	Typed bool `json:",omitempty"`
	// Address is the fragment that asked for an example or a lesson, which may also name a place in it.
	Address string `json:",omitempty"`
	// InBar says that the browser's address bar already shows that fragment.
	InBar bool `json:",omitempty"`
}

// IsSlipAfter reports whether e, as the second click of a double click, does what the first did not ask for:
// it meets the button that took the first one's place, or removes a second thing.
func (e Event) IsSlipAfter(first Event) bool {
	removes := strings.HasSuffix(e.Action, ".remove") || strings.HasSuffix(e.Action, ".delete")
	return removes || e.Action != first.Action || e.Arg != first.Arg || e.Value != first.Value
}

// File is a file opened, dropped or downloaded.
type File struct {
	Name string
	Type string `json:",omitempty"`
	Text string
	// Encoding is set for a file in UTF-16.
	Encoding string `json:",omitempty"`
}

// Options are fixed for the life of a playground.
type Options struct {
	// Embed asks for the form that sits in another page, which keeps no drafts.
	Embed bool `json:",omitempty"`
	// Panes are the parts that an embed shows; none means the usual ones.
	Panes []string `json:",omitempty"`
	// PageURL is the address of the full playground, for links.
	PageURL string `json:",omitempty"`
	// HasServer says that the site answers under api/, as a static host does not.
	HasServer bool `json:",omitempty"`
}

// Horizon is how far the user has asked to see past the scenario's own end.
type Horizon struct {
	// Steps is the least number of steps to run.
	Steps int `json:",omitempty"`
	// Settle runs on until nothing more changes.
	Settle bool `json:",omitempty"`
}

// Controls is the part of the page's state that only decides how its controls look.
type Controls struct {
	Playing, CanUndo, CanRedo bool
	Speed                     float64
	Drafts                    []DraftLabel `json:",omitempty"`
	Draft, Example            string       `json:",omitempty"`
}

// Request asks the worker to bring one playground up to date.
type Request struct {
	Session int
	// Document changes when the view is of another document, rather than of an edit.
	Document int
	Options  Options
	View     Delta
	Horizon  Horizon
	Controls Controls
	// Event is an action for a panel to handle first.
	Event *Event `json:",omitempty"`
	// Halted forbids reading the text, which was cancelled or stopped a worker.
	// LastGood then stands in for it.
	Halted   bool   `json:",omitempty"`
	LastGood string `json:",omitempty"`
	// Resumed says that the page shows a recorded frame, which may hold the outcome of a search.
	Resumed bool `json:",omitempty"`
	// WholeReport asks for the report as JSON, in the region "report", and for no markup.
	WholeReport bool `json:",omitempty"`
	// Close ends the session.
	Close bool `json:",omitempty"`
}

// Reply answers a Request, or tells of work that went on after the answer.
type Reply struct {
	Session int
	Answer  bool `json:",omitempty"`
	// Regions holds the markup of each region that changed. It travels beside
	// the JSON, so that the page never has to decode it.
	Regions map[string]string `json:"-"`
	// Flags become data attributes of the playground's root.
	Flags map[string]string `json:",omitempty"`

	// View is the outcome of the request's action.
	View    *Delta   `json:",omitempty"`
	Effects Effects  `json:",omitzero"`
	Result  *Result  `json:",omitempty"`
	XML     *XMLPane `json:",omitempty"`
	// LessonMet names the lesson of the course whose challenge the text meets.
	LessonMet string `json:",omitempty"`

	// Running is set while the scenario itself runs; Working while anything does.
	Running *Progress `json:",omitempty"`
	Working bool      `json:",omitempty"`
}

// Effects are what an action asks of the page, beyond a change of view.
type Effects struct {
	Opened   *Opening `json:",omitempty"`
	Notice   *Notice  `json:",omitempty"`
	Copy     string   `json:",omitempty"`
	Download *File    `json:",omitempty"`
	Reveal   *Place   `json:",omitempty"`
}

// Opening says that the view is now of another document.
type Opening struct {
	// Address is a fragment that opens the document again. One that has none is kept as a draft.
	Address string
}

// Notice is a message to the user.
type Notice struct {
	Text  string
	Error bool `json:",omitempty"`
	// Detail is text to read or copy by hand.
	Detail string `json:",omitempty"`
	// Undo is an action that takes back what the notice tells of.
	Undo string `json:",omitempty"`
}

// Place is somewhere to put the focus: an element, and for an editor a position in it.
type Place struct {
	ID           string
	Line, Column int
}

// Progress counts steps. Total is 0 where the end is not known.
type Progress struct{ Done, Total int }

// Result sums up a finished run, or a refusal. Embeds hand it to their host page.
type Result struct {
	OK      bool   `json:"ok"`
	Title   string `json:"title"`
	Finding string `json:"finding"`
	// Steps and Events describe the last good run: its length, and the steps at which something happens.
	Steps    int       `json:"steps"`
	Events   []int     `json:"events"`
	Problems []Problem `json:"problems"`
}

// Failure is the result of a run that never came to one.
func Failure(cause string) Result {
	return Result{Events: []int{}, Problems: []Problem{{Message: cause, Severity: "error"}}}
}

// Problem is an error or a warning, in the shape that the editor's gutter takes.
type Problem struct {
	Line     int    `json:"line"`
	Column   int    `json:"column"`
	Message  string `json:"message"`
	Severity string `json:"severity"`
}

// XMLPane is the scheduler's file or yarn-site.xml, cut out of the scenario for an editor of its own.
type XMLPane struct {
	Text     string
	Problems []Problem
	// Lines holds the lines that define each queue, by its subject.
	Lines map[string][]int
}

// Delta is a view without the texts that the other side already has.
type Delta struct {
	Text, Baseline *string
	Step           int
	Selection      string
	Vars           map[string]string
}

// Diff returns the delta that turns one view into another.
func Diff(from, to link.View) Delta {
	d := Delta{Step: to.Step, Selection: to.Selection, Vars: to.Vars}
	if to.Text != from.Text {
		d.Text = &to.Text
	}
	if to.Baseline != from.Baseline {
		d.Baseline = &to.Baseline
	}
	return d
}

// Apply returns v after the delta, with a Vars of its own.
func (d Delta) Apply(v link.View) link.View {
	if d.Text != nil {
		v.Text = *d.Text
	}
	if d.Baseline != nil {
		v.Baseline = *d.Baseline
	}
	v.Step = d.Step
	v.Selection = d.Selection
	v.Vars = d.Vars
	return v.Clone()
}
