package fair

import (
	"testing"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/resource"
)

func TestWhoIsServedFirst(t *testing.T) {
	total := resource.Of(10240, 10)
	// first starts later than second, so it never wins by a tie.
	for name, tc := range map[string]struct {
		policy        alloc.Policy
		first, second schedulable
	}{
		"fair: the one that holds less memory, whatever its vcores": {
			policy: alloc.Fair,
			first:  schedulable{weight: 1, demand: total, used: resource.Of(1024, 8)},
			second: schedulable{weight: 1, demand: total, used: resource.Of(2048, 1)},
		},
		"fair: less for its weight": {
			policy: alloc.Fair,
			first:  schedulable{weight: 4, demand: total, used: resource.Of(3072, 1)},
			second: schedulable{weight: 1, demand: total, used: resource.Of(1024, 1)},
		},
		"fair: one below its minimum, however much it holds": {
			policy: alloc.Fair,
			first:  schedulable{weight: 1, demand: total, used: resource.Of(4096, 1), min: resource.Of(5120, 0)},
			second: schedulable{weight: 1, demand: total},
		},
		"fair: a minimum counts only up to the demand": {
			policy: alloc.Fair,
			first:  schedulable{weight: 1, demand: total, used: resource.Of(1024, 1)},
			second: schedulable{weight: 1, demand: resource.Of(4096, 4), used: resource.Of(4096, 4), min: total},
		},
		"fair: any weight before weight 0": {
			policy: alloc.Fair,
			first:  schedulable{weight: 0.1, demand: total, used: resource.Of(8192, 1)},
			second: schedulable{demand: total},
		},
		"drf: the smaller share of its own dominant resource": {
			policy: alloc.DRF,
			first:  schedulable{weight: 1, demand: total, used: resource.Of(4096, 1)},
			second: schedulable{weight: 1, demand: total, used: resource.Of(1024, 5)},
		},
		"drf: then the other resource": {
			policy: alloc.DRF,
			first:  schedulable{weight: 1, demand: total, used: resource.Of(5120, 1)},
			second: schedulable{weight: 1, demand: total, used: resource.Of(2048, 5)},
		},
	} {
		t.Run(name, func(t *testing.T) {
			tc.first.startOrder = 2
			tc.second.startOrder = 1
			order := ordering{parent: &queue{policy: tc.policy, dominant: calc.Dominant}, total: total, patches: &patches{eachResource: patch{on: true}, ownUsage: patch{on: true}}}
			if order.forService(&tc.first, &tc.second) >= 0 || order.forService(&tc.second, &tc.first) <= 0 {
				t.Error("the order is the other way round")
			}
		})
	}
}

func TestWhatIsBelowAShare(t *testing.T) {
	nodes := resource.Of(10240, 10)
	share := resource.Of(4096, 2)
	for name, tc := range map[string]struct {
		policy      alloc.Policy
		total, used resource.Amount
		want        bool
	}{
		"fair sees memory alone":                  {alloc.Fair, nodes, resource.Of(1024, 9), true},
		"drf sees the dominant resource":          {alloc.DRF, nodes, resource.Of(1024, 9), false},
		"drf compares across resources":           {alloc.DRF, nodes, resource.Of(1024, 3), true},
		"drf without nodes: less of each":         {alloc.DRF, resource.Amount{}, resource.Amount{}, true},
		"drf without nodes: less of one":          {alloc.DRF, resource.Amount{}, resource.Of(4096, 1), true},
		"drf without nodes: less and more, a tie": {alloc.DRF, resource.Amount{}, resource.Of(1024, 3), false},
		"drf without nodes: the share itself":     {alloc.DRF, resource.Amount{}, share, false},
	} {
		t.Run(name, func(t *testing.T) {
			s := &Scheduler{cluster: &cluster.Cluster{Total: tc.total}}
			if got := s.isBelow(&queue{policy: tc.policy, dominant: calc.Dominant}, tc.used, share); got != tc.want {
				t.Errorf("%v is below %v: %v, want %v", tc.used, share, got, tc.want)
			}
		})
	}
}
