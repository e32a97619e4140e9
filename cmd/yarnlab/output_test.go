package main

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/internal/page/link"
)

// smallDisk takes so many bytes, and then is full.
type smallDisk struct{ room int }

func (d *smallDisk) Write(data []byte) (int, error) {
	if len(data) > d.room {
		return 0, syscall.ENOSPC
	}
	d.room -= len(data)
	return len(data), nil
}

func TestAFailedWriteIsAnError(t *testing.T) {
	for _, line := range []string{
		"run -", "run - --json", "check -", "lint -", "lint - --json", "queue -status etl -", "explain -", "convert -",
		"diff - --set etl.maxAMShare=0.5", "sweep - etl.maxAMShare 0.3", "fix - etl-3", "render -", "render - --format csv",
		"lesson ../../scenarios/lessons/dead-zone.yaml", "--help", "--version", "completion bash",
	} {
		var stderr strings.Builder
		status := execute(t.Context(), strings.Fields(line), strings.NewReader(stuckScenario), &smallDisk{}, &stderr)
		if status != statusRefused || !strings.Contains(stderr.String(), syscall.ENOSPC.Error()) {
			t.Errorf("%s: status %d, %q", line, status, &stderr)
		}
	}
}

func TestStreamedJSONIsTheKeptReport(t *testing.T) {
	changes := overrides{sets: []string{"etl.maxAMShare=0.1"}}
	cmd := &cobra.Command{}
	cmd.SetContext(t.Context())
	kept, err := changes.run(cmd, []engine.File{{Name: "-", Text: stuckScenario}}, "")
	if err != nil {
		t.Fatal(err)
	}
	var want bytes.Buffer
	if err := json.NewEncoder(&want).Encode(kept.report); err != nil {
		t.Fatal(err)
	}
	got, _, _ := ask(t, stuckScenario, "run - --json --set etl.maxAMShare=0.1")
	if got != want.String() || !strings.Contains(got, `"at":{"file":"command line"`) {
		t.Errorf("got  %.300s\nwant %.300s", got, &want)
	}
}

func TestExportRefusesWhatWouldGoWrong(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("x.yaml", []byte(stuckScenario), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Link("x.yaml", "same.yaml"); err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]string{
		"export x.yaml -o ./x.yaml":                   "would overwrite ./x.yaml",
		"export x.yaml -o same.yaml":                  "would overwrite same.yaml",
		"import http://127.0.0.1:0 x.yaml -o x.yaml":  "would overwrite x.yaml",
		"export x.yaml --panes chart,tmie":            `there is no pane "tmie"`,
		"export x.yaml --compare YARN-0":              "is neither",
		"export x.yaml --compare etl.maxAmShar=1":     "did you mean etl.maxAMShare?",
		"export x.yaml --compare etl.maxAMShare=lots": "lots",
		"export x.yaml --compare cluster-am-share=ja": "true or false",
		"export #example=borrowing&step=soon":         "an index or a time",
	} {
		if _, stderr, status := ask(t, "", line); status != statusRefused || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d, %q", line, status, stderr)
		}
	}
	if text, _ := os.ReadFile("x.yaml"); string(text) != stuckScenario {
		t.Errorf("the input is now %.80q", text)
	}
}

func TestExportOpensAtALinksStep(t *testing.T) {
	cmd := &cobra.Command{}
	cmd.SetContext(t.Context())
	for step, want := range map[string]int{"15s": 5, "16s": 5, "2": 2, "99": 99, "9999": 615} {
		page, err := new(exportFlags).page(cmd, "#example=borrowing&step="+step, "")
		shared, _ := link.Decode(page.Attributes["link"])
		if err != nil || shared.Step != want {
			t.Errorf("step=%s opens at %d, want %d; %v", step, shared.Step, want, err)
		}
	}
}

func TestFilesAreReplacedAllOrNone(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("old", []byte("kept"), 0o600); err != nil {
		t.Fatal(err)
	}
	folder := func() (listing string) {
		names, _ := fs.Glob(os.DirFS("."), "*")
		for _, name := range names {
			data, _ := os.ReadFile(name)
			listing += name + "=" + string(data) + " "
		}
		return listing
	}
	err := replaceFiles(newContent{"old", []byte("a")}, newContent{"missing/new", []byte("b")})
	if err == nil || folder() != "old=kept " {
		t.Errorf("after %v the folder holds %s", err, folder())
	}
	err = replaceFiles(newContent{"old", []byte("a")}, newContent{"new", []byte("b")})
	if err != nil || folder() != "new=b old=a " {
		t.Errorf("after %v the folder holds %s", err, folder())
	}
}
