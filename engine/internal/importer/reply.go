package importer

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
)

// keepReplies takes the ResourceManager's replies, whose offsets lack shift.
func (in *input) keepReplies(replies []*xmltree.Element, shift int) {
	in.replies, in.kind = replies, NodesReply
	for _, reply := range replies {
		reply.Walk(func(e *xmltree.Element) { e.Start += shift })
		if strings.EqualFold(reply.Name, "scheduler") {
			in.kind = SchedulerReply
		} else if strings.EqualFold(reply.Name, "apps") && in.kind == NodesReply {
			in.kind = AppsReply
		}
	}
}

// reply imports a reply of /ws/v1/cluster/scheduler.
func (j *job) reply(in *input) {
	i := slices.IndexFunc(in.replies, func(e *xmltree.Element) bool { return strings.EqualFold(e.Name, "scheduler") })
	info, c := child(in.replies[i], "schedulerInfo"), j.standing()
	j.clusterHeader(in.title())
	queues := 0
	in.replies[i].Walk(func(e *xmltree.Element) {
		if strings.EqualFold(e.Name, "queue") || strings.EqualFold(e.Name, "childQueues") && child(e, "queueName") != nil {
			queues++
		}
	})
	switch {
	case queues > limit.Queues:
		in.refuse(in.replies[i].Start, "this reply has more than the limit of %d queues", limit.Queues)
	case child(info, "rootQueue") != nil:
		j.fairReply(in, child(info, "rootQueue"), c)
	case child(info, "queues") != nil:
		j.capacityReply(in, info, c)
	default:
		in.refuse(in.replies[i].Start, "this reply has no queues; only the Capacity and Fair Schedulers are modelled")
	}
}
