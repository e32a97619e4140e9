package setting

// Patch is a named change to Hadoop that a scenario can switch on or off.
type Patch struct {
	Name  string
	Scope Scope
	// Since is the oldest of the releases here that has the change. A proposal has none.
	Since Release
	Label string
	Help  string
}

// IsProposal reports whether no release has the change.
func (p *Patch) IsProposal() bool { return p.Since == "" }

// PartsReleases reports whether some of the releases have the change and some lack it.
func (p *Patch) PartsReleases() bool { return !p.IsProposal() && p.Since != Releases()[0] }

// The proposals, and the changes that every release here has.
var (
	ExactUsage = definePatch(Patch{
		Name: "YARN-3849", Scope: Capacity, Since: Hadoop310, Label: "Exact usage",
		Help: "The preemption policy reads each queue's usage exactly. Off, it rebuilds usage from a float32 fraction of the cluster.",
	})
	ParentExtras = definePatch(Patch{
		Name: "YARN-3885", Scope: Capacity, Since: Hadoop310, Label: "Parents' preemptable extra",
		Help: "A parent queue passes up how much of its extra can be preempted. Off, deep trees look untouchable from above.",
	})
	IntraQueueSwitch = definePatch(Patch{
		Name: "YARN-7813", Scope: Capacity, Since: Hadoop310, Label: "Per-queue intra-queue switch",
		Help: "A queue can turn off preemption among its own apps alone. Off, intra-queue-preemption.disable_preemption is ignored.",
	})
	FairPreemptionRewrite = definePatch(Patch{
		Name: "YARN-4752", Scope: Fair, Since: Hadoop310, Label: "Preemption for a starved app",
		Help: "Victims are chosen on one node to fit a starved app's request. Off, the older top-down preemption runs.",
	})
	ClusterAMShare = definePatch(Patch{
		Name: "cluster-am-share", Scope: Fair, Label: "Cluster-wide AM share",
		Help: "Adds clusterMaxAMShare, a cap on all application masters together, and lets each queue start its first one.",
	})
)

var patches []*Patch

// definePatch adds a switch to the table.
func definePatch(p Patch) *Patch {
	patches = append(patches, &p)
	return &p
}

// Patches lists every patch switch.
func Patches() []*Patch { return patches }
