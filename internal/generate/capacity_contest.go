package generate

import "slices"

// addContest adds what most random timelines lack: an app that fills the cluster early, and later ones that are owed
// a part of it. They run for at least so many seconds, which it returns.
func (t *timeline) addContest() (seconds int) {
	if len(t.leaves) == 0 {
		return 0
	}
	first := Pick(t.Source, t.leaves...)
	others := slices.DeleteFunc(slices.Clone(t.leaves), func(leaf string) bool { return leaf == first })
	if len(others) == 0 {
		others = t.leaves
	}
	t.Apps = append(t.Apps, t.contestant("hog", first, 0, 100))
	arrival := t.Between(4, 15)
	for _, name := range []string{"late", "later"}[:t.Between(1, 2)] {
		t.Apps = append(t.Apps, t.contestant(name, Pick(t.Source, others...), arrival, t.Between(8, 40)))
		arrival += t.Between(0, 6)
	}
	return 3 * (arrival/3 + t.Between(3, 7))
}

func (t *timeline) contestant(name, leaf string, submit, tasks int) App {
	app := App{Name: name, Queue: leaf, User: Pick(t.Source, "alice", "bob", "carol"), Submit: Seconds(submit)}
	app.AM = new(t.chooseRequest(2, 0))
	task := t.chooseRequest(Pick(t.Source, 2, 3, 4), 0)
	task.Count = tasks
	if t.Chance(20) {
		task.Duration = Seconds(t.Between(8, 25))
	}
	app.Tasks = []Request{task}
	t.paceApp(&app)
	return app
}
