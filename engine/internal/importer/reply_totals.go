package importer

import (
	"cmp"
	"math"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// queueTotals is the state that a reply of /scheduler gives, as opposed to the configuration.
type queueTotals struct {
	leaves     []*leafTotals
	partitions []partitionSize
	// estimate is the default partition's size as percentages imply it, for replies that state none.
	estimate partitionSize
	// The smallest and the largest container, where the reply states them.
	smallest, largest resource.Amount
}

type leafTotals struct {
	usage
	path                          string
	at                            report.Position
	users                         []*usage
	containers, pendingContainers int64
	defaultPriority               int64
}

// usage is the totals of a leaf, or of one user in it.
type usage struct {
	user       string
	partitions []partitionUsage
	// active and waiting count the apps that the limits let through, and those that they hold back.
	active, waiting       int64
	countsApps, statesAMs bool
}

type partitionUsage struct {
	label string
	// used leaves out what is reserved, which a scenario cannot hold at 0 s.
	used, reserved, pending resource.Amount
	amUsed, amLimit         resource.Amount
	guaranteed              resource.Amount
}

func (j *job) readTotals() (totals queueTotals) {
	in, reply := j.lastReply("scheduler")
	info := child(reply, "schedulerInfo")
	if root := child(info, "rootQueue"); root != nil {
		totals.readFair(in, root)
	} else if info != nil {
		totals.readCapacity(in, info)
	}
	return totals
}

func (t *queueTotals) readFair(in *input, root *xmltree.Element) {
	if size := in.amount(root, "clusterResources"); size.Memory > 0 {
		t.partitions = []partitionSize{{size: size, at: in.at(root.Start)}}
	}
	t.largest = in.amount(root, "maxContainerAllocation")
	root.Walk(func(e *xmltree.Element) {
		path := text(e, "queueName")
		if path == "" || e == root || len(fairChildren(e)) > 0 {
			return
		}
		p := partitionUsage{
			used:     in.amount(e, "usedResources"),
			reserved: in.amount(e, "reservedResources"),
			amUsed:   in.amount(e, "amUsedResources"),
		}
		p.pending = in.amount(e, "demandResources").Sub(p.used).NonNegative()
		containers := in.whole(e, "allocatedContainers")
		waiting := min(in.whole(e, "pendingContainers"), limit.Amount)
		// The demand is cut to the queue's maximum. What waits beyond that is taken to be like what runs.
		isCut := in.amount(e, "demandResources").Memory == in.amount(e, "maxResources").Memory
		if isCut && containers > 0 {
			usual := p.used.Map(func(n int64) int64 { return min(divideUp(n, containers), limit.Amount) })
			usual.Memory = divideUp(usual.Memory, 1024) * 1024
			p.pending = p.pending.MaxEach(usual.Times(int(waiting)))
		}
		// An idle queue has no share, and shows the limit that it had when it was last busy.
		if in.amount(e, "fairResources").Memory > 0 {
			p.amLimit = in.amount(e, "amMaxResources")
		}
		t.leaves = append(t.leaves, &leafTotals{
			path: path, at: in.at(e.Start),
			containers:        containers,
			pendingContainers: waiting,
			usage: usage{
				partitions: []partitionUsage{p},
				active:     in.whole(e, "numActiveApps"),
				waiting:    in.whole(e, "numPendingApps"),
				countsApps: child(e, "numActiveApps") != nil,
				statesAMs:  child(e, "amUsedResources") != nil,
			},
		})
	})
}

func (t *queueTotals) readCapacity(in *input, root *xmltree.Element) {
	at := in.at(root.Start)
	t.largest = in.amount(root, "maximumAllocation")
	for _, p := range partitions(root) {
		if size := in.amount(p, "effectiveMaxResource"); size.Memory > 0 {
			t.partitions = append(t.partitions, partitionSize{partition(text(p, "partitionName")), size, at})
		}
		for _, kind := range children(p, "configuredMinResource", "resourceInformations", "resourceInformation") {
			if text(kind, "name") == "memory-mb" {
				t.smallest.Memory = in.whole(kind, "minimumAllocation")
			}
		}
	}
	t.addLeaves(in, root, "root")
	t.estimate = partitionSize{size: estimateSize(in, root), at: at}
}

func (t *queueTotals) addLeaves(in *input, e *xmltree.Element, path string) {
	below := children(e, "queues", "queue")
	if len(path) > limit.Name || len(t.leaves) > limit.Queues {
		return
	}
	for _, q := range below {
		t.addLeaves(in, q, path+"."+scenario.ShortName(text(q, "queueName")))
	}
	if len(below) == 0 && path != "root" {
		t.leaves = append(t.leaves, in.capacityLeaf(e, path))
	}
}

func (in *input) capacityLeaf(e *xmltree.Element, path string) *leafTotals {
	leaf := &leafTotals{
		usage: in.capacityUsage(e, "usedAMResource"),
		path:  path, at: in.at(e.Start),
		containers:        max(in.whole(e, "numContainers")-in.whole(e, "reservedContainers"), 0),
		pendingContainers: in.whole(e, "pendingContainers"),
		defaultPriority:   in.signed(e, "defaultPriority"),
	}
	for _, user := range children(e, "users", "user") {
		leaf.users = append(leaf.users, new(in.capacityUsage(user, "AMResourceUsed")))
	}
	guarantees := map[string]resource.Amount{}
	for _, p := range partitions(e) {
		guarantees[partition(text(p, "partitionName"))] = in.amount(p, "effectiveMinResource")
	}
	for i := range leaf.partitions {
		p := &leaf.partitions[i]
		p.guaranteed = guarantees[p.label]
		if p.label == "" && p.amLimit.Memory == 0 {
			p.amLimit = in.amount(e, "AMResourceLimit")
		}
	}
	return leaf
}

// capacityUsage reads a leaf or a user. Releases since 2.8 list each partition; earlier ones give one set of totals.
func (in *input) capacityUsage(e *xmltree.Element, amName string) usage {
	u := usage{
		user:       text(e, "username"),
		active:     in.whole(e, "numActiveApplications"),
		waiting:    in.whole(e, "numPendingApplications"),
		countsApps: child(e, "numActiveApplications") != nil,
		statesAMs:  child(e, amName) != nil,
	}
	whole := partitionUsage{used: cmp.Or(in.amount(e, "resourcesUsed"), in.amount(e, "usedResources")), amUsed: in.amount(e, amName)}
	for _, listed := range children(e, "resources", "resourceUsagesByPartition") {
		p := partitionUsage{label: partition(text(listed, "partitionName"))}
		if p.label == "" {
			p = whole
		}
		if child(listed, "used") != nil {
			p.used = in.amount(listed, "used")
		}
		if child(listed, "amUsed") != nil {
			p.amUsed = in.amount(listed, "amUsed")
			u.statesAMs = true
		}
		p.reserved = in.amount(listed, "reserved")
		p.used = p.used.Sub(p.reserved).NonNegative()
		p.pending = in.amount(listed, "pending")
		p.amLimit = in.amount(listed, "amLimit")
		u.partitions = append(u.partitions, p)
	}
	if len(u.partitions) == 0 {
		u.partitions = []partitionUsage{whole}
	}
	return u
}

// estimateSize works out the cluster's size from the queue that uses the most of it, or else from an AM limit.
func estimateSize(in *input, root *xmltree.Element) resource.Amount {
	var memory, byAMLimit float64
	var used resource.Amount
	root.Walk(func(e *xmltree.Element) {
		if !strings.EqualFold(e.Name, "queue") {
			return
		}
		held := cmp.Or(in.amount(e, "resourcesUsed"), in.amount(e, "usedResources"))
		if percent := in.number(e, "absoluteUsedCapacity"); percent > 0 && held.Memory > used.Memory {
			used = held
			memory = float64(held.Memory) * 100 / percent
		}
		if part := statedAMShare(in, e) * in.number(e, "absoluteMaxCapacity") / 100; part > 0 {
			// A limit is rounded up, so the least of these is the nearest.
			size := in.number(e, "AMResourceLimit", "memory") / part
			byAMLimit = min(cmp.Or(byAMLimit, size), size)
		}
	})
	gigabytes := math.Round(min(cmp.Or(memory, byAMLimit), 1e13) / 1024)
	return resource.Of(int64(gigabytes)*1024, max(int64(gigabytes), used.VCores))
}

// statedAMShare is a leaf's maximum-am-resource-percent, or 0 in the reply of a release that does not show it.
func statedAMShare(in *input, leaf *xmltree.Element) float64 {
	share := in.number(leaf, "configuredMaxAMResourceLimit")
	for _, p := range partitions(leaf) {
		if text(p, "partitionName") == "" {
			share = cmp.Or(share, in.number(p, "maxAMLimitPercentage")/100)
		}
	}
	return share
}
