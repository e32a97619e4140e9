package config

import (
	"slices"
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
	Children          []*Queue
	ChildrenSetting   *report.Setting
	Managed, Flexible bool
	// MaxChildren bounds creation. With WithinCapacity it also ends when the guarantee is given out.
	MaxChildren           Int
	MaxDepth              Int
	WithinCapacity        bool
	WithinCapacitySetting *report.Setting
	// Template holds the shares of a Managed parent's leaves.
	Template []*Share

	// Leaves only.
	SizeBasedWeight                 bool
	UserLimitFactor, MinUserPercent Float
	MaxApps                         Int
	DefaultPriority                 int

	config *Config
	// sources are the paths under which its settings are looked for, the strongest first.
	sources []string
	weights []userWeight
}

// AnyLabel in a queue's Labels gives it access to all.
const AnyLabel = "*"

// Share returns the queue's settings for a label, or nil if it has none.
func (q *Queue) Share(label string) *Share { return shareOf(q.Shares, label) }

// UnsetCapacity is the setting that would give the queue a share of a label for which it has none.
func (q *Queue) UnsetCapacity(label string) *report.Setting {
	return q.Get(setting.LabelCapacity, label).Setting
}

// MayUse reports whether the queue's apps may ask for a label.
func (q *Queue) MayUse(label string) bool {
	return label == "" || slices.Contains(q.Labels, label) || slices.Contains(q.Labels, AnyLabel)
}

// Get looks up one of the queue's properties, in its templates too if it was created from them.
func (q *Queue) Get(p *setting.Property, args ...string) conf.Value {
	var v conf.Value
	for _, source := range q.sources {
		if v = q.config.conf.Get(p, append([]string{source}, args...)...); v.IsSet() {
			break
		}
	}
	v.Queue = q.Path
	return v
}

// Own is Get for a property that names only the queue.
func (q *Queue) Own(p *setting.Property) conf.Value { return q.Get(p) }

// IsParent reports whether the queue, which may be nil, can have others under it.
func (q *Queue) IsParent() bool { return q != nil && !q.Leaf }

func (c *Config) readTree(parent *Queue, name string) *Queue {
	q := &Queue{Path: name, Name: name, Parent: parent, config: c}
	if parent != nil {
		q.Path = parent.Path + "." + name
	}
	q.sources, c.declared[q.Path] = []string{q.Path}, q

	children := q.Get(setting.Queues)
	names := children.List()
	q.ChildrenSetting = children.Setting
	q.Managed, q.Flexible = q.Get(setting.AutoCreateLeaves).Bool(), q.Get(setting.FlexibleCreation).Bool()
	q.Leaf = len(names) == 0 && !q.Managed && !q.Flexible
	if q.Leaf && parent == nil {
		c.refuse(children.Setting, "%s is not set, and the root needs at least one queue under it", children.Key)
	}
	q.read()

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

func (q *Queue) read() {
	c := q.config
	q.readLabels()
	q.Shares = q.readShares(q.configuredLabels())
	q.readMaxAllocation()
	q.readState()
	q.readOrdering()
	q.readWeights()
	q.Priority = c.whole(q.Get(setting.QueuePriority)).N
	q.MaxParallelApps = c.whole(q.Get(setting.QueueMaxParallelApps).Or(c.conf.Get(setting.MaxParallelApps)))
	if !q.Leaf {
		return
	}
	q.UserLimitFactor = number(q.getOrCreated(setting.QueueUserLimitFactor, "-1", setting.UserLimitFactor))
	q.MinUserPercent = number(q.Get(setting.QueueMinimumUserLimitPercent).Or(c.conf.Get(setting.MinimumUserLimitPercent)))
	q.MaxApps = c.whole(q.Get(setting.QueueMaximumApplications))
	q.DefaultPriority = c.whole(q.Get(setting.DefaultApplicationPriority)).N
	q.checkWeights()
	if !q.MayUse(q.DefaultLabel) {
		c.refuse(q.DefaultLabelSetting, "the default label of %s is %s, which is not among its accessible-node-labels", q.Path, q.DefaultLabel)
	}
}

func (q *Queue) readLabels() {
	c := q.config
	labels, defaultLabel := q.Get(setting.AccessibleLabels), q.Get(setting.DefaultLabel)
	q.Labels, q.LabelsSetting = nil, labels.Setting
	listed := labels.List()
	if len(listed) > MaxLabels {
		c.refuse(labels.Setting, "%s lists more than %d labels, which is the limit", labels.Key, MaxLabels)
		listed = nil
	}
	for _, label := range listed {
		if q.Labels = appendNew(q.Labels, label); label != AnyLabel {
			c.named = append(c.named, label)
		}
	}
	if defaultLabel.Value != "" {
		c.named = append(c.named, defaultLabel.Value)
	}
	switch {
	case q.Parent == nil, slices.Contains(q.Labels, AnyLabel):
		q.Labels = []string{AnyLabel}
	case !labels.IsSet():
		q.Labels, q.LabelsSetting = q.Parent.Labels, inherited(labels, q.Parent.LabelsSetting)
	}
	q.DefaultLabel, q.DefaultLabelSetting = defaultLabel.Value, defaultLabel.Setting
	if q.Parent == nil {
		return
	}
	for _, label := range q.Labels {
		if !q.Parent.MayUse(label) {
			c.refuse(labels.Setting, "%s may not use the label %s, because its parent may not", q.Path, label)
		}
	}
	lacksSome := slices.ContainsFunc(q.Parent.Labels, func(label string) bool { return !slices.Contains(q.Labels, label) })
	if !defaultLabel.IsSet() && !lacksSome {
		q.DefaultLabel, q.DefaultLabelSetting = q.Parent.DefaultLabel, inherited(defaultLabel, q.Parent.DefaultLabelSetting)
	}
}

// inherited is the parent's setting under the child's own key.
func inherited(own conf.Value, parent *report.Setting) *report.Setting {
	return own.Or(conf.Value{Setting: parent}).Setting
}

func (q *Queue) readState() {
	state := q.Get(setting.QueueState)
	if q.StateSetting = state.Setting; !state.IsSet() {
		return
	}
	q.State = strings.ToUpper(state.Value)
	if q.State != Running && q.State != Stopped {
		q.config.refuse(state.Setting, "the state of %s must be RUNNING or STOPPED, not %q", q.Path, state.Value)
	}
	for above := q.Parent; above != nil && q.State == Running; above = above.Parent {
		if above.State == Stopped {
			q.config.olderRelease(state.Setting, "takes the queue as stopped", "%s is RUNNING under %s, which is STOPPED", q.Path, above.Path)
			q.State = ""
		}
	}
}

const leafPolicyPackage = "org.apache.hadoop.yarn.server.resourcemanager.scheduler.policy."

var leafOrderings = map[string]string{
	FIFO: FIFO, "fifo-for-pending-apps": FIFO, "fifo-with-partitions": FIFO, leafPolicyPackage + "FifoOrderingPolicy": FIFO,
	Fair: Fair, leafPolicyPackage + "FairOrderingPolicy": Fair,
}

func (q *Queue) readOrdering() {
	c, policy := q.config, q.Get(setting.OrderingPolicy)
	forLeaves, forParents := leafOrderings[policy.Value], policy.Value == Utilization || policy.Value == PriorityUtilization
	switch {
	case q.Leaf:
		q.Ordering, q.SizeBasedWeight = FIFO, forLeaves == Fair && q.Get(setting.SizeBasedWeight).Bool()
	case q.Parent == nil:
		q.Ordering = Utilization
	default:
		q.Ordering = q.Parent.Ordering
	}
	switch {
	case !policy.IsSet():
	case q.Leaf && forLeaves != "":
		q.Ordering = forLeaves
	case q.Leaf:
		c.refuse(policy.Setting, "%s is a leaf, so its ordering-policy must be fifo or fair, not %q", q.Path, policy.Value)
	case forParents:
		q.Ordering = policy.Value
	case forLeaves != "":
		c.olderRelease(policy.Setting, "ignores it, as they do", "%s is a parent, and ordering-policy %s is for leaves", q.Path, policy.Value)
	default:
		c.refuse(policy.Setting, "%s is a parent, so its ordering-policy must be utilization or priority-utilization, not %q", q.Path, policy.Value)
	}
}

func (c *Config) olderRelease(s *report.Setting, whatWeDo, format string, args ...any) {
	c.warn(report.OlderRelease, s, format+": older releases load this file and Hadoop 3.4.2 refuses it; yarnlab "+whatWeDo, args...)
}

type userWeight struct {
	user string
	Float
}

// Weight is a user's weight in the queue, set here or on the nearest ancestor.
func (q *Queue) Weight(user string) Float {
	for above := q; above != nil; above = above.Parent {
		if i, found := slices.BinarySearchFunc(above.weights, user, func(w userWeight, user string) int { return strings.Compare(w.user, user) }); found {
			return above.weights[i].Float
		}
	}
	return Float{N: 1}
}

// readWeights passes over templates, as Hadoop does.
func (q *Queue) readWeights() {
	for _, user := range slices.Sorted(slices.Values(q.config.weightsOf[q.Path])) {
		v := q.config.conf.Get(setting.UserWeight, q.Path, user)
		v.User = user
		q.weights = append(q.weights, userWeight{user, number(v)})
	}
}

func (q *Queue) checkWeights() {
	most := 100 / min(q.MinUserPercent.N, 100)
	for above := q; above != nil; above = above.Parent {
		for _, w := range above.weights {
			if (w.N < 0 || w.N > most) && q.Weight(w.user) == w.Float {
				q.config.refuse(w.Setting, "the weight of %s is %v, and in %s it must be between 0 and %v (100 over its minimum-user-limit-percent)",
					w.user, w.N, q.Path, most)
			}
		}
	}
}
