package live

import "testing"

// This shows in a second what recording them would show in minutes.
func TestHalfOfTheTimelinesPreempt(t *testing.T) {
	cases, err := Generated(1, 0, RecordedTimelines)
	if err != nil {
		t.Fatal(err)
	}
	var calm []string
	for _, c := range cases {
		simulated, err := c.simulate(t.Context())
		if err != nil {
			t.Fatalf("%s: %v", c.Name, err)
		}
		kills := 0
		for _, app := range simulated.Last().Apps {
			kills += app.Killed
		}
		if kills == 0 {
			calm = append(calm, c.Name)
		}
	}
	if 2*len(calm) > len(cases) {
		t.Errorf("%d of %d timelines kill nothing: %v", len(calm), len(cases), calm)
	}
}
