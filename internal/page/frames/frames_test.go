package frames

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/headless"
)

var repository = os.DirFS("../../..")

var embed = page.Options{Embed: true, PageURL: pageURL}

func record(t *testing.T, start page.Start) *Recording {
	t.Helper()
	data, err := Record(repository, start)
	if err != nil {
		t.Fatal(err)
	}
	r, err := Read(data)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// regionsOf does what the script does.
func regionsOf(r *Recording, f *Frame) map[string]string {
	regions := map[string]string{}
	for i, name := range r.Regions {
		var markup strings.Builder
		for run := range slices.Chunk(r.Markup[f.Markup[i]], 2) {
			markup.WriteString(strings.Join(r.Pieces[run[0]:run[0]+run[1]], ""))
		}
		regions[name] = markup.String()
	}
	return regions
}

// follow makes the moves of the named actions.
func follow(t *testing.T, r *Recording, actions ...string) *Frame {
	t.Helper()
	f := r.Frames[0]
	for _, action := range actions {
		next := f.Moves[slices.Index(r.Events, action+"  ")]
		if next == NeedsEngine {
			t.Fatalf("%s needs the engine at step %d", action, f.Step)
		}
		f = r.Frames[next]
	}
	return f
}

func TestFramesShowWhatThePageWould(t *testing.T) {
	for name, start := range map[string]page.Start{
		"an embed":     {Options: embed, Example: "eight-apps"},
		"a comparison": {Options: embed, Example: "parent-extras", Compare: "YARN-3885"},
		"the page":     {Example: "lone-user"},
	} {
		t.Run(name, func(t *testing.T) {
			r := record(t, start)
			d := headless.New(repository, start.Options)
			d.State.Start(start)
			d.Settle()
			random := rand.New(rand.NewPCG(1, 2))
			f := r.Frames[0]
			for range 200 {
				i := random.IntN(len(r.Events))
				if f.Moves[i] == NeedsEngine {
					continue
				}
				e := strings.SplitN(r.Events[i], " ", 3)
				d.Do(e[0], e[1], e[2])
				f = r.Frames[f.Moves[i]]
				at := d.State.Position()
				if at.Step != f.Step || at.Playing != f.Playing {
					t.Fatalf("after %q the page is at %+v, and the frames at step %d", r.Events[i], at, f.Step)
				}
				// The page keeps the steps that it has gone past the end, and a frame only those up to its own.
				d.State.Resume(at, d.State.Result)
				d.Settle()
				if diff := cmp.Diff(d.Regions, regionsOf(r, f)); diff != "" {
					t.Fatalf("after %q: %s", r.Events[i], diff)
				}
			}
		})
	}
}

func TestTheEngineGoesOnFromAFrame(t *testing.T) {
	r := record(t, page.Start{Options: embed, Example: "eight-apps"})
	f := follow(t, r, "back", "back", "why.finding", "back", "play")
	at := r.Scenes[f.Scene]
	at.Step = f.Step
	at.Playing = f.Playing

	d := headless.New(nil, embed)
	d.State.Start(page.Start{Text: r.Text, Resume: &at, Recorded: r.Results[f.Result]})
	d.Settle()
	if diff := cmp.Diff(regionsOf(r, f), d.Regions); diff != "" {
		t.Error(diff)
	}
}

func TestASnapshotPlaysPastItsEnd(t *testing.T) {
	r := record(t, page.Start{Options: embed, Example: "preempt-evenly"})
	if f := follow(t, r, "play", "tick", "tick"); f.Step != 2 || !f.Playing {
		t.Errorf("two ticks lead to %+v", f)
	}
}

func TestALongRunIsSampledAndSaysSo(t *testing.T) {
	r := record(t, page.Start{Options: embed, Example: "working-day"})
	if f := follow(t, r, "forward", "back"); f.Step != 430 {
		t.Errorf("there and back leads to step %d", f.Step)
	}
	last := follow(t, r, "why.finding", "end")
	if stepper := regionsOf(r, last)["stepper"]; last.Step != 1440 || !strings.Contains(stepper, "of 1,441 steps") {
		t.Errorf("step %d has %s", last.Step, stepper)
	}
}

func TestWhatCannotBeRecordedIsRefused(t *testing.T) {
	for cause, start := range map[string]page.Start{
		"qdta":   {Options: embed, Text: "yarnlab: 1\nqdta: 1\nallocations: <allocations/>"},
		"nosuch": {Options: embed, Example: "borrowing", Compare: "nosuch=1", Step: []byte("1")},
		"editor": {Options: page.Options{Embed: true, Panes: []string{"editor"}}, Example: "borrowing"},
	} {
		if _, err := Record(repository, start); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want a word of %s", err, cause)
		}
	}
}
