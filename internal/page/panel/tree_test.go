package panel_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/headless"
)

func openBlank(kind string) *headless.Driver {
	d := headless.New(repository, page.Options{})
	d.Do("blank", "", kind)
	return d
}

func moveQueue(d *headless.Driver, path, parent, name string) {
	d.Send(page.Event{Action: "queue.move", Arg: path, Form: map[string]string{"parent": parent, "name": name}})
}

func TestEachBlankStartRunsWithNoProblem(t *testing.T) {
	for kind, tab := range map[string]string{"qdata": "matrix", "capacityScheduler": "queues", "allocations": "queues"} {
		d := openBlank(kind)
		if result := d.State.Result; !result.OK || len(result.Problems) > 0 || d.Flags["source"] != tab {
			t.Errorf("%s: got %+v under %s", kind, result, d.Flags["source"])
		}
	}
}

func TestADragCanBeTakenBack(t *testing.T) {
	const arg = capacity + "root.default.capacity"
	d := openBlank("capacityScheduler")
	d.Do("queue.add", "root")
	d.Do("queue.add", "root")
	text := d.State.Text
	was := inputFor(t, d, arg)["value"]
	for _, value := range []string{"70", "100", "3", was} {
		d.Do("setting", arg, value)
		if !d.State.Result.OK {
			t.Errorf("at %s: %v", value, d.State.Result.Problems)
		}
	}
	mustBe(t, d, text)
}

func TestAnyEditOfTheTreeLeavesAFileThatRunsAndCanBeUndone(t *testing.T) {
	for _, kind := range []string{"capacityScheduler", "allocations"} {
		d := openBlank(kind)
		text := d.State.Text
		random := rand.New(rand.NewPCG(3, 4))
		const edits = 60
		for i := range edits {
			paths := scenario.Read(d.State.Text).QueuePaths()
			other := paths[random.IntN(len(paths))]
			path := paths[random.IntN(len(paths))]
			want := ""
			switch choice := random.IntN(6); {
			case choice < 2 || len(paths) < 4:
				d.Do("queue.add", path)
				want = d.State.Vars["form.queue"]
			case choice == 2:
				d.Do("queue.remove", path)
			case choice == 3 && kind == "allocations":
				d.Do("setting", "weight@"+path, "2")
			case path != "root" && !strings.HasPrefix(other+".", path+"."):
				name := "q" + strconv.Itoa(i)
				moveQueue(d, path, other, name)
				want = other + "." + name
			}
			isThere := want == "" || slices.Contains(scenario.Read(d.State.Text).QueuePaths(), want)
			if !d.State.Result.OK || !isThere {
				t.Fatalf("edit %d should give %q: %v %v\n%s", i, want, d.State.Notice, d.State.Result.Problems, d.State.Text)
			}
		}
		for range edits {
			d.Do("undo", "")
		}
		mustBe(t, d, text)
	}
}

func TestABadNameChangesNothing(t *testing.T) {
	d := openExample("cluster-am-share")
	text := d.State.Text
	for name, want := range map[string]string{"etl": "already", "etl.x": "no dot", `a"b`: "letters", " ": "letters"} {
		moveQueue(d, "root.ads", "root", name)
		mustHold(t, d.State.Notice.Text, want)
		mustBe(t, d, text)
	}
}

func TestABrokenFileOpensInItsEditorAndStaysThere(t *testing.T) {
	d := headless.Open(repository, strings.Replace(oneFairQueue, "</weight>", "", 1))
	shown := d.Flags["source"]
	d.Do("xml", "", "<allocations/>")
	if shown != "xml" || d.Flags["source"] != "xml" {
		t.Errorf("the tab was %s, and is %s", shown, d.Flags["source"])
	}
}
