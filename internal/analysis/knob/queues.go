package knob

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/scenario/edit"
	"github.com/yarnlab/yarnlab/engine/scenario/matrix"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// fairQueue finds the path of a queue of the Fair Scheduler. Setting an element declares its queue, so a wrong guess
// would add one, and change the others' shares.
func fairQueue(text, name string) (string, error) {
	if name == "root" {
		return name, nil
	}
	short, isPath := strings.CutPrefix(name, "root.")
	path, declared := "root."+short, edit.Queues(text)
	words := strings.FieldsFunc(text, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(`"',:[]{}<>`, c) })
	if slices.Contains(declared, path) || slices.Contains(words, path) {
		return path, nil
	}
	alike := endingIn(declared, short)
	switch {
	case len(alike) == 1 && !isPath:
		return alike[0], nil
	case len(alike) > 0:
		return "", notThere(path, alike)
	case slices.Contains(words, short[strings.LastIndex(short, ".")+1:]), short == "default":
		return path, nil // The placement rules may make it, for an app's queue, user or group.
	}
	return "", fmt.Errorf("the scenario has no queue %s", path)
}

// inCapacityQueue gives a queue's property, named without "root.", the path of the one queue whose own ends that way.
// Where there is none, the run warns of the key.
func (k Knob) inCapacityQueue(text, source string) (Knob, error) {
	p, args := setting.Find(k.Key)
	if p == nil || !strings.Contains(p.Key, "<queue>") {
		return k, nil
	}
	declared := capacityQueues(text, source)
	if slices.Contains(declared, args[0]) {
		return k, nil
	}
	switch alike := endingIn(declared, strings.TrimPrefix(args[0], "root.")); len(alike) {
	case 0:
		return k, nil
	case 1:
		args[0] = alike[0]
		return Knob{Key: p.Name(args...)}, nil
	default:
		return k, notThere(args[0], alike)
	}
}

func endingIn(paths []string, short string) []string {
	return slices.DeleteFunc(paths, func(path string) bool { return !strings.HasSuffix(path, "."+short) })
}

func notThere(path string, alike []string) error {
	return fmt.Errorf("the scenario has no queue %s; it has %s", path, phrase.List(alike))
}

// capacityQueues lists the paths of a scenario's queues. It passes over faults, which the run reports.
func capacityQueues(text, source string) []string {
	switch source {
	case "qdata":
		return matrixQueues(text)
	case "mock":
		return mockQueues(text)
	}
	written, err := edit.Properties(text)
	if err != nil {
		return nil
	}
	paths := []string{"root"}
	for i := 0; i < len(paths) && len(paths) <= 10_000 && len(paths[i]) <= 1000; i++ {
		names, _ := written(setting.CapacityPrefix + paths[i] + ".queues")
		for _, name := range setting.Split(names) {
			paths = append(paths, paths[i]+"."+name)
		}
	}
	return paths
}

func matrixQueues(text string) (paths []string) {
	qdata, _ := edit.Get(text, "qdata")
	if m, _ := matrix.Parse(qdata); m != nil {
		for _, q := range m.Queues {
			paths = append(paths, q.Path)
		}
	}
	return paths
}

// mockQueues reads entries such as "--a1(...);", which have a dash for each level.
func mockQueues(text string) (paths []string) {
	queues, _ := edit.Get(text, "mock", "queues")
	var above []string
	for entry := range strings.SplitSeq(queues, ";") {
		marked, _, ok := strings.Cut(strings.TrimSpace(entry), "(")
		name := strings.TrimLeft(marked, "-")
		if depth := len(marked) - len(name); ok && depth <= min(len(above), 50) && len(name) <= 1000 && len(paths) <= 10_000 {
			above = append(above[:depth], strings.TrimSpace(name))
			paths = append(paths, strings.Join(above, "."))
		}
	}
	return paths
}
