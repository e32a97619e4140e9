package importer

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
)

// One text may hold several replies. It goes by the most telling, which is the first of these in the table of formats.

func isSchedulerReply(in *input) bool { return in.reply("scheduler") != nil }
func isAppsReply(in *input) bool      { return in.reply("apps") != nil || in.reply("app") != nil }
func isNodesReply(in *input) bool     { return in.reply("nodes") != nil || in.reply("node") != nil }
func isMetricsReply(in *input) bool   { return in.reply("clusterMetrics") != nil }
func isInfoReply(in *input) bool      { return in.reply("clusterInfo") != nil }
func isLabelsReply(in *input) bool    { return len(in.parsed().replies) > 0 }

// isReplyName reports whether a reply of the ResourceManager has this name at its top.
func isReplyName(name string) bool {
	switch strings.ToLower(name) {
	case "scheduler", "apps", "app", "nodes", "node", "clustermetrics", "clusterinfo", "nodelabelsinfo", "nodelabelinfo":
		return true
	}
	return false
}

// repliesIn finds the replies in one value at the top of a JSON text. The value may also be a bare app or node, as jq
// prints them.
func repliesIn(top *xmltree.Element) (replies []*xmltree.Element) {
	bare := &xmltree.Element{Children: top.Children, Start: top.Start}
	switch {
	case strings.HasPrefix(text(top, "id"), "application_"):
		bare.Name = "app"
		return append(replies, bare)
	case child(top, "nodeHostName") != nil:
		bare.Name = "node"
		return append(replies, bare)
	}
	for _, e := range top.Children {
		// Other JSON has members of these two names as well.
		isLookalike := (e.Name == "app" || e.Name == "node") && child(e, "id") == nil
		if isReplyName(e.Name) && !isLookalike {
			replies = append(replies, e)
		}
	}
	return replies
}

// reply finds the input's first reply with a name, or nil.
func (in *input) reply(name string) *xmltree.Element {
	return child(&xmltree.Element{Children: in.parsed().replies}, name)
}

// listed gives the entries of a name in the input's replies, whether a reply is a list of them or a single one.
func (in *input) listed(name string) (entries []*xmltree.Element) {
	for _, reply := range in.parsed().replies {
		if strings.EqualFold(reply.Name, name) {
			entries = append(entries, reply)
		} else {
			entries = append(entries, children(reply, name)...)
		}
	}
	return entries
}

func collectReplies(j *job, in *input) { j.replies = append(j.replies, in) }

// lastReply finds the last reply with a name, and the input that has it. Both are nil if there is none.
func (j *job) lastReply(name string) (*input, *xmltree.Element) {
	for _, in := range slices.Backward(j.replies) {
		if reply := in.reply(name); reply != nil {
			return in, reply
		}
	}
	return nil, nil
}

// preferQueueFile settles which input has the queues where replies could give them too. A queue file is exact, so
// /scheduler beside one gives only the state. /conf seldom has queues, and comes last.
func (j *job) preferQueueFile(mains []*input) []*input {
	files := slices.DeleteFunc(slices.Clone(mains), func(in *input) bool { return in.kind == schedulerReply })
	isOther := func(in *input) bool { return in.role != hasQueues }
	if len(files) > 0 && !slices.ContainsFunc(files, isOther) {
		return files
	}
	if i := slices.IndexFunc(j.inputs, func(in *input) bool { return in.kind == confReply }); i >= 0 && len(mains) == 0 {
		return j.inputs[i : i+1]
	}
	return mains
}

// writeReply imports a reply of /ws/v1/cluster/scheduler.
func writeReply(j *job, in *input) {
	reply := in.reply("scheduler")
	info := child(reply, "schedulerInfo")
	j.clusterHeader(in.title())
	switch {
	case countQueues(reply) > limit.Queues:
		in.refuse(reply.Start, "this reply has more than the limit of %d queues", limit.Queues)
	case child(info, "rootQueue") != nil:
		j.fairReply(in, child(info, "rootQueue"), j.readSnapshot())
	case child(info, "queues") != nil:
		j.capacityReply(in, info, j.readSnapshot())
	default:
		in.refuse(reply.Start, "this reply has no queues; only the Capacity and Fair Schedulers are modelled")
	}
}

func countQueues(reply *xmltree.Element) (count int) {
	reply.Walk(func(e *xmltree.Element) {
		isOldFairQueue := strings.EqualFold(e.Name, "childQueues") && child(e, "queueName") != nil
		if isOldFairQueue || strings.EqualFold(e.Name, "queue") {
			count++
		}
	})
	return count
}
