package handout

import (
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/internal/page/lesson"
	"github.com/yarnlab/yarnlab/scenarios"
)

func written(t *testing.T, edits ...string) (string, error) {
	t.Helper()
	text, err := scenarios.FS.ReadFile("lessons/dead-zone.yaml")
	if err != nil {
		t.Fatal(err)
	}
	course, err := lesson.ParseCourse(strings.NewReplacer(edits...).Replace(string(text)))
	if err != nil {
		t.Fatal(err)
	}
	var html strings.Builder
	err = Write(&html, course)
	return html.String(), err
}

func TestTheAnswersComeAfterEverythingElse(t *testing.T) {
	html, err := written(t)
	if err != nil {
		t.Fatal(err)
	}
	work, answers, _ := strings.Cut(html, `class="answers"`)
	for _, part := range []string{"queueA has <strong>46 MB</strong>", "<li>None</li>", "<dt>dead zone</dt>", "<img"} {
		if !strings.Contains(work, part) {
			t.Errorf("the learner's pages lack %q", part)
		}
	}
	for _, part := range []string{"a trigger, not a target", "capacity: 0.06"} {
		if strings.Contains(work, part) || !strings.Contains(answers, part) {
			t.Errorf("%q should be among the answers alone", part)
		}
	}
}

func TestALessonsTextStaysText(t *testing.T) {
	html, err := written(t, "The dead zone", "</title><script>", "Yet no", "<script>", `"None"`, `"<script>"`, "0.06", "<script>")
	if err != nil || strings.Contains(html, "<script") || !strings.Contains(html, "&lt;script&gt;") {
		t.Errorf("error %v in:\n%s", err, html)
	}
}

func TestASceneThatDoesNotRunWritesNothing(t *testing.T) {
	html, err := written(t, "defaults: tests", "defaults: none")
	if err == nil || html != "" {
		t.Errorf("error %v, with %d bytes written", err, len(html))
	}
}
