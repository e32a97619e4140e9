// Package mock reads the four strings of Hadoop's preemption mock framework. Each is a list of entries:
//
//	labels  name=size,exclusive
//	nodes   host=label res=size
//	queues  name(label=[guaranteed max used pending reserved]){priority=1}, with a dash for each level below root
//	apps    queue(priority,size,host,label,repeat,reserved,pending,user) percent, with one group or more
//
// Hadoop: ProportionalCapacityPreemptionPolicyMockFramework.
package mock

import "github.com/yarnlab/yarnlab/engine/resource"

// Part names one of the strings.
type Part string

// The four strings.
const (
	Labels Part = "labels"
	Nodes  Part = "nodes"
	Queues Part = "queues"
	Apps   Part = "apps"
)

// Place is a byte of one of the strings.
type Place struct {
	Part   Part
	Offset int
}

// Problem is a fault.
type Problem struct {
	Place
	Message string
}

// Mock is what the strings say. Its lists refer to each other by index.
type Mock struct {
	Labels []Label // the default partition first, whether or not it is listed
	Nodes  []Node
	Queues []Queue // in pre-order
	Apps   []App
	// HasFurther says that some size has a resource other than memory and vcores.
	HasFurther bool
}

// Label is a partition.
type Label struct {
	Name      string
	Total     resource.Amount
	Exclusive bool
}

// Node is a host; its size is zero where none is given.
type Node struct {
	Name  string
	Label int
	Total resource.Amount
}

// Queue is one entry of the queues string.
type Queue struct {
	Place
	Path     string
	Parent   int // -1 for the root
	Leaf     bool
	Shares   []Share // by label
	Priority int
	Disabled *bool // disable_preemption, if the braces have it
}

// Share is a queue's figures in one partition.
type Share struct {
	Guaranteed, Max, Used, Pending, Reserved resource.Amount
}

// App is one entry of the apps string.
type App struct {
	Place
	Queue   int
	Groups  []Group // at least one
	Percent int     // the minimum user limit; 0 where none is given
}

// Group is one pair of parentheses: like containers, and what the app still asks for.
type Group struct {
	Priority      int
	Size, Pending resource.Amount
	Node, Label   int
	Repeat        int
	Reserved      bool
	User          string
}
