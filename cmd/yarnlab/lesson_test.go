package main

import (
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/internal/page/lesson"
	"github.com/yarnlab/yarnlab/internal/page/link"
	"github.com/yarnlab/yarnlab/scenarios"
)

func TestLessonsAndCourses(t *testing.T) {
	data, err := scenarios.FS.ReadFile("lessons/dead-zone.yaml")
	if err != nil {
		t.Fatal(err)
	}
	one := string(data)
	course := "course: 1\ntitle: Day one\n---\n" + one + "---\n" + one
	faulty := strings.Replace(one, "a tenth.", "or 77 MB.", 1)
	shared := "#" + link.Encode(link.View{Vars: map[string]string{lesson.TextVar: course}})
	for _, tc := range []struct {
		args, stdin    string
		status         int
		stdout, stderr string
	}{
		{"check -", one, 0, "ok      -: 4 pages", ""},
		{"check -", course, 0, "ok      -: 2 lessons, 8 pages", ""},
		{"check -", one + faulty, 1, "FAILED  -", "-: lesson 2, step 2: the number 77"},
		{"check -", "lesson: 1\n", 2, "REFUSED -", "needs a title"},
		{"lesson -", one, 0, "ok  -  4 pages", ""},
		{"export --handout -", course, 0, "<h1>Day one</h1>", ""},
		{"export --handout " + shared, "", 0, "<h1>Day one</h1>", ""},
		{"export --handout #lesson=dead-zone", "", 0, "<h1>The dead zone</h1>", ""},
		{"export #lesson=none", "", 2, "", "there is no lesson"},
		{"export -", faulty, 1, "", "the number 77"},
		{"export --at 3s -", one, 2, "", "--at goes with a scenario"},
		{"export --handout #example=borrowing", "", 2, "", "--handout takes a lesson"},
	} {
		var stdout, stderr strings.Builder
		status := execute(t.Context(), strings.Fields(tc.args), strings.NewReader(tc.stdin), &stdout, &stderr)
		if status != tc.status || !strings.Contains(stdout.String(), tc.stdout) || !strings.Contains(stderr.String(), tc.stderr) {
			t.Errorf("%.40s: status %d\nstdout: %.300s\nstderr: %s", tc.args, status, &stdout, &stderr)
		}
	}
}
