package panel

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/page"
)

// addQueue gives the queue a child, and opens that at its name.
func addQueue(f *frame, e page.Event) (err error) {
	name := freeQueueName(f.document().Queues())
	f.Text, err = f.document().AddQueue(e.Arg, name)
	path := e.Arg + "." + name
	f.Vars[formQueue] = path
	f.focus(elementID("name", path))
	return err
}

// freeQueueName is one that no queue has, since the Capacity Scheduler lets apps name a leaf without its path.
func freeQueueName(queues []scenario.Queue) string {
	for n := 1; ; n++ {
		name := "queue" + strconv.Itoa(n)
		if !slices.ContainsFunc(queues, func(q scenario.Queue) bool { return q.Name == name }) {
			return name
		}
	}
}

// moveQueue takes the form with a queue's name and parent.
func moveQueue(f *frame, e page.Event) (err error) {
	name := strings.TrimSpace(e.Form["name"])
	if strings.Contains(name, ".") {
		return errors.New("a queue's name has no dot; choose its parent beside it")
	}
	path := e.Form["parent"] + "." + name
	f.Text, err = f.document().MoveQueue(e.Arg, path)
	f.Vars[formQueue] = path
	f.Selection = ""
	f.focus(elementID("queue", path))
	return err
}

func removeQueue(f *frame, e page.Event) (err error) {
	f.Text, err = f.document().RemoveQueue(e.Arg)
	delete(f.Vars, formQueue)
	f.Selection = ""
	f.focus(elementID("queue", scenario.ParentPath(e.Arg)))
	f.say(e.Arg + " is removed, with its settings. Undo brings it back.")
	return err
}
