package report

import "github.com/yarnlab/yarnlab/engine/resource"

// What this file describes is for drawing the cluster. The JSON report leaves it out, since it would list every
// container in every step.

// Contents is what lies on a node.
type Contents struct {
	Runs []*Run
}

// Run is containers of one app on one node that differ only in their ids, which are consecutive.
type Run struct {
	App, Queue string
	Containers
	// Size is each container's.
	Size resource.Amount
	AM   bool
	// Reserved says that the containers do not run yet: the node is held for them. Their ids may be 0.
	Reserved bool
}

// Mark is containers of one app that carry a mark now.
type Mark struct {
	App string
	Containers
}

// Request is like containers that an app waits for.
type Request struct {
	Count int
	// Size is each container's.
	Size  resource.Amount
	Label string
	AM    bool
}
