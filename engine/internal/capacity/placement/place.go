package placement

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/scenario"
)

// A Tree finds queues by full path or by a short name that only one queue has.
type Tree interface {
	Find(name string) (Queue, bool)
	Ambiguous(name string) bool
}

// A Queue is what placement needs to know of one.
type Queue struct {
	Path, Name string
	Leaf       bool
	Managed    bool // creates leaves from its leaf-queue-template
	Flexible   bool // creates leaves and parents by auto-queue-creation-v2
}

// An App is a submission. Queue is Default when the submitter names none.
type App struct {
	Name, User, Queue string
	Groups            []string
}

// Default is the queue that a submission names when its submitter does not.
const Default = "default"

// A Result is the rules' verdict. With neither a Path nor Rejected, no rule applied.
type Result struct {
	Path string
	// Parent and Name are the path's two parts. A name may hold a dot, and a parent may be a short name or empty.
	Parent, Name string
	Rejected     bool
	Rule         int   // index of the deciding rule
	Unusable     error // why that rule's own target was passed over for its fallback
}

const (
	user           = "%user"
	primaryGroup   = "%primary_group"
	secondaryGroup = "%secondary_group"
	application    = "%application"
	specified      = "%specified"
	defaultQueue   = "%default"
)

// Longest first, so that no name is replaced inside another.
var variableNames = []string{secondaryGroup, primaryGroup, application, specified, defaultQueue, user}

func isVariable(part string) bool { return slices.Contains(variableNames, part) }

// Place applies the first rule that decides.
func Place(rules []Rule, tree Tree, app App) Result {
	result := firstVerdict(rules, tree, app)
	result.Parent, result.Name = splitLast(result.Path)
	return result
}

// splitLast cuts a path before its last part.
func splitLast(path string) (parent, name string) {
	dot := strings.LastIndex(path, ".")
	return path[:max(dot, 0)], path[dot+1:]
}

func firstVerdict(rules []Rule, tree Tree, app App) Result {
	values := valuesOf(app)
	for i, rule := range rules {
		if !rule.applies(app, values) {
			continue
		}
		result := Result{Rule: i}
		then := rule.action
		if then == place {
			target := expandPath(rule.target, values, tree, app)
			result.Path, result.Unusable = resolve(tree, target, rule.create)
			if result.Unusable == nil {
				return result
			}
			then = rule.fallback
		}
		switch then {
		case setDefault:
			values[defaultQueue] = expand(rule.target, values)
		case placeInDefault:
			path, err := resolve(tree, values[defaultQueue], false)
			result.Path = path
			result.Rejected = err != nil
			return result
		case reject:
			result.Rejected = true
			return result
		default:
			// The next rule has its turn.
		}
	}
	return Result{}
}

// valuesOf leaves a variable out when the app gives it no value; Hadoop then keeps its name as plain text.
func valuesOf(app App) map[string]string {
	values := map[string]string{user: queueName(app.User), application: app.Name, specified: app.Queue, defaultQueue: "root.default"}
	if app.Queue == Default {
		values[specified] = ""
	}
	if len(app.Groups) > 0 {
		values[primaryGroup] = queueName(app.Groups[0])
	}
	if len(app.Groups) == 1 {
		values[secondaryGroup] = ""
	}
	return values
}

// queueName turns a user's or group's name into one part of a path.
func queueName(name string) string { return strings.ReplaceAll(name, ".", "_dot_") }

func (r Rule) applies(app App, values map[string]string) bool {
	wanted := expand(r.matches, values)
	switch r.subject {
	case byUser:
		return wanted == app.User
	case byGroup:
		return slices.Contains(app.Groups, wanted)
	case byAppName:
		return wanted == app.Name
	default:
		return true
	}
}

func expand(text string, values map[string]string) string {
	for _, name := range variableNames {
		if value, set := values[name]; set {
			text = strings.ReplaceAll(text, name, value)
		}
	}
	return text
}

// expandPath replaces whole parts only. The secondary group is the first that already has a queue at that place.
func expandPath(target string, values map[string]string, tree Tree, app App) string {
	parts := strings.Split(target, ".")
	for i, part := range parts {
		if value, set := values[part]; set {
			parts[i] = value
		} else if part == secondaryGroup && len(app.Groups) > 1 {
			parts[i] = groupWithQueue(tree, parts[:i], app.Groups[1:])
		}
	}
	return strings.Join(parts, ".")
}

func groupWithQueue(tree Tree, parent, groups []string) string {
	for _, group := range groups {
		name := queueName(group)
		parts := append(slices.Clip(parent), name)
		if _, exists := tree.Find(strings.Join(parts, ".")); exists {
			return name
		}
	}
	return ""
}

// resolve gives the full path of the leaf that a target names, which exists or may be created.
func resolve(tree Tree, target string, create bool) (string, error) {
	if slices.Contains(strings.Split(target, "."), "") {
		return "", fmt.Errorf("%q is not a queue's path", target)
	}
	path, err := fullPath(tree, target)
	if err != nil {
		return "", err
	}
	queue, exists := tree.Find(path)
	switch {
	case exists && queue.Leaf:
		return path, nil
	case exists:
		return "", fmt.Errorf("%s is not a leaf", path)
	case !creatable(tree, path):
		return "", fmt.Errorf("%s does not exist, and its parent creates no queues", path)
	case !create:
		return "", fmt.Errorf("%s does not exist, and the rule may not create it", path)
	}
	return path, nil
}

// creatable reports whether a queue's parent, or else its grandparent, would create it.
func creatable(tree Tree, path string) bool {
	parentPath := scenario.ParentPath(path)
	if parent, exists := tree.Find(parentPath); exists {
		return parent.Managed || parent.Flexible
	}
	grandparent, _ := tree.Find(scenario.ParentPath(parentPath))
	return grandparent.Flexible
}

// fullPath replaces a path's first part, which may be a short name, with that queue's full path.
func fullPath(tree Tree, path string) (string, error) {
	first, _, _ := strings.Cut(path, ".")
	queue, exists := tree.Find(first)
	switch {
	case exists:
		return queue.Path + path[len(first):], nil
	case tree.Ambiguous(first):
		return "", errors.New("several queues are named " + first)
	default:
		return "", errors.New("no queue is named " + first)
	}
}
