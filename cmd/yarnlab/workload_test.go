package main

import (
	"bytes"
	"compress/gzip"
	"os"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/scenario"
)

func TestEveryCommandTakesAWorkload(t *testing.T) {
	t.Chdir(t.TempDir())
	const table = "name,queue,submit,duration,tasks,memory\nnightly,etl,0s,5s,2,1g\n"
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	// Blank rows take the file past the limit on a text.
	_, _ = w.Write([]byte(table + strings.Repeat(strings.Repeat(" ", 999)+"\n", 9000)))
	_ = w.Close()
	for name, data := range map[string][]byte{"fair.xml": []byte(oneFairQueue), "jobs.csv": []byte(table), "large.gz": zipped.Bytes()} {
		if err := os.WriteFile(name, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for line, want := range map[string]string{
		"run fair.xml jobs.csv --json":                               "nightly",
		"run fair.xml large.gz --json":                               "nightly",
		"convert fair.xml --workload large.gz":                       "name: nightly",
		"explain fair.xml nightly --workload jobs.csv":               "nightly",
		"fix fair.xml nightly --workload jobs.csv":                   "nightly",
		"check fair.xml --workload jobs.csv":                         "ok",
		"diff fair.xml --set root.etl.maxRunningApps=0 --workload -": "nightly",
	} {
		var stdout, stderr strings.Builder
		status := execute(t.Context(), strings.Fields(line), strings.NewReader(table), &stdout, &stderr)
		if status != 0 || !strings.Contains(stdout.String(), want) {
			t.Errorf("%s: status %d\n%.500s%s", line, status, &stdout, &stderr)
		}
	}
}

func TestAPackedScenarioIsReadPastTheLimitOnAText(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "fair.xml", oneFairQueue)
	write(t, "jobs.csv", "name,queue,submit,duration\n"+strings.Repeat(",etl,0s,5s\n", 1100))
	small := succeed(t, "convert fair.xml --workload jobs.csv")
	if !strings.Contains(small, "packedApps: ") {
		t.Fatalf("the apps are not packed: %.200s", small)
	}
	// Zeros behind the packed stream stand for the million apps that it would take to pass the limit.
	packed := strings.TrimSpace(small) + strings.Repeat("AAAA", scenario.MaxBytes/4) + "\n"
	write(t, "packed.yaml", packed)
	for _, line := range []string{"stats packed.yaml", "stats fair.xml --workload packed.yaml"} {
		wantAll(t, succeed(t, line), "1,100")
	}

	write(t, "padded.yaml", packed+"#"+strings.Repeat(" ", scenario.MaxBytes))
	if _, stderr, _ := ask(t, "", "convert padded.yaml"); !strings.Contains(stderr, "limit of 8 MiB") {
		t.Errorf("the rest of the text has no limit: %.200s", stderr)
	}
}
