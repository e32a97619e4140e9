package config

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Origin says how a queue came to be.
type Origin uint8

// The origins of a queue.
const (
	Declared Origin = iota
	// FromLeafTemplate is a leaf created under a Managed parent.
	FromLeafTemplate
	// FromFlexibleTemplate is a queue created by auto-queue-creation-v2.
	FromFlexibleTemplate
)

// The values of a queue's state and of its ordering policy.
const (
	Running = "RUNNING"
	Stopped = "STOPPED"

	FIFO                = "fifo"
	Fair                = "fair"
	Utilization         = "utilization"
	PriorityUtilization = "priority-utilization"
)

// Queue is one queue's settings, with what it inherits filled in.
type Queue struct {
	Path, Name string
	Parent     *Queue
	Origin     Origin
	Leaf       bool
	// Shares holds the default partition's and one for each label that the queue has settings for.
	Shares []*Share
	// Labels are those that its apps may ask for; AnyLabel stands for all.
	Labels              []string
	LabelsSetting       *report.Setting
	DefaultLabel        string
	DefaultLabelSetting *report.Setting
	// State is as written, and empty if it is not.
	State           string
	StateSetting    *report.Setting
	Priority        int
	Ordering        string
	MaxAllocation   Allocation
	MaxParallelApps Int

	// Parents only.
	Children        []*Queue
	ChildrenSetting *report.Setting
	// A Managed parent creates leaves from its leaf-queue-template, and a Flexible one by auto-queue-creation-v2.
	Managed, Flexible bool
	// MaxChildren bounds creation. With WithinCapacity it also ends when the guarantee is given out.
	MaxChildren           Int
	MaxDepth              Int
	WithinCapacity        bool
	WithinCapacitySetting *report.Setting
	// Template holds the shares of a Managed parent's leaves.
	Template []*Share

	// Leaves only.
	SizeBasedWeight bool
	// OrderMayCycle says that an app which neither holds nor wants anything ties with every other.
	OrderMayCycle                   bool
	UserLimitFactor, MinUserPercent Float
	// UsersUnlimited says that the factor is -1, and that this lifts the limit.
	UsersUnlimited  bool
	MaxApps         Int
	DefaultPriority int

	config *Config
	// sources are the paths under which its settings are looked for, the strongest first.
	sources []string
	weights []userWeight
}

// Share returns the queue's settings for a label, or nil if it has none.
func (q *Queue) Share(label string) *Share { return shareOf(q.Shares, label) }

// UnsetCapacity is the setting that would give the queue a share of a label for which it has none.
func (q *Queue) UnsetCapacity(label string) *report.Setting {
	return q.Get(setting.LabelCapacity, label).Setting
}

// Get looks up one of the queue's properties, in its templates too if it was created from them.
func (q *Queue) Get(p *setting.Property, args ...string) conf.Value {
	var v conf.Value
	for _, source := range q.sources {
		v = q.config.conf.Get(p, append([]string{source}, args...)...)
		if v.IsSet() {
			break
		}
	}
	v.Queue = q.Path
	return v
}

// getOr is Get, or else the cluster-wide value.
func (q *Queue) getOr(p, general *setting.Property) conf.Value {
	if q.seesOnlyTemplate() {
		return q.Get(p).Or(q.config.conf.Unset(general))
	}
	return q.Get(p).Or(q.config.conf.Get(general))
}

// Own is Get for a property that names only the queue.
func (q *Queue) Own(p *setting.Property) conf.Value { return q.Get(p) }

// IsParent reports whether the queue, which may be nil, can have others under it.
func (q *Queue) IsParent() bool { return q != nil && !q.Leaf }

// readTree reads a declared queue and all those below it.
func (c *Config) readTree(parent *Queue, name string) *Queue {
	q := &Queue{Path: name, Name: name, Parent: parent, config: c}
	if parent != nil {
		q.Path = parent.Path + "." + name
	}
	q.sources = []string{q.Path}
	c.declared[q.Path] = q

	children := q.Get(setting.Queues)
	names := children.List()
	q.ChildrenSetting = children.Setting
	q.Managed = q.Get(setting.AutoCreateLeaves).Bool()
	q.Flexible = q.Get(setting.FlexibleCreation).Bool()
	q.Leaf = len(names) == 0 && !q.Managed && !q.Flexible
	if q.Leaf && parent == nil {
		c.refuse(children.Setting, "%s is not set, and the root needs at least one queue under it", children.Key)
	}
	q.read()
	q.checkAgainstMaximums()
	q.checkName()

	for _, name := range names {
		path := q.Path + "." + name
		switch {
		case c.declared[path] != nil:
			c.refuse(children.Setting, "%s is declared twice", path)
		case strings.Count(path, ".") > limit.QueueDepth:
			c.refuse(children.Setting, "%s has queues more than %d levels below the root, which is the limit", q.Path, limit.QueueDepth)
		case len(c.declared) == limit.Queues:
			c.refuse(children.Setting, "there are more than %d queues, which is the limit", limit.Queues)
			return q
		default:
			q.Children = append(q.Children, c.readTree(q, name))
		}
	}
	if len(q.Children) > 0 && c.LegacyMode {
		q.checkChildren()
	}
	if !q.Leaf {
		q.readCreation()
	}
	return q
}

// read reads what declared and created queues have alike.
func (q *Queue) read() {
	c := q.config
	q.readLabels()
	q.Shares = q.readShares(q.configuredLabels())
	if q.Origin == FromLeafTemplate && !c.Has.TemplateLabels.On {
		q.Shares = q.sharesLikeDefault()
	}
	q.readMaxAllocation()
	q.readState()
	q.readOrdering()
	q.readWeights()
	q.Priority = c.whole(q.Get(setting.QueuePriority)).N
	q.MaxParallelApps = c.whole(q.getOr(setting.QueueMaxParallelApps, setting.MaxParallelApps))
	if !q.Leaf {
		return
	}
	q.readUserLimits()
	q.MaxApps = c.whole(q.Get(setting.QueueMaximumApplications))
	q.DefaultPriority = c.whole(q.Get(setting.DefaultApplicationPriority)).N
	q.checkWeights()
	if !q.MayUse(q.DefaultLabel) {
		c.refuse(q.DefaultLabelSetting, "the default label of %s is %s, which is not among its accessible-node-labels", q.Path, q.DefaultLabel)
	}
}

func (q *Queue) readUserLimits() {
	c := q.config
	canLift := c.Has.UnlimitedUsers.On
	ofCreatedLeaf := "1"
	if canLift {
		ofCreatedLeaf = "-1"
	}
	q.UserLimitFactor = number(q.getOrCreated(setting.QueueUserLimitFactor, ofCreatedLeaf, setting.UserLimitFactor))
	q.UsersUnlimited = canLift && q.UserLimitFactor.N == -1

	percent := q.getOr(setting.QueueMinimumUserLimitPercent, setting.MinimumUserLimitPercent)
	q.MinUserPercent = number(percent)
	if !strings.Contains(percent.Value, ".") {
		return
	}
	if q.Origin == FromLeafTemplate && !c.has(setting.FractionalUserPercent) {
		c.warn(report.Unmodelled, percent.Setting, "%s is %s, not a whole number, so %s stops when it creates a leaf of %s; yarnlab goes on",
			percent.Key, percent.Value, c.scenario.Without(setting.FractionalUserPercent), q.Parent.Path)
		return
	}
	c.require(setting.FractionalUserPercent, percent.Setting, "the minimum-user-limit-percent of %s is %s, not a whole number", q.Path, percent.Value)
}

func (q *Queue) readState() {
	state := q.Get(setting.QueueState)
	q.StateSetting = state.Setting
	if !state.IsSet() {
		return
	}
	q.State = strings.ToUpper(state.Value)
	if q.State != Running && q.State != Stopped {
		q.config.refuse(state.Setting, "the state of %s must be RUNNING or STOPPED, not %q", q.Path, state.Value)
	}
	if q.State != Running {
		return
	}
	for above := q.Parent; above != nil; above = above.Parent {
		if above.State == Stopped {
			q.config.olderRelease(state.Setting, "takes the queue as stopped", "%s is RUNNING under %s, which is STOPPED", q.Path, above.Path)
			q.State = ""
			return
		}
	}
}

const leafPolicyPackage = "org.apache.hadoop.yarn.server.resourcemanager.scheduler.policy."

// leafOrderings maps each name that Hadoop has for a leaf's ordering policy to the policy.
var leafOrderings = map[string]string{
	FIFO:                                     FIFO,
	"fifo-for-pending-apps":                  FIFO,
	"fifo-with-partitions":                   FIFO,
	leafPolicyPackage + "FifoOrderingPolicy": FIFO,
	Fair:                                     Fair,
	leafPolicyPackage + "FairOrderingPolicy": Fair,
}

func (q *Queue) readOrdering() {
	policy := q.Get(setting.OrderingPolicy)
	if q.Leaf {
		q.readLeafOrdering(policy)
	} else {
		q.readParentOrdering(policy)
	}
}

func (q *Queue) readLeafOrdering(policy conf.Value) {
	ordering, known := leafOrderings[policy.Value]
	q.SizeBasedWeight = ordering == Fair && q.Get(setting.SizeBasedWeight).Bool()
	q.OrderMayCycle = q.SizeBasedWeight && !q.config.has(setting.NewAppsWeighNothing)
	if q.OrderMayCycle {
		q.config.warn(report.Unmodelled, q.Get(setting.SizeBasedWeight).Setting, "in %s, size-based weight can order apps in a circle, "+
			"and then serves them at random or loses track of them; yarnlab keeps to one order", q.config.scenario.Without(setting.NewAppsWeighNothing))
	}
	q.Ordering = FIFO
	if !policy.IsSet() {
		return
	}
	if !known {
		q.config.refuse(policy.Setting, "%s is a leaf, so its ordering-policy must be fifo or fair, not %q", q.Path, policy.Value)
		return
	}
	q.Ordering = ordering
}

func (q *Queue) readParentOrdering(policy conf.Value) {
	q.Ordering = Utilization
	if q.Parent != nil {
		q.Ordering = q.Parent.Ordering
	}
	if !policy.IsSet() {
		return
	}
	c := q.config
	_, isForLeaves := leafOrderings[policy.Value]
	switch {
	case policy.Value == Utilization, policy.Value == PriorityUtilization:
		q.Ordering = policy.Value
	case isForLeaves:
		c.olderRelease(policy.Setting, "ignores it, as they do", "%s is a parent, and ordering-policy %s is for leaves", q.Path, policy.Value)
	default:
		c.refuse(policy.Setting, "%s is a parent, so its ordering-policy must be utilization or priority-utilization, not %q", q.Path, policy.Value)
	}
}
