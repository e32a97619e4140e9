package placement

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Older applies mappings as Hadoop did before YARN-10425. A target is a leaf's name with an optional parent, and only a
// few forms of variable are known. Its fields are the changes that it has. Hadoop: UserGroupMappingPlacementRule.
type Older struct {
	SecondaryGroups, GroupParents, NamedUserGroups bool
	FullPaths                                      bool
	// ChecksTargets passes over a target that neither exists nor can be created.
	ChecksTargets bool
}

// A Failure is why an older rule rejects an app, in plain words and in the ResourceManager's.
type Failure struct{ Cause, Diagnostic string }

func (f Failure) Error() string { return f.Cause }

// Place asks the first matching rule of each kind, by user or by app name, until one gives a queue. That queue counts if
// the app names none, or names the same one, or if the mappings override it.
func (o Older) Place(rules []Rule, tree Tree, app App, override bool) Result {
	asked := map[bool]bool{}
	for i, rule := range rules {
		kind := rule.subject == byAppName
		if asked[kind] || !o.applies(rule, app) {
			continue
		}
		asked[kind] = true
		parent, name, err := o.target(rule, tree, app)
		if err != nil {
			return Result{Rule: i, Rejected: true, Unusable: err}
		}
		mayPlace := app.Queue == Default || app.Queue == name || override
		if name != "" && mayPlace {
			return Result{Rule: i, Path: strings.TrimPrefix(parent+"."+name, "."), Parent: parent, Name: name}
		}
	}
	return Result{}
}

func (o Older) applies(r Rule, app App) bool {
	anyName := r.subject == byAppName && r.matches == application
	return anyName || r.applies(app, nil)
}

// target gives no name if the rule leaves the app where it is.
func (o Older) target(r Rule, tree Tree, app App) (parent, name string, err error) {
	parent, name = splitLast(r.target)
	if r.subject == anyApp && o.isGroup(parent) && name == user {
		return o.targetUnderGroup(parent, tree, app)
	}
	if above, _ := o.find(tree, parent); !o.FullPaths && !above.Managed {
		// The whole path is then taken for a name, which no queue has.
		parent, name = "", r.target
	}
	name, err = o.fill(name, r, tree, app)
	if err != nil || name == "" || r.subject == byAppName || !o.ChecksTargets {
		return parent, name, err
	}
	return checkedTarget(tree, parent, name)
}

// isGroup reports whether a target's parent is a variable that is known there.
func (o Older) isGroup(parent string) bool {
	return o.GroupParents && (parent == primaryGroup || (parent == secondaryGroup && o.SecondaryGroups))
}

// fill replaces a name that is a variable, if this kind of rule knows it.
func (o Older) fill(name string, r Rule, tree Tree, app App) (string, error) {
	ofUsers := r.subject == anyApp || r.subject == byUser
	switch {
	case name == application && r.matches == application:
		return app.Name, nil
	case name == user && (r.subject == anyApp || r.subject == byGroup):
		return app.User, nil
	case name == primaryGroup && (r.subject == anyApp || (ofUsers && o.NamedUserGroups)),
		name == secondaryGroup && ofUsers && o.SecondaryGroups:
		return groupOf(name, tree, app)
	}
	return name, nil
}

// groupOf is the user's first group, or else the first of the others that some queue is named after.
func groupOf(variable string, tree Tree, app App) (string, error) {
	switch {
	case len(app.Groups) == 0:
		return "", Failure{app.User + " is in no group", "No groups found for user " + app.User}
	case variable == primaryGroup:
		return app.Groups[0], nil
	}
	for _, group := range app.Groups[1:] {
		if _, exists := tree.Find(group); exists {
			return group, nil
		}
	}
	return "", nil
}

func (o Older) targetUnderGroup(variable string, tree Tree, app App) (parent, name string, err error) {
	group, err := groupOf(variable, tree, app)
	above, exists := tree.Find(group)
	if !exists {
		return "", "", err
	}
	path := above.Path + "." + app.User
	if queue, _ := tree.Find(path); !queue.Leaf && !above.Managed {
		return "", "", Failure{
			path + " is no leaf, and its parent creates none",
			"mapping contains invalid or non-leaf queue  and no managed parent is found: " + path,
		}
	}
	return above.Path, app.User, nil
}

// checkedTarget gives the parent's full path, or nothing if the queue neither exists nor can be created.
func checkedTarget(tree Tree, parent, name string) (parentPath, leaf string, err error) {
	if parent == "" && tree.Ambiguous(name) {
		return "", "", Failure{"several queues are named " + name, "mapping contains ambiguous leaf queue reference " + name}
	}
	above, _ := tree.Find(parent)
	if above.Managed {
		return above.Path, name, nil
	}
	path := name
	if parent != "" {
		path = above.Path + "." + name
	}
	queue, exists := tree.Find(path)
	if !exists {
		return "", "", nil
	}
	return strings.TrimSuffix(queue.Path, "."+queue.Name), name, nil
}

func (o Older) find(tree Tree, name string) (Queue, bool) {
	queue, exists := tree.Find(name)
	if !o.FullPaths && queue.Name != name {
		return Queue{}, false
	}
	return queue, exists
}

// Check says why Hadoop would refuse to start with this rule. A target must be a leaf, or be under a parent that
// creates leaves.
func (o Older) Check(r Rule, tree Tree) error {
	parent, name := splitLast(r.target)
	variables := []string{user, primaryGroup}
	if o.SecondaryGroups {
		variables = append(variables, secondaryGroup)
	}
	if r.subject == byAppName {
		variables = []string{application}
	}
	isFixed := !slices.Contains(variables, name)
	sought := r.target
	if !o.FullPaths {
		sought = name
	}
	queue, exists := o.find(tree, sought)
	above, _ := o.find(tree, parent)
	switch {
	case isFixed && exists && !queue.Leaf:
		return fmt.Errorf("%s is not a leaf", queue.Path)
	case isFixed && exists, above.Managed, o.isGroup(parent), !isFixed && parent == "":
		return nil
	case parent == "":
		return errors.New("no single queue is named " + name)
	case !o.FullPaths && strings.Contains(parent, "."):
		return fmt.Errorf("a parent must be given by its short name, not as %s", parent)
	}
	return fmt.Errorf("%s is not a parent with auto-create-child-queue.enabled", parent)
}
