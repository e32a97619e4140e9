package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/yarnlab/yarnlab/conformance/internal/verdict"
)

// shownNames is how many of a family's mismatches the summary names.
const shownNames = 20

// tally counts the outcomes of one family or file.
type tally struct {
	name                              string
	agreed, refused, unjudged, fields int
	// undetermined counts, by cause, the scenarios that agree as far as Hadoop's answer is determined.
	undetermined map[string]int
	mismatches   []string

	// varying counts the scenarios that agree with one run of Hadoop, where another run answers otherwise.
	varying int
	// otherContainers counts those of them in which the runs chose other containers, and warned those of these in
	// which yarnlab says that a cluster may. onlyWarned counts where it says so and no run of Hadoop did.
	otherContainers, warned, onlyWarned int

	// timelines counts those that Hadoop ran, preempting those in which it marked or killed, and paces all by pace.
	timelines, preempting int
	paces                 map[string]int
}

func newTally(name string) *tally {
	return &tally{name: name, undetermined: map[string]int{}, paces: map[string]int{}}
}

func (t *tally) add(name string, answer *verdict.Answer, v verdict.Verdict) {
	t.fields += v.Fields
	switch {
	case len(v.Differences) > 0:
		t.mismatches = append(t.mismatches, name)
		return
	case answer.Refused != "":
		t.refused++
	case answer.Undetermined != "":
		t.undetermined[answer.Undetermined]++
	case answer.Varies != "":
		t.varying++
	default:
		t.agreed++
	}
	if answer.Varies == verdict.OtherContainers {
		t.otherContainers++
		if v.WarnsOfTie {
			t.warned++
		}
	} else if v.WarnsOfTie {
		t.onlyWarned++
	}
}

// addTimeline counts what a scenario reaches, if it is a timeline that Hadoop ran.
func (t *tally) addTimeline(scenario string, answer *verdict.Answer) {
	var keys struct {
		Pace        string
		QData, Mock any
	}
	if err := json.Unmarshal([]byte(scenario), &keys); err != nil {
		return
	}
	if keys.QData != nil || keys.Mock != nil || answer.Refused != "" {
		return
	}
	t.timelines++
	t.paces[cmp.Or(keys.Pace, "instant")]++
	if answer.Preempts() {
		t.preempting++
	}
}

func (t *tally) partlyDetermined() (count int) {
	for _, ofCause := range t.undetermined {
		count += ofCause
	}
	return count
}

// notes say what the table's columns do not.
func (t *tally) notes() (notes []string) {
	if t.timelines > 0 {
		note := fmt.Sprintf("Hadoop marked or killed in %d of %d timelines (%d%%)", t.preempting, t.timelines, 100*t.preempting/t.timelines)
		for _, pace := range slices.Sorted(maps.Keys(t.paces)) {
			note += fmt.Sprintf("; %d at pace %s", t.paces[pace], pace)
		}
		notes = append(notes, note)
	}
	if t.varying > 0 {
		notes = append(notes, fmt.Sprintf("Hadoop's runs chose other containers in %d of the %d that vary; yarnlab warns in %d of those, and in %d more",
			t.otherContainers, t.varying, t.warned, t.onlyWarned))
	}
	for _, cause := range slices.Sorted(maps.Keys(t.undetermined)) {
		notes = append(notes, fmt.Sprintf("%d partly undetermined: %s", t.undetermined[cause], cause))
	}
	if n := len(t.mismatches); n > 0 {
		notes = append(notes, "mismatches begin with "+strings.Join(t.mismatches[:min(n, shownNames)], " "))
	}
	return notes
}

// summarize prints the counts, and reports whether something was compared and nothing differed.
func summarize(hadoop string, tallies []*tally) bool {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "Hadoop %s\tagree\tagree, Hadoop varies\tboth refuse\tagree where determined\tno judge\tmismatch\tvalues compared\n", hadoop)
	var passed, failed int
	for _, t := range tallies {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\t%d\t%d\n",
			t.name, t.agreed, t.varying, t.refused, t.partlyDetermined(), t.unjudged, len(t.mismatches), t.fields)
		passed += t.agreed + t.varying + t.refused + t.partlyDetermined()
		failed += len(t.mismatches)
	}
	_ = table.Flush()
	for _, t := range tallies {
		for _, note := range t.notes() {
			fmt.Printf("%s: %s\n", t.name, note)
		}
	}
	fmt.Printf("%d passed, %d failed\n", passed, failed)
	return passed > 0 && failed == 0
}

func printJSON(value any) { _ = json.NewEncoder(os.Stdout).Encode(value) }
