package knob

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// fairQueue finds the path of a queue of the Fair Scheduler. Setting an element declares its queue, so a wrong guess
// would add one, and change the others' shares.
func fairQueue(document *scenario.Document, name string) (string, error) {
	if name == "root" {
		return name, nil
	}
	belowRoot, isFullPath := strings.CutPrefix(name, "root.")
	path := "root." + belowRoot
	declared := document.QueuePaths()
	words := strings.FieldsFunc(document.Text(), func(c rune) bool {
		return unicode.IsSpace(c) || strings.ContainsRune(`"',:[]{}<>`, c)
	})
	if slices.Contains(declared, path) || slices.Contains(words, path) {
		return path, nil
	}
	switch matches := scenario.MatchQueues(declared, belowRoot); {
	case len(matches) == 1 && !isFullPath:
		return matches[0], nil
	case len(matches) > 0:
		return "", notThere(path, matches)
	case slices.Contains(words, scenario.ShortName(path)), belowRoot == "default":
		return path, nil // The placement rules may make it, for an app's queue, user or group.
	}
	return "", fmt.Errorf("the scenario has no queue %s", path)
}

// inCapacityQueue gives a queue's property, named without "root.", the path of the one queue whose own ends that way.
// Where there is none, the run warns of the key.
func (k Knob) inCapacityQueue(document *scenario.Document) (Knob, error) {
	p, args := setting.Find(k.Key)
	if p == nil || !strings.Contains(p.Key, "<queue>") {
		return k, nil
	}
	path := args[0]
	declared := document.QueuePaths()
	if slices.Contains(declared, path) {
		return k, nil
	}
	switch matches := scenario.MatchQueues(declared, strings.TrimPrefix(path, "root.")); len(matches) {
	case 0:
		return k, nil
	case 1:
		args[0] = matches[0]
		return Knob{Key: p.Name(args...)}, nil
	default:
		return k, notThere(path, matches)
	}
}

func notThere(path string, matches []string) error {
	return fmt.Errorf("the scenario has no queue %s; it has %s", path, phrase.List(matches))
}
