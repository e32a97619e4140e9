package main

import (
	"bytes"
	"compress/gzip"
	"os"
	"strings"
	"testing"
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
