package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// These edits reshape the tree of a capacity-scheduler.xml or an allocation file. Siblings' percentages are kept to
// 100, and what names a queue follows it.

// AddQueue gives a queue one more child. In the Capacity Scheduler that gets an equal part of its parent. The first
// child of a leaf takes over its apps, and the settings that only a leaf can have.
func (d *Document) AddQueue(parent, name string) (string, error) {
	path := parent + "." + name
	if err := d.checkPlace(path, true); err != nil {
		return "", err
	}
	e := &edits{Document: d}
	if file, err := d.allocationFile(); err == nil {
		e.setText(string(Allocations), file.WithQueue(parent, name))
	} else {
		e.listChild(path)
		e.giveShare(path, "")
	}
	if d.TakesApps(parent) {
		e.handDown(parent, path)
		e.redirect(d, func(old string) string { return replaced(old, parent, path) })
	}
	return e.result()
}

// MoveQueue gives a queue another path, and so another name, another parent or both.
func (d *Document) MoveQueue(path, to string) (string, error) {
	if path == to {
		return d.text, nil
	}
	if err := d.checkBelowRoot(path); err != nil {
		return "", err
	}
	if isWithin(to, path) {
		return "", fmt.Errorf("%s cannot go inside itself", path)
	}
	if err := d.checkPlace(to, ShortName(to) != ShortName(path)); err != nil {
		return "", err
	}
	e := &edits{Document: d}
	rename := func(old string) string {
		if isWithin(old, path) {
			return to + old[len(path):]
		}
		return old
	}
	if d.source == Allocations {
		e.moveFairQueue(path, to)
		e.renameKeys(rename)
	} else {
		e.moveCapacityQueue(path, to, rename)
	}
	e.redirect(d, rename)
	e.renameExpectations(rename)
	return e.result()
}

// RemoveQueue removes a queue, the queues below it and their settings. A parent that becomes a leaf takes over their
// apps; otherwise the apps stay as they are.
func (d *Document) RemoveQueue(path string) (string, error) {
	if err := d.checkBelowRoot(path); err != nil {
		return "", err
	}
	e := &edits{Document: d}
	parent := ParentPath(path)
	if file, err := d.allocationFile(); err == nil {
		e.setText(string(Allocations), file.WithoutQueue(path))
	} else {
		if parent == "root" && len(d.siblingsOf(path)) == 0 {
			return "", errors.New("the root needs at least one queue under it")
		}
		e.returnShare(path)
		e.relistChild(path, "")
	}
	e.renameKeys(func(old string) string {
		if isWithin(old, path) {
			return ""
		}
		return old
	})
	if e.TakesApps(parent) {
		e.redirect(d, func(old string) string {
			if isWithin(old, path) {
				return parent
			}
			return old
		})
	}
	return e.result()
}

// TakesApps reports whether a queue is a leaf: it has no children, and is not marked as a parent of those to come.
func (d *Document) TakesApps(path string) bool {
	hasChild := slices.ContainsFunc(d.Queues(), func(q Queue) bool { return q.Path == path && !q.IsLeaf() })
	if path == "root" || hasChild {
		return false
	}
	file, err := d.allocationFile()
	if err != nil {
		return !d.isOn(setting.AutoCreateLeaves, path) && !d.isOn(setting.FlexibleCreation, path)
	}
	for _, e := range file.Declarations(path) {
		if kind, _ := e.Attr("type"); kind == "parent" {
			return false
		}
	}
	return true
}

func (d *Document) isOn(p *setting.Property, path string) bool {
	return strings.EqualFold(d.written(p, path).Value, "true")
}

func isWithin(path, top string) bool { return path == top || strings.HasPrefix(path, top+".") }

func replaced(path, old, with string) string {
	if path == old {
		return with
	}
	return path
}

func (d *Document) checkDeclared(path string) error {
	if d.source != Allocations && d.source != CapacityScheduler {
		return errors.New("the scenario has no queue file")
	}
	if _, err := d.queueFile(d.source); err != nil {
		return err
	}
	if !slices.Contains(d.QueuePaths(), path) {
		return fmt.Errorf("the file has no queue %s", phrase.Quote(path))
	}
	return nil
}

func (d *Document) checkBelowRoot(path string) error {
	if path == "root" {
		return errors.New("the root stays as it is")
	}
	return d.checkDeclared(path)
}

// checkPlace says why no queue can be put at a path. A name that the file already uses is not judged.
func (d *Document) checkPlace(path string, nameIsNew bool) error {
	name := ShortName(path)
	isOdd := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '-' && c != '_' }
	switch {
	case nameIsNew && (name == "" || strings.ContainsFunc(name, isOdd)):
		return fmt.Errorf("a queue's name takes letters, digits, - and _, and so cannot be %s", phrase.Quote(name))
	case nameIsNew && strings.EqualFold(name, "root"):
		return errors.New("only the top queue can be named root")
	case len(name) > limit.Name:
		return fmt.Errorf("the name is longer than the limit of %d characters", limit.Name)
	case strings.Count(path, ".") > limit.QueueDepth:
		return fmt.Errorf("queues nest at most %d deep", limit.QueueDepth)
	case slices.Contains(d.QueuePaths(), path):
		return fmt.Errorf("there is already a queue %s", path)
	}
	return d.checkDeclared(ParentPath(path))
}

func (e *edits) moveFairQueue(path, to string) {
	file, err := e.allocationFile()
	text := ""
	switch {
	case err != nil:
	case ParentPath(path) == ParentPath(to):
		text = file.WithQueueName(path, ShortName(to))
	default:
		text, err = file.WithQueueMoved(path, ParentPath(to), ShortName(to))
	}
	e.take(e.text, err)
	e.setText(string(Allocations), text)
}

func (e *edits) moveCapacityQueue(path, to string, rename func(string) string) {
	if ParentPath(path) == ParentPath(to) {
		e.relistChild(path, ShortName(to))
		e.renameKeys(rename)
		return
	}
	e.returnShare(path)
	e.relistChild(path, "")
	e.renameKeys(rename)
	e.listChild(to)
	for _, label := range e.partitionsOf(to) {
		e.giveShare(to, label)
	}
}

// listChild adds a queue to its parent's list, spaced as that is.
func (e *edits) listChild(path string) {
	key := setting.Queues.Name(ParentPath(path))
	list := e.Property(key).Value
	switch {
	case strings.Contains(list, ", "):
		list += ", "
	case list != "":
		list += ","
	}
	e.take(e.SetProperty(key, list+ShortName(path)))
}

// relistChild gives a queue another name in its parent's list, or with "" takes it off.
func (e *edits) relistChild(path, name string) {
	key := setting.Queues.Name(ParentPath(path))
	var names []string
	for written := range strings.SplitSeq(e.Property(key).Value, ",") {
		switch {
		case strings.TrimSpace(written) != ShortName(path):
			names = append(names, written)
		case name != "":
			names = append(names, strings.Replace(written, ShortName(path), name, 1))
		}
	}
	if list := strings.TrimSpace(strings.Join(names, ",")); len(setting.Split(list)) > 0 {
		e.take(e.SetProperty(key, list))
		return
	}
	e.take(e.RemoveProperty(key))
}

// handDown moves to a leaf's first child what Hadoop would refuse or ignore on a parent.
func (e *edits) handDown(parent, child string) {
	if e.source == CapacityScheduler {
		moved := map[string]string{}
		for _, p := range setting.All() {
			if p.ForLeaves() && p.Scope != setting.Fair || p == setting.OrderingPolicy {
				moved[p.Name(parent)] = p.Name(child)
			}
		}
		e.rewriteProperties(func(key, value string) (string, string) {
			if newKey, moves := moved[key]; moves {
				return newKey, value
			}
			return key, value
		})
		for _, label := range e.partitionsOf(parent)[1:] {
			e.giveShare(child, label)
		}
		return
	}
	for _, p := range []*setting.Property{setting.FairMaxAMShare, setting.FairSchedulingPolicy} {
		s := e.written(p, parent)
		if s.Origin != report.Written {
			continue
		}
		e.take(e.SetQueueElement(child, p.Key, s.Value))
		// A drf leaf needs a drf parent.
		if !strings.EqualFold(s.Value, "drf") {
			e.take(e.RemoveQueueElement(parent, p.Key))
		}
	}
}
