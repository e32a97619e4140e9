package paste

import (
	"regexp"
	"strings"
)

// The labels of yarn queue -status, for either scheduler.
const (
	schedulerName   = "scheduler name"
	queueName       = "queue name"
	queuePath       = "queue path"
	state           = "state"
	capacity        = "capacity"
	currentCapacity = "current capacity"
	maximumCapacity = "maximum capacity"
	weight          = "weight"
	parallelApps    = "maximum parallel apps"
	defaultLabel    = "default node label expression"
	preemption      = "preemption"
	intraPreemption = "intra-queue preemption"
	minResource     = "minresource"
	maxResource     = "maxresource"
)

// The labels of yarn node -status and -list -showDetails.
const (
	nodeID         = "node-id"
	nodeState      = "node-state"
	memoryUsed     = "memory-used"
	memoryCapacity = "memory-capacity"
	cpuUsed        = "cpu-used"
	cpuCapacity    = "cpu-capacity"
	configured     = "configured resources"
	allocated      = "allocated resources"
	nodeLabels     = "node-labels"
)

// The labels of yarn application -status, and of the report in a Spark client's log.
const (
	appName     = "application-name"
	appUser     = "user"
	appQueue    = "queue"
	appPriority = "application priority"
	appLabel    = "am container node label expression"
)

// labels has the longer of two before one that it ends with. Those without a name only end the value before them.
var labels = []string{
	schedulerName, queueName, queuePath, currentCapacity, maximumCapacity, weight, parallelApps, defaultLabel, intraPreemption,
	"queue preemption", preemption, minResource, maxResource, nodeID, nodeState, memoryUsed, memoryCapacity, cpuUsed, cpuCapacity,
	configured, allocated, nodeLabels, appName, appUser, appQueue, appPriority, appLabel, state, capacity,
	"accessible node labels", "application-type", "node attributes", "resource utilization by node",
}

// labelled finds every "Label : value". It goes by the colons and not by lines, so that neither a log's prefix nor lost
// line breaks matter.
func (r *reader) labelled(text string) (statements []statement) {
	lowered := lower(text)
	var label string
	var labelAt, valueAt int
	finish := func(end int) {
		if label == "" {
			return
		}
		value, _, _ := strings.Cut(text[valueAt:end], "\n")
		name, at := label, labelAt
		statements = append(statements, statement{at, func() { r.set(name, value, at) }})
	}
	for colon := range len(text) {
		if text[colon] != ':' {
			continue
		}
		if next, at := labelBefore(lowered[valueAt:colon]); next != "" {
			finish(valueAt + at)
			label = next
			labelAt = valueAt + at
			valueAt = colon + 1
		}
	}
	finish(len(text))
	return statements
}

func labelBefore(text string) (label string, offset int) {
	text = strings.TrimRight(text, " \t")
	for _, label := range labels {
		before, ok := strings.CutSuffix(text, label)
		if ok && (before == "" || strings.ContainsAny(before[len(before)-1:], " \t\n\"'(")) {
			return label, len(before)
		}
	}
	return "", 0
}

func (r *reader) set(label, value string, offset int) {
	const longest = 200
	value = strings.TrimSpace(value[:min(len(value), longest)])
	isPhrase := label == appName || strings.HasPrefix(value, "<")
	if !isPhrase {
		value = firstWord(value)
	}
	switch {
	case label == appQueue && (value == "" || isPhrase):
		// This is the end of a diagnostic: "Max share of queue: <memory:1024, vCores:1>".
	case label == queueName:
		r.beginQueue(value, offset)
	case label == nodeID && isNodeID(value):
		r.beginNode(value, offset)
	case r.queue != nil:
		r.queue.fields[label] = value
		r.hasRead = r.hasRead || r.queue.isWhole()
	case r.node != nil:
		r.node.fields[label] = value
	case r.app != nil:
		r.app.fields[label] = value
		r.hasRead = r.hasRead || r.app.isWhole()
	}
}

// firstWord leaves out what a log or a list of strings puts after a value.
func firstWord(text string) string {
	end := strings.IndexAny(text, " \t\"')]")
	if end >= 0 {
		text = text[:end]
	}
	return strings.TrimRight(text, ",;")
}

// isWhole tells a queue's report from a mention of its name.
func (q *queueReport) isWhole() bool {
	_, hasCapacity := q.number(capacity)
	_, hasWeight := q.number(weight)
	return hasCapacity || hasWeight
}

// isWhole tells an app's report from a mention of its id.
func (a *appReport) isWhole() bool {
	return a.wait != nil || isAppState(a.fields[state])
}

var nodeIDPattern = regexp.MustCompile(`^[\w.\[\]:-]+:-?\d+$`)

func isNodeID(word string) bool { return nodeIDPattern.MatchString(word) }
