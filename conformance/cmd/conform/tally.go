package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/yarnlab/yarnlab/conformance/internal/verdict"
)

// tally counts the outcomes of one family or file.
type tally struct {
	name                              string
	agreed, refused, unjudged, fields int
	// undetermined counts, by cause, the scenarios that agree as far as Hadoop's answer is determined.
	undetermined map[string]int
	mismatches   []string
}

func (t *tally) add(name string, answer *verdict.Answer, v verdict.Verdict) {
	t.fields += v.Fields
	switch {
	case len(v.Differences) > 0:
		t.mismatches = append(t.mismatches, name)
	case answer.Refused != "":
		t.refused++
	case answer.Undetermined != "":
		if t.undetermined == nil {
			t.undetermined = map[string]int{}
		}
		t.undetermined[answer.Undetermined]++
	default:
		t.agreed++
	}
}

// summarize prints the counts, and reports whether something was compared and nothing differed.
func summarize(hadoop string, tallies []*tally) bool {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "Hadoop %s\tagree\tboth refuse\tagree where determined\tno judge\tmismatch\tvalues compared\n", hadoop)
	passed, failed, notes := 0, 0, ""
	for _, t := range tallies {
		partly := 0
		for _, cause := range slices.Sorted(maps.Keys(t.undetermined)) {
			partly += t.undetermined[cause]
			notes += fmt.Sprintf("%s: %d partly undetermined: %s\n", t.name, t.undetermined[cause], cause)
		}
		if n := len(t.mismatches); n > 0 {
			notes += fmt.Sprintf("%s: mismatches begin with %s\n", t.name, strings.Join(t.mismatches[:min(n, 20)], " "))
		}
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\t%d\n", t.name, t.agreed, t.refused, partly, t.unjudged, len(t.mismatches), t.fields)
		passed, failed = passed+t.agreed+t.refused+partly, failed+len(t.mismatches)
	}
	_ = table.Flush()
	fmt.Printf("%s%d passed, %d failed\n", notes, passed, failed)
	return passed > 0 && failed == 0
}

func printJSON(value any) { _ = json.NewEncoder(os.Stdout).Encode(value) }
