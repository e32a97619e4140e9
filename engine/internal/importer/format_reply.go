package importer

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
)

// One text may hold several replies. It goes by the most telling: /scheduler, then /apps, then /nodes.

func isSchedulerReply(in *input) bool { return in.reply("scheduler") != nil }
func isAppsReply(in *input) bool      { return in.reply("apps") != nil }
func isNodesReply(in *input) bool     { return len(in.parsed().replies) > 0 }

// reply finds the input's first reply with a name, or nil.
func (in *input) reply(name string) *xmltree.Element {
	return child(&xmltree.Element{Children: in.parsed().replies}, name)
}

func collectReplies(j *job, in *input) { j.replies = append(j.replies, in) }

// writeReply imports a reply of /ws/v1/cluster/scheduler.
func writeReply(j *job, in *input) {
	reply := in.reply("scheduler")
	info := child(reply, "schedulerInfo")
	cluster := j.readSnapshot()
	j.clusterHeader(in.title())
	switch {
	case countQueues(reply) > limit.Queues:
		in.refuse(reply.Start, "this reply has more than the limit of %d queues", limit.Queues)
	case child(info, "rootQueue") != nil:
		j.fairReply(in, child(info, "rootQueue"), cluster)
	case child(info, "queues") != nil:
		j.capacityReply(in, info, cluster)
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
