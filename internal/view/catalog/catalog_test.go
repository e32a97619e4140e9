package catalog

import "testing"

func TestMatches(t *testing.T) {
	entry := Entry{Title: "Priorities are ignored", JIRA: "YARN-2099", Keywords: "schedulingPolicy", Proposal: true}
	for query, want := range map[string]bool{
		"":                        true,
		" yarn-2099 ":             true,
		"SCHEDULINGPOLICY ignore": true,
		"proposal":                true,
		"priorities label":        false,
	} {
		if got := entry.Matches(query); got != want {
			t.Errorf("Matches(%q) = %v", query, got)
		}
	}
}
