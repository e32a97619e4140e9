package panel_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/headless"
)

func pin(d *headless.Driver, step, text string) {
	d.Do("step", "", step)
	d.Send(page.Event{Action: "note.pin", Form: map[string]string{"text": text}})
}

func TestANoteShowsAtItsStepAndTravelsInTheLink(t *testing.T) {
	d := headless.Open(repository, oneFairQueue)
	pin(d, "1", "Look: <b>{here}</b>, # 007\r\nand there")
	d.Do("share.link", "")

	reader := headless.New(repository, page.Options{})
	reader.Do("import", "", d.Effects.Copy)
	mustHold(t, reader.Regions["stepper"], "Look: &lt;b&gt;{here}&lt;/b&gt;, # 007\nand there")
	reader.Do("back", "")
	if note := reader.Regions["stepper"]; strings.Contains(note, "Look") {
		t.Errorf("the step before shows %s", note)
	}
}

func TestRemovingEveryNoteGivesBackTheText(t *testing.T) {
	d := headless.Open(repository, oneFairQueue)
	pin(d, "2", "second")
	pin(d, "0", "first")
	pin(d, "2", "1.10")
	mustHold(t, d.Regions["stepper"], ">1.10<")
	pin(d, "2", "")
	pin(d, "0", " ")
	if d.State.Text != oneFairQueue {
		t.Errorf("got:\n%s", d.State.Text)
	}
}

func TestNotesAsTheyAreTyped(t *testing.T) {
	for _, notes := range []string{
		"notes: {at: 1s, text: typed}", "Notes:\n  - At: 1500ms\n    Text: >\n      typed\n",
		"notes: [{at: 1s, text: typed}, {at: 1s, text: twice}]",
	} {
		d := headless.Open(repository, oneFairQueue+notes)
		d.Do("forward", "")
		mustHold(t, d.Regions["stepper"], ">typed")
		pin(d, "2", "added")
		mustHold(t, d.Regions["stepper"], ">added<")
		pin(d, "1", "changed")
		mustHold(t, d.Regions["stepper"], ">changed<")
	}
}

func TestAFaultyNoteIsRefused(t *testing.T) {
	for notes, want := range map[string]string{
		"notes: [look]":                "a time and a text",
		"notes: [{at: 1s}]":            "no text",
		"notes: [{at: soon, text: a}]": "soon",
	} {
		if _, err := engine.Parse(oneFairQueue + notes); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", notes, err, want)
		}
	}
}

func TestAnAnonymousLinkHoldsNoNote(t *testing.T) {
	texts, err := engine.Anonymise(oneFairQueue + "notes: [{at: 1s, text: ask Alice}]")
	if err != nil || strings.Contains(texts[0], "Alice") {
		t.Errorf("got %q, %v", texts, err)
	}
}

func TestAClickerStopsAtEachNote(t *testing.T) {
	d := headless.Open(repository, strings.Replace(oneFairQueue, "until: 2s", "until: 9s", 1)+
		"notes: [{at: 7s, text: b}, {at: 3s, text: a}]")
	var steps []int
	for _, action := range strings.Fields("next next next back back back") {
		d.Do("present."+action, "")
		steps = append(steps, d.State.Step)
	}
	if want := []int{3, 7, 9, 7, 3, 0}; !slices.Equal(steps, want) {
		t.Errorf("got steps %v, want %v", steps, want)
	}
}
