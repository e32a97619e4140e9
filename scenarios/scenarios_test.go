package scenarios

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/page/lesson"
	"github.com/yarnlab/yarnlab/internal/view/catalog"
)

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := FS.ReadFile(strings.TrimPrefix(path, "scenarios/"))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func files(t *testing.T, folder string) []string {
	t.Helper()
	paths, err := fs.Glob(FS, folder+"*.yaml")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no files in %q: %v", folder, err)
	}
	return paths
}

func index(t *testing.T, path string) []catalog.Entry {
	t.Helper()
	entries, err := catalog.Parse(read(t, path))
	if err != nil {
		t.Fatal(err)
	}
	return entries
}

func run(t *testing.T, path string) *report.Report {
	t.Helper()
	scenario, err := engine.Parse(read(t, path))
	if err != nil {
		t.Fatal(err)
	}
	r, err := engine.Run(t.Context(), scenario, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestEveryExampleMeetsItsExpectations(t *testing.T) {
	for _, path := range files(t, "") {
		t.Run(path, func(t *testing.T) {
			r := run(t, path)
			if r.Title == "" || r.About == "" || len(r.Checks) == 0 {
				t.Error("an example needs a title, an about and an expect")
			}
			for _, c := range r.Checks {
				if !c.Passed {
					t.Errorf("line %d: at %d ms %s is %s, want %s", c.Line, c.AtMs, c.Field, c.Got, c.Want)
				}
			}
		})
	}
}

func TestAnExampleWithHeartbeatsOpensAtAStepThatItChecks(t *testing.T) {
	examples := catalog.ExamplesIn(FS)
	for _, path := range files(t, "") {
		r := run(t, path)
		if r.Source == "qdata" || r.Source == "mock" {
			continue
		}
		if r.Pace != report.HeartbeatPace {
			t.Errorf("%s runs at the %s pace, which no cluster has", path, r.Pace)
		}
		openingMs := r.IntervalMs * int64(catalog.OpeningStep(examples, strings.TrimSuffix(path, ".yaml")))
		if !slices.ContainsFunc(r.Checks, func(c report.Check) bool { return c.AtMs == openingMs }) {
			t.Errorf("%s opens at %d ms, where it expects nothing", path, openingMs)
		}
	}
}

func TestEveryLessonHolds(t *testing.T) {
	for _, entry := range index(t, catalog.Lessons) {
		t.Run(entry.Name, func(t *testing.T) {
			l, err := lesson.Parse(read(t, "lessons/"+entry.Name+".yaml"))
			if err != nil {
				t.Fatal(err)
			}
			if l.Title != entry.Title {
				t.Errorf("the index calls %q %q", l.Title, entry.Title)
			}
			for _, fault := range l.Verify() {
				t.Error(fault)
			}
		})
	}
}

func TestIndexesListEveryFileOnce(t *testing.T) {
	for path, folder := range map[string]string{catalog.Examples: "", catalog.Lessons: "lessons/"} {
		var listed []string
		for _, e := range index(t, path) {
			listed = append(listed, folder+e.Name+".yaml")
			if e.After != "" {
				listed = append(listed, e.After+".yaml")
			}
			if e.Title == "" || e.Summary == "" || (e.After == "") != (e.Change == "") {
				t.Errorf("%s: %s needs a title, a summary, and a change if it has an after", path, e.Name)
			}
		}
		slices.Sort(listed)
		if diff := cmp.Diff(files(t, folder), listed); diff != "" {
			t.Errorf("%s (-files +listed):\n%s", path, diff)
		}
	}
}

func TestGalleryGivesEachExamplesTitleAndScheduler(t *testing.T) {
	for _, e := range index(t, catalog.Examples) {
		text := read(t, e.Name+".yaml")
		if !strings.Contains(text, "\ntitle: "+e.Title+"\n") {
			t.Errorf("%s is listed as %q, which is not its title", e.Name, e.Title)
		}
		if fair := strings.Contains(text, "\nallocations:"); fair != (e.Scheduler == "Fair") {
			t.Errorf("%s is listed under the %s Scheduler", e.Name, e.Scheduler)
		}
	}
}
