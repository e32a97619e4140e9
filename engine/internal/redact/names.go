package redact

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// aliases gives each name of one kind another, which the texts do not have.
type aliases struct {
	of    map[string]string
	taken map[string]bool
	next  int
}

func (a *aliases) replace(name, prefix string) string {
	for a.of[name] == "" {
		a.next++
		if alias := prefix + strconv.Itoa(a.next); !a.taken[alias] {
			a.of[name] = alias
		}
	}
	return a.of[name]
}

var defaultName = regexp.MustCompile(`^(app|node)\d+$`)

// replaceCounted serves apps and nodes, where an entry with a count of 3 has the members NAME-1 to NAME-3.
func (a *aliases) replaceCounted(name, prefix string) string {
	if name == "" || defaultName.MatchString(name) {
		return name
	}
	entry, isMember := strings.CutSuffix(strings.TrimRight(name, "0123456789"), "-")
	if isMember && a.of[name] == "" && a.of[entry] != "" {
		return a.of[entry] + name[len(entry):]
	}
	return a.replace(name, prefix)
}

// names replaces names alike wherever they stand. Users and groups are one kind, since either may name a queue.
type names struct {
	people, apps, hosts aliases
	// keep is set for a matrix or a mock, whose names are made up and stand in strings that are copied whole.
	keep bool
	// queuesFollowApps says that a mapping names queues after apps.
	queuesFollowApps bool
}

func newNames(texts []string) *names {
	n := &names{}
	taken := map[string]bool{}
	for _, text := range texts {
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
			taken[word] = true
		}
		n.queuesFollowApps = n.queuesFollowApps || strings.Contains(text, "%application") || strings.Contains(text, `"applicationName"`)
	}
	for _, kind := range []*aliases{&n.people, &n.apps, &n.hosts} {
		*kind = aliases{of: map[string]string{}, taken: taken}
	}
	return n
}

// isPattern reports whether a name stands for many, as * and %user do.
func isPattern(name string) bool { return name == "" || name == "*" || name[0] == '%' }

func (n *names) user(name string) string {
	// These name nobody, and a rule that makes a queue of them would act otherwise on another name.
	isCommon := name == "user" || name == "root" || name == "default"
	if n.keep || isPattern(name) || isCommon {
		return name
	}
	return n.people.replace(name, "user")
}

func (n *names) group(name string) string {
	if n.keep || isPattern(name) {
		return name
	}
	return n.people.replace(name, "group")
}

func (n *names) app(name string) string {
	if n.keep || isPattern(name) {
		return name
	}
	return n.apps.replaceCounted(name, "job")
}

func (n *names) host(name string) string {
	if n.keep {
		return name
	}
	return n.hosts.replaceCounted(name, "host")
}

// queue replaces the parts of a path that are people's names.
func (n *names) queue(path string) string {
	parts := strings.Split(path, ".")
	parent := ""
	for i, part := range parts {
		parts[i] = n.queueIn(parent, part)
		parent = part
	}
	return strings.Join(parts, ".")
}

// queueIn replaces the name of a queue that is a known user's or group's, or that lies in a queue called users.
func (n *names) queueIn(parent, name string) string {
	// Hadoop names a queue after a user with the dots spelt out.
	person := strings.ReplaceAll(name, "_dot_", ".")
	isTemplate := name == "leaf-queue-template" || name == "auto-queue-creation-v2"
	switch {
	case n.keep, name == "root", name == "default", isTemplate:
		return name
	case n.people.of[person] != "", parent == "users":
		return n.user(person)
	case n.queuesFollowApps && n.apps.of[name] != "":
		return n.app(name)
	}
	return name
}
