package view

import (
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"
)

// glossary is the one place where jargon is put in plain words. Its keys are in lower case.
var glossary = map[string]string{
	"accepted":               "Submitted, but its application master has not started yet.",
	"am":                     "Application master: an app's first container, which asks for all the others. Killing it restarts the app.",
	"am limit":               "The most that application masters may hold together, so that room is left for their tasks.",
	"baseline":               "The run that you pinned, drawn in grey on the same scale.",
	"container":              "A slice of one node's memory, vcores and any GPUs, in which one task runs.",
	"dead zone":              "A margin above the guarantee. A queue inside it is never preempted.",
	"fair share":             "The instantaneous share: the cluster divided by weight among the queues that have apps now.",
	"guaranteed":             "What the queue is promised. It may borrow beyond this while others leave room.",
	"ideal":                  "What the queue should hold now, given every queue's guarantee and demand.",
	"intra-queue preemption": "Preemption between the apps or users of a single queue.",
	"killed":                 "Containers that were stopped to make room. Their work is lost.",
	"killed so far":          "Containers that were stopped to make room, since 0 s. Their work is lost.",
	"leaf":                   "A queue with no children. Apps run only in leaves.",
	"live":                   "Containers that run now, the application master included.",
	"marked":                 "Containers that the app has been asked to give back, and still holds. One that it keeps too long is killed.",
	"maximum":                "The most that the queue may hold, however idle the cluster is.",
	"minimum":                "What the queue gets before weights divide the rest, if it has the demand.",
	"natural termination":    "The part of the excess that one round takes. The rest is left to tasks that end by themselves.",
	"partition":              "The nodes that carry one label. Each partition is shared out on its own.",
	"pending":                "What has been asked for and not yet received.",
	"preemptable":            "Preemptable extra: what is held above the guarantee, and may be taken back.",
	"preemption":             "Taking containers from one app so that another gets its share.",
	"proposal":               "A change that was proposed for Hadoop and is in no release.",
	"reserved":               "Room on a node that is held for a container that does not fit yet.",
	"starved":                "Below its minimum or its fair-share threshold. Preemption starts when that has lasted for the timeout.",
	"steady":                 "The steady share: the cluster divided by weight among all queues, busy or not. It decides nothing.",
	"to take":                "What the queue holds above its ideal, within this round's allowance, before the dead zone and natural termination apply.",
	"untouchable":            "Untouchable extra: what is held above the guarantee or share and cannot be taken, because preemption is disabled there or further down.",
	"used":                   "What its containers hold now.",
	"user limit":             "The most that one user may hold in a queue. It moves with the number of active users.",
	"vcores":                 "Virtual cores: YARN's unit of processor time.",
	"waiting":                "Containers that the app has asked for and not yet received.",
}

// Defines reports whether the glossary has the word, in the singular or the plural.
func Defines(word string) bool { return definition(word) != "" }

// Definition is what the glossary says of a word, or "".
func Definition(word string) string { return definition(word) }

func definition(word string) string {
	word = strings.ToLower(word)
	if text, ok := glossary[word]; ok {
		return text
	}
	return glossary[strings.TrimSuffix(word, "s")]
}

// Term is a word with its definition as a tooltip, which opens on hover, focus or touch. A word that
// the glossary lacks is plain text.
func Term(word string) g.Node { return termAs(word, g.Text(word)) }

func termAs(word string, label g.Node) g.Node {
	text := definition(word)
	if text == "" {
		return label
	}
	return h.Span(h.Class("yl-term"), h.TabIndex("0"), h.Data("tip", text), h.Aria("description", text), label)
}
