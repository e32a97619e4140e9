package page

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/internal/page/link"
)

// rig is a state with a clock to turn and a worker to play by hand.
type rig struct {
	*State
	t     *testing.T
	clock time.Time
}

func newRig(t *testing.T, storage Storage) *rig {
	t.Helper()
	r := &rig{t: t, clock: time.UnixMilli(1_700_000_000_000)}
	r.State = New(Options{}, storage, func() time.Time { return r.clock })
	r.Open(link.View{Text: "a"}, "example=first")
	r.ran(1)
	return r
}

func (r *rig) request() Request {
	r.t.Helper()
	request, ok := r.Next()
	if !ok {
		r.t.Fatal("no request is due")
	}
	return request
}

// ran answers the request that is due with a run of so many steps.
func (r *rig) ran(steps int, events ...int) Request {
	r.t.Helper()
	request := r.request()
	r.Receive(Reply{Answer: true, Result: &Result{OK: true, Title: "T", Steps: steps, Events: events}})
	return request
}

func (r *rig) do(actions ...string) {
	for _, action := range actions {
		r.Update(Event{Action: action})
	}
}

func (r *rig) typeText(text string) { r.Update(Event{Action: "text", Value: text, Typed: true}) }

func edited(text string) Reply { return Reply{Answer: true, View: &Delta{Text: &text}} }

func want[T any](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if diff := cmp.Diff(wanted, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestOnlyTheLatestTextIsSent(t *testing.T) {
	r := newRig(t, nil)
	r.typeText("ab")
	r.request()
	r.typeText("abc")
	r.typeText("abcd")
	if _, ok := r.Next(); ok {
		t.Fatal("a second request went out before the first was answered")
	}
	r.Receive(Reply{Answer: true})
	want(t, "text", *r.ran(1).View.Text, "abcd")
	r.do("forward")
	want(t, "text sent again for a step", r.ran(2).View.Text, nil)
	want(t, "busy", r.Busy(), false)
}

func TestActionsBuildOnEachOther(t *testing.T) {
	r := newRig(t, nil)
	for _, value := range []string{"1", "12", "123"} {
		r.Update(Event{Action: "matrix.cell", Arg: "2 1", Value: value, Typed: true})
		r.Next()
	}
	r.do("undo")
	r.Receive(edited("one"))
	want(t, "the value that waited", r.request().Event.Value, "123")
	r.Receive(edited("two"))
	want(t, "text after undoing the burst", r.Text, "a")
	r.do("redo")
	want(t, "text after redo", r.Text, "two")
}

func TestAnEditIsDrawnAgainOnlyIfTheControlsChange(t *testing.T) {
	r := newRig(t, nil)
	typeInCell := func(outcome string) {
		r.Update(Event{Action: "matrix.cell", Arg: "2 1", Typed: true})
		r.request()
		r.Receive(edited(outcome))
	}
	typeInCell("one")
	want(t, "undo offered after the first edit", r.ran(1).Controls.CanUndo, true)
	typeInCell("two")
	want(t, "busy after the second", r.Busy(), false)
}

func TestTypingOvertakesAnAction(t *testing.T) {
	r := newRig(t, nil)
	r.do("patch")
	r.request()
	r.typeText("typed")
	r.Receive(edited("patched"))
	want(t, "text", r.Text, "typed")
	want(t, "text sent", *r.request().View.Text, "typed")
}

func TestAnActionNeverLandsOnAnotherDocument(t *testing.T) {
	r := newRig(t, nil)
	r.do("patch")
	r.request()
	r.Navigate(link.Encode(link.View{Text: "other"}), "")
	r.Receive(edited("patched"))
	want(t, "text", r.Text, "other")
}

func TestUndoFollowsPausesInTyping(t *testing.T) {
	r := newRig(t, nil)
	r.typeText("ab")
	r.typeText("abc")
	r.clock = r.clock.Add(2 * time.Second)
	r.typeText("abcd")
	for _, text := range []string{"abc", "a", "a"} {
		r.do("undo")
		want(t, "text", r.Text, text)
	}
	r.typeText("x")
	r.do("redo")
	want(t, "text after redo on a new branch", r.Text, "x")
}

func TestUndoIsBoundedInBytes(t *testing.T) {
	var h history
	large := strings.Repeat("x", historyBytes/4)
	for range 20 {
		h.record(large, "", time.Time{})
	}
	want(t, "texts kept", len(h.past), 5)
}

func TestSteppingPastTheEndAndReset(t *testing.T) {
	r := newRig(t, nil)
	r.do("back", "forward", "forward")
	request := r.ran(3)
	want(t, "step", request.View.Step, 2)
	want(t, "horizon", request.Horizon, Horizon{Steps: 3})
	r.do("reset")
	want(t, "horizon after reset", r.ran(1).Horizon, Horizon{})
}

func TestPlayRunsOnUntilSettledThenStartsOver(t *testing.T) {
	r := newRig(t, nil)
	r.do("play")
	want(t, "settle", r.ran(3).Horizon.Settle, true)
	want(t, "playing", r.Playing, true)
	r.do("tick", "tick", "tick")
	want(t, "step", r.Step, 2)
	want(t, "playing at the end", r.Playing, false)
	r.do("play")
	want(t, "step on playing again", r.Step, 0)
}

func TestAPlayThatWaitsForItsStepsStaysWithItsDocument(t *testing.T) {
	r := newRig(t, nil)
	r.do("play")
	r.Open(link.View{Text: "other"}, "")
	r.ran(3)
	want(t, "playing", r.Playing, false)
}

func TestEvents(t *testing.T) {
	r := newRig(t, nil)
	r.do("next-event")
	r.ran(10, 0, 4, 7)
	want(t, "first event, past the end", r.Step, 4)
	for _, move := range []struct {
		action string
		step   int
	}{{"next-event", 7}, {"next-event", 9}, {"previous-event", 7}, {"previous-event", 4}, {"previous-event", 0}} {
		r.do(move.action)
		want(t, move.action, r.Step, move.step)
	}
}

func TestAShorterRunKeepsThePlace(t *testing.T) {
	r := newRig(t, nil)
	r.typeText("until: 60s")
	r.ran(61)
	r.Update(Event{Action: "step", Value: "40"})
	r.typeText("until: 6s")
	r.ran(7)
	r.typeText("until: 65s")
	want(t, "step", r.ran(66).View.Step, 40)
}

func TestACrashHoldsTheTextBack(t *testing.T) {
	r := newRig(t, nil)
	r.typeText("fatal")
	r.request()
	r.WorkerReplaced("It panicked.")
	request := r.request()
	want(t, "text, halted, last good", []any{*request.View.Text, request.Halted, request.LastGood}, []any{"fatal", true, "a"})
	want(t, "notice", r.Notice.Text, "It panicked. The engine was restarted, and your text is kept.")

	r.WorkerReplaced("Again.")
	want(t, "last good after a second crash", r.request().LastGood, "")
	r.WorkerReplaced("And again.")
	want(t, "busy after a third", r.Busy(), false)

	r.typeText("mended")
	want(t, "halted after an edit", r.request().Halted, false)
	want(t, "notice after an edit", r.Notice, nil)
}

func TestABystanderRepeatsItsAction(t *testing.T) {
	r := newRig(t, nil)
	r.do("patch")
	r.request()
	r.WorkerReplaced("")
	request := r.request()
	want(t, "action, text, halted", []any{request.Event.Action, *request.View.Text, request.Halted}, []any{"patch", "a", false})
	want(t, "notice", r.Notice, nil)
}

func TestACutOffLinkKeepsTheDocument(t *testing.T) {
	r := newRig(t, nil)
	fragment := link.Encode(link.View{Text: "shared", Step: 4})
	r.Navigate(fragment[:len(fragment)-3], "")
	want(t, "text", r.Text, "a")
	want(t, "says so", strings.Contains(r.Notice.Text, "cut off"), true)
	r.Navigate("#"+fragment, "")
	want(t, "text", r.Text, "shared")
	want(t, "horizon", r.request().Horizon.Steps, 5)
}

func TestAnEmbedsStepWaitsForASlowRun(t *testing.T) {
	r := newRig(t, nil)
	r.Start(Start{Text: "slow", Step: []byte(`"15s"`)})
	want(t, "first event", r.request().Event, nil)
	r.Receive(Reply{Answer: true, Running: &Progress{}, Working: true})
	_, sent := r.Next()
	want(t, "sent during the run", sent, false)
	r.Receive(Reply{Result: &Result{OK: true, Steps: 9}})
	want(t, "event after it", r.request().Event, &Event{Action: "embed.step", Value: "15s"})
}

func TestKeys(t *testing.T) {
	for name, tc := range map[string]struct {
		key    Key
		action string
	}{
		"space plays":                    {Key{Name: " "}, "play"},
		"space presses a button":         {Key{Name: " ", Focus: OnButton}, ""},
		"arrows step from a button":      {Key{Name: "arrowright", Focus: OnButton}, "forward"},
		"arrows move a slider":           {Key{Name: "arrowright", Focus: OnSlider}, ""},
		"letters are typed into a cell":  {Key{Name: "n", Focus: InSource}, ""},
		"undo works in a cell":           {Key{Name: "z", Command: true, Focus: InSource}, "undo"},
		"shift makes it redo":            {Key{Name: "z", Command: true, Shift: true}, "redo"},
		"a search box has its own undo":  {Key{Name: "z", Command: true, Focus: InText}, ""},
		"the browser keeps its own keys": {Key{Name: "n", Command: true}, ""},
	} {
		e, _ := tc.key.Event()
		want(t, name, e.Action, tc.action)
	}
}

func TestSpanCountsAsATextareaDoes(t *testing.T) {
	const text = "a😀\nb😀cd\n"
	for _, tc := range [][4]int{{1, 1, 0, 3}, {2, 3, 7, 9}, {2, 99, 9, 9}, {9, 1, 10, 10}} {
		start, end := Span(text, tc[0], tc[1])
		want(t, "line, column, start, end", [4]int{tc[0], tc[1], start, end}, tc)
	}
}
