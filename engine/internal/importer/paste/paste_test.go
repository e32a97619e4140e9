package paste

import (
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
)

// The importer's tests run the scenarios that plans become. These show what counts as a paste at all.
func TestAMentionIsNoReport(t *testing.T) {
	for text, want := range map[string]bool{
		"Application report for application_1_0001 (state: ACCEPTED)": true,
		"Queue Name : etl\n\tCapacity : 50.0%":                        true,
		"north:45454 RUNNING north:8042 0":                            true,
		"Queue's AM resource li\nmit exceeded.":                       true,
		"application_1_0001 was slow":                                 false,
		"Queue name: etl":                                             false,
		"10:02:11 RUNNING again":                                      false,
		"queue: etl\nuser: ada":                                       false,
	} {
		if got := new(Ticket).Read(text, func(int) report.Position { return report.Position{} }); got != want {
			t.Errorf("%q: got %t", text, got)
		}
	}
}
