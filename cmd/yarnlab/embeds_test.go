package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/internal/page/frames"
)

// unmet is a scenario whose one expectation, on its fifth line, fails.
const unmet = `yarnlab: 1
allocations: <allocations><!-- one --><queue name="etl"/></allocations>
nodes: [{memory: 8g}]
apps: [{name: job, queue: etl}]
expect: [{at: 0s, apps: {job: {containers: 6}}}]
`

func writeInto(t *testing.T, folder, name, text string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestCheckFindsTheScenariosOfEmbeds(t *testing.T) {
	folder := t.TempDir()
	mine := writeInto(t, folder, "mine.yaml", unmet)
	if status := execute(t.Context(), []string{"frames", mine, "-o", filepath.Join(folder, "mine.frames")}, nil, io.Discard, io.Discard); status != 0 {
		t.Fatal("frames exits with ", status)
	}
	indented := strings.ReplaceAll(unmet, "\n", "\n    ")
	for name, tc := range map[string]struct {
		page   string
		status int
		want   string
	}{
		"script.md":  {"# A\n\n<yarn-lab>\n  <script type=\"text/yaml\">\n    " + indented + "</script>\n</yarn-lab>\n", statusFailed, "script.md:9:"},
		"pre.html":   {"<yarn-lab><pre><code>" + strings.ReplaceAll(unmet, "<", "&lt;") + "</code></pre></yarn-lab>", statusFailed, "pre.html:5:"},
		"fence.md":   {"<yarn-lab>\n\n```yaml\n" + unmet + "```\n\n</yarn-lab>\n", statusFailed, "0 of 1 "},
		"src.rst":    {".. raw:: html\n\n   <yarn-lab src='mine.yaml'></yarn-lab>\n", statusFailed, "mine.yaml:5:"},
		"frames.mdx": {`<yarn-lab frames="mine.frames" />`, statusFailed, "mine.frames:5:"},
		"example.md": {`<yarn-lab example="borowing"></yarn-lab>`, statusRefused, "example.md:1: there is no example"},
		"moved.md":   {`<yarn-lab src="/static/x.yaml"></yarn-lab>`, 0, "/static/x.yaml is not beside this page"},
		"shown.md": {"`<yarn-lab src=mine.yaml></yarn-lab>`\n\n```html\n<yarn-lab src=mine.yaml></yarn-lab>\n```\n" +
			"<!-- <yarn-lab src=mine.yaml></yarn-lab> -->", 0, "no scenario to check"},
	} {
		var out strings.Builder
		status := execute(t.Context(), []string{"check", writeInto(t, folder, name, tc.page)}, nil, &out, &out)
		if status != tc.status || !strings.Contains(out.String(), tc.want) {
			t.Errorf("%s: status %d, want %d and %q in:\n%s", name, status, tc.status, tc.want, &out)
		}
	}
}

func TestFramesKeepTheirFlags(t *testing.T) {
	folder := t.TempDir()
	output := filepath.Join(folder, "mine.frames")
	args := []string{"frames", writeInto(t, folder, "mine.yaml", unmet+"until: 3s\n"), "-o", output,
		"--at", "2s", "--compare", "root.etl.maxAMShare=0.1", "--panes", "chart,time"}
	var out strings.Builder
	if status := execute(t.Context(), args, nil, &out, &out); status != 0 {
		t.Fatal(&out)
	}
	data, _ := os.ReadFile(output)
	r, err := frames.Read(data)
	if err != nil {
		t.Fatal(err)
	}
	first := r.Frames[0]
	isCompared := r.Scenes[first.Scene].Baseline == r.Text && strings.Contains(r.Scenes[first.Scene].Text, "maxAMShare")
	if first.Step != 2 || !isCompared || r.Attributes["panes"] != "chart time" {
		t.Errorf("step %d, scene %+v, attributes %v", first.Step, r.Scenes[first.Scene], r.Attributes)
	}
}

func TestACopiedAddressOpensAtItsPlace(t *testing.T) {
	cmd := &cobra.Command{}
	cmd.SetContext(t.Context())
	cmd.SetErr(io.Discard)
	for _, step := range []string{"4", "12s"} {
		// This example ends at 0 s, and the page steps on from there.
		address := "https://example.org/#example=preempt-evenly-fixed&before=preempt-evenly&select=app:appB&step=" + step
		shown, r, err := openView(cmd, address, "", "", "")
		if err != nil {
			t.Fatal(err)
		}
		if shown.Step != 4 || r.Last().TimeMs != 12_000 || shown.Selection != "app:appB" || shown.Baseline == "" {
			t.Errorf("step=%s opens step %d at %d ms, with %q selected", step, shown.Step, r.Last().TimeMs, shown.Selection)
		}
	}
}
