package mock

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine/resource"
)

func TestTheFourStringsReferToEachOtherByIndex(t *testing.T) {
	got, fault := Parse(
		"gpu=40:4,false; =100,true",
		"n1= res=100; n2=gpu",
		"root(=[100 100 0 0]);-a(gpu=[10:1 40:4 20:2 0]){priority=2}",
		"a(1,10,n2,gpu,2,false,30:3,ann) 50",
	)
	if fault != nil {
		t.Fatal(fault.Message)
	}
	// Memory alone has one vcore, and the default partition always comes first.
	hundred := resource.Of(100, 1)
	want := &Mock{
		Labels: []Label{{Total: hundred, Exclusive: true}, {Name: "gpu", Total: resource.Of(40, 4)}},
		Nodes:  []Node{{Name: "n1", Total: hundred}, {Name: "n2", Label: 1}},
		Queues: []Queue{
			{Place: Place{Queues, 0}, Path: "root", Parent: -1, Shares: []Share{{Guaranteed: hundred, Max: hundred}, {}}},
			{Place: Place{Queues, 21}, Path: "root.a", Leaf: true, Priority: 2, Shares: []Share{
				{}, {Guaranteed: resource.Of(10, 1), Max: resource.Of(40, 4), Used: resource.Of(20, 2)},
			}},
		},
		Apps: []App{{Place: Place{Apps, 0}, Queue: 1, Percent: 50, Groups: []Group{
			{Priority: 1, Size: resource.Of(10, 1), Node: 1, Label: 1, Repeat: 2, Pending: resource.Of(30, 3), User: "ann"},
		}}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAnAppNamesItsLeafByFullPathOrUniqueShortName(t *testing.T) {
	const figures = "(=[1 1 0 0]);"
	const queues = "root" + figures + "-a" + figures + "--etl" + figures + "--web" + figures + "-b" + figures + "--etl" + figures
	for name, want := range map[string]string{
		"web":        "root.a.web",
		"root.b.etl": "root.b.etl",
		"etl":        `several queues are named "etl": give the full path`,
		"b.etl":      `the queue "b.etl" is not in queues`,
		"a":          `"a" is a parent queue: apps run only in leaves`,
	} {
		m, fault := Parse("=1,true", "n1=", queues, name+"(1,1,n1,,1,false)")
		var got string
		if fault != nil {
			got = fault.Message
		} else {
			got = m.Queues[m.Apps[0].Queue].Path
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
