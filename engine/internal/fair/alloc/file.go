// Package alloc reads the Fair Scheduler's allocation file as Hadoop does, and says where each value comes from.
package alloc

import (
	"math"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Root is the path of the root queue.
const Root = "root"

// Policy is how a queue orders its children and divides its share.
type Policy string

// The policies. Priority is a proposal.
const (
	Fair     Policy = "fair"
	DRF      Policy = "drf"
	FIFO     Policy = "fifo"
	Priority Policy = "priority"
)

// ForLeaves reports whether a queue with this policy can have no children.
func (p Policy) ForLeaves() bool { return p == FIFO || p == Priority }

// Allows reports whether a queue with this policy may have a child with that one.
func (p Policy) Allows(child Policy) bool {
	if p == Fair {
		return child != DRF
	}
	return p == DRF
}

// Value is a setting's value and where it comes from.
type Value[T any] struct {
	Is     T
	Source *report.Setting
}

// Queue holds the settings in effect for one queue.
type Queue struct {
	Weight, MaxAMShare, Threshold Value[float32]
	// ChildMax has no Source unless it is written.
	Min, Max, ChildMax, MaxContainer     Value[Limit]
	MaxApps, MinTimeoutMs, FairTimeoutMs Value[int64]
	Policy                               Value[Policy]
	Preemptable                          Value[bool]
}

// Declaration is a queue that the file names.
type Declaration struct {
	Path string
	Leaf bool
	// ListedAsLeaf says that Hadoop has the queue in its set of declared leaves. It may be among the parents too.
	ListedAsLeaf bool
	// Reservable marks a queue of the reservation system.
	Reservable bool
	// Index is the queue's place in the file.
	Index int
	At    report.Position

	// settings apply the queue's elements, in the order of the file.
	settings []func(*Queue)
}

// File is a parsed allocation file.
type File struct {
	// Queues are in file order, parents first.
	Queues []*Declaration
	// Rules are empty unless the file has a placement policy, which RulesSource then locates.
	Rules             []*Rule
	RulesSource       *report.Setting
	ClusterMaxAMShare Value[float32]

	byPath         map[string]*Declaration
	defaults       Queue
	userMaxApps    map[string]Value[int64]
	userMaxDefault Value[int64]
}

// Empty is a file that declares nothing.
func Empty(types conf.Types) *File {
	noLimit := Limit{Amount: Unlimited(types)}
	return &File{
		ClusterMaxAMShare: byDefault[float32](setting.FairClusterMaxAMShare, 0.5),
		byPath:            map[string]*Declaration{},
		userMaxApps:       map[string]Value[int64]{},
		userMaxDefault:    byDefault[int64](setting.FairUserMaxRunningApps, math.MaxInt32),
		defaults: Queue{
			Weight:        byDefault[float32](setting.FairWeight, 1),
			MaxAMShare:    byDefault[float32](setting.FairMaxAMShare, 0.5),
			Threshold:     byDefault[float32](setting.FairShareThreshold, 0.5),
			Min:           byDefault(setting.FairMinResources, Limit{}),
			Max:           byDefault(setting.FairMaxResources, noLimit),
			MaxContainer:  byDefault(setting.FairMaxContainer, noLimit),
			MaxApps:       byDefault[int64](setting.FairMaxRunningApps, math.MaxInt32),
			MinTimeoutMs:  byDefault[int64](setting.FairMinShareTimeout, Never),
			FairTimeoutMs: byDefault[int64](setting.FairShareTimeout, Never),
			Policy:        byDefault(setting.FairSchedulingPolicy, Fair),
			Preemptable:   byDefault(setting.FairAllowPreemptionFrom, true),
		},
	}
}

func byDefault[T any](p *setting.Property, value T) Value[T] {
	return Value[T]{value, &report.Setting{Key: p.Key, Value: p.Default, Origin: report.Default}}
}

// Declared returns the declaration of a path, or nil.
func (f *File) Declared(path string) *Declaration { return f.byPath[path] }

// Resolve gives the settings of a queue, declared or not. parent is nil for the root.
func (f *File) Resolve(path string, parent *Queue) *Queue {
	q := f.defaults
	if parent != nil {
		// Only these come from the parent. The others come from the file's defaults.
		q.MinTimeoutMs = parent.MinTimeoutMs
		q.FairTimeoutMs = parent.FairTimeoutMs
		q.Threshold = parent.Threshold
		q.MaxContainer = parent.MaxContainer
	}
	if declared := f.byPath[path]; declared != nil {
		for _, set := range declared.settings {
			set(&q)
		}
	}
	// No queue can allow the preemption that an ancestor forbids.
	if parent != nil && !parent.Preemptable.Is {
		q.Preemptable = parent.Preemptable
	}
	for _, source := range []**report.Setting{
		&q.Weight.Source, &q.MaxAMShare.Source, &q.Threshold.Source, &q.Min.Source, &q.Max.Source, &q.MaxContainer.Source,
		&q.MaxApps.Source, &q.MinTimeoutMs.Source, &q.FairTimeoutMs.Source, &q.Policy.Source, &q.Preemptable.Source,
	} {
		*source = inherit(*source, path)
	}
	return &q
}

// inherit restates a default, or an ancestor's setting, as that of the queue at path.
func inherit(source *report.Setting, path string) *report.Setting {
	if source.Queue == path {
		return source
	}
	own := *source
	own.Queue = path
	if source.Origin == report.Written {
		own.Origin = report.Inherited
		own.From = source.Queue
	}
	return &own
}

// UserMaxApps gives how many apps a user may run at once.
func (f *File) UserMaxApps(user string) Value[int64] {
	if limit, ok := f.userMaxApps[user]; ok {
		return limit
	}
	source := *f.userMaxDefault.Source
	source.User = user
	return Value[int64]{f.userMaxDefault.Is, &source}
}

// UnderRoot makes a full path of a queue's name.
func UnderRoot(name string) string {
	if name == Root || strings.HasPrefix(name, Root+".") {
		return name
	}
	return Root + "." + name
}

// TrimName drops the white space that Hadoop drops from a queue's name, which is what Unicode counts as such.
func TrimName(name string) string { return strings.TrimSpace(name) }
