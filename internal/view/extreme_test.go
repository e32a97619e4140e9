package view

import (
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

var negativeSize = regexp.MustCompile(`(width|height)="-[^"]*"|NaN|Inf`)

func TestExtremeFiguresGiveNoNegativeSize(t *testing.T) {
	for _, n := range []int64{2_000_000_000 * 20_000, math.MaxInt64, math.MinInt64, -1} {
		huge := resource.Of(n, n)
		policy := &report.Preemption{PolicyRuns: true, Guaranteed: huge, Ideal: huge, UntouchableExtra: huge, PreemptableExtra: huge}
		queue := func(path string) *report.Queue {
			return &report.Queue{
				Path: path, Leaf: path != "root", Used: huge, Pending: huge, Reserved: huge, Max: huge, Preemption: policy,
				AMShares: []report.AMShare{{Used: huge, Limit: huge, Next: huge, NextApp: "b", Binds: true}},
			}
		}
		r := &report.Report{Steps: []*report.Step{{
			Cluster: report.Cluster{Total: huge},
			Queues:  []*report.Queue{queue("root"), queue("root.a")},
			Apps:    []*report.App{{Name: "a", Queue: "root.a", Containers: math.MaxInt32, Waiting: math.MaxInt32}},
		}}}
		var picture strings.Builder
		if err := SVG(&picture, r, Options{Resource: "mb"}); err != nil {
			t.Fatal(err)
		}
		if found := negativeSize.FindString(picture.String()); found != "" {
			t.Errorf("figures of %d give %s", n, found)
		}
	}
}
