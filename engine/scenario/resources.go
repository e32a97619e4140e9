package scenario

import (
	"iter"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/hashorder"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// ListedKinds reads a value of yarn.resource-types. Hadoop keeps the types in a HashMap, and so does not go by the
// order in which they are written.
func ListedKinds(list string) (kinds []resource.Kind) {
	for _, name := range setting.Split(list) {
		kinds = append(kinds, resource.Kind(name))
	}
	hashorder.Sort(kinds, func(kind resource.Kind) string { return string(kind) })
	return kinds
}

// FigureKinds says what the figures after memory:vcores stand for in a matrix or a mock, given yarn.resource-types.
func FigureKinds(list string) []resource.Kind {
	if kinds := ListedKinds(list); len(kinds) > 0 {
		return kinds
	}
	return []resource.Kind{resource.GPU}
}

// FurtherResources yields each mention of a resource other than memory and vcores by a node, a request or the matrix.
func (s *Scenario) FurtherResources() iter.Seq2[resource.Kind, report.Position] {
	return func(yield func(resource.Kind, report.Position) bool) {
		goesOn := true
		s.visitSizes(func(size *resource.Amount, at report.Position) {
			for kind := range size.Resources.All() {
				goesOn = goesOn && yield(kind, at)
			}
		})
	}
}

// Counting returns a copy of the scenario whose nodes and requests have no resources but these.
func (s *Scenario) Counting(kinds []resource.Kind) *Scenario {
	copied := *s
	copied.Nodes = slices.Clone(s.Nodes)
	copied.Matrix = slices.Clone(s.Matrix)
	copied.Events = slices.Clone(s.Events)
	for i := range copied.Events {
		copied.Events[i].AddNodes = slices.Clone(s.Events[i].AddNodes)
	}
	copied.Apps = slices.Clone(s.Apps)
	for i := range copied.Apps {
		app := &copied.Apps[i]
		app.Tasks = slices.Clone(app.Tasks)
		if app.AM != nil {
			app.AM = new(*app.AM)
		}
	}
	copied.visitSizes(func(size *resource.Amount, _ report.Position) {
		for kind := range size.Resources.All() {
			if !slices.Contains(kinds, kind) {
				*size = size.With(kind, 0)
			}
		}
	})
	return &copied
}

// visitSizes visits every size that has a further resource, those of requests first.
func (s *Scenario) visitSizes(visit func(*resource.Amount, report.Position)) {
	consider := func(size *resource.Amount, at *report.Position) {
		if !size.Resources.IsZero() {
			visit(size, *at)
		}
	}
	considerNodes := func(nodes []Node) {
		for i := range nodes {
			consider(&nodes[i].Size, &nodes[i].At)
		}
	}
	for i := range s.Apps {
		app := &s.Apps[i]
		if app.AM != nil {
			consider(&app.AM.Size, &app.AM.At)
		}
		for j := range app.Tasks {
			consider(&app.Tasks[j].Size, &app.Tasks[j].At)
		}
	}
	considerNodes(s.Nodes)
	for i := range s.Events {
		considerNodes(s.Events[i].AddNodes)
	}
	for i := range s.Matrix {
		c := &s.Matrix[i]
		for _, cell := range [...]*Cell{&c.Abs, &c.MaxCap, &c.Used, &c.Pending, &c.Reserved, &c.Granularity} {
			consider(&cell.Amount, &cell.At)
		}
	}
}
