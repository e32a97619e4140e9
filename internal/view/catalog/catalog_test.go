package catalog

import (
	"os"
	"slices"
	"testing"
)

func TestASymptomFindsItsExampleAmongTheFirst(t *testing.T) {
	examples := ExamplesIn(os.DirFS("../../../scenarios"))
	for query, want := range map[string]string{
		"my app is stuck in ACCEPTED":           "eight-apps",
		"job not starting":                      "eight-apps",
		"Why won’t my Oozie job start?":         "launcher-deadlock",
		"pending":                               "eight-apps",
		"cluster is idle but my job is slow":    "lone-user",
		"preemption not working":                "dead-zone",
		"containers killed":                     "borrowing",
		"Container preempted by scheduler -102": "borrowing",
		" yarn-2099 ":                           "app-priorities",
		"SCHEDULINGPOLICY ignore":               "app-priorities",
		"maximum-am-resource-percent":           "eight-apps",
	} {
		var names []string
		for _, e := range Search(examples, query) {
			names = append(names, e.Name)
		}
		if place := slices.Index(names, want); place < 0 || place > 2 {
			t.Errorf("%q finds %v, want %s among the first three", query, names, want)
		}
	}
	if got := Search(examples, " "); len(got) != len(examples) {
		t.Errorf("no query finds %d of %d examples", len(got), len(examples))
	}
	if got := Search(examples, "my kerberos ticket"); got != nil {
		t.Errorf("an unrelated query finds %v", got)
	}
}
