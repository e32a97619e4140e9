package generate

import (
	"cmp"
	"slices"
)

// addContest adds what most random timelines lack: an app that fills the cluster early, and later ones that are owed
// a part of it. It returns how many seconds they need.
func (t *timeline) addContest() (seconds int) {
	// A leaf with no guarantee takes no app.
	leaves := slices.DeleteFunc(slices.Clone(t.leaves), func(leaf string) bool { return t.partOf[leaf] < 0.03 })
	if len(leaves) == 0 {
		return 0
	}
	slices.SortStableFunc(leaves, func(a, b string) int { return cmp.Compare(t.partOf[a], t.partOf[b]) })
	largest := len(leaves) - 1
	t.Apps = append(t.Apps, t.contestant("hog", leaves[t.Between(0, max(largest-1, 0))], 0, 150))

	arrival := t.Between(5, 18)
	t.Apps = append(t.Apps, t.contestant("late", leaves[largest], arrival, t.Between(15, 60)))
	if t.Chance(50) {
		arrival += t.Between(0, 6)
		t.Apps = append(t.Apps, t.contestant("later", Pick(t.Source, leaves...), arrival, t.Between(8, 40)))
	}
	return 3 * (arrival/3 + t.Between(4, 7))
}

// hindrance is the chance, in percent, of a setting that tends to keep preemption from happening.
func (t *timeline) hindrance(percent int) int {
	if t.contested {
		return percent / 4
	}
	return percent
}

func (t *timeline) contestant(name, leaf string, submit, tasks int) App {
	app := App{Name: name, Queue: t.nameOf(leaf), User: Pick(t.Source, "alice", "bob", "carol"), Submit: Seconds(submit)}
	if t.mapsGroups {
		app.Groups = []string{"staff", "q1"}
	}
	app.AM = new(t.chooseRequest(2, 0))
	task := t.chooseRequest(Pick(t.Source, 2, 3, 4), 0)
	// Larger tasks fill the cluster in fewer heartbeats.
	task.Memory = max(task.Memory, t.nodeSize/8)
	task.Count = tasks
	if t.Chance(20) {
		task.Duration = Seconds(t.Between(8, 25))
	}
	app.Tasks = []Request{task}
	t.paceApp(&app)
	return app
}
