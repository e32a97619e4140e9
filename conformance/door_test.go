package conformance

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/conformance/internal/verdict"
	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/generate"
	"github.com/yarnlab/yarnlab/scenarios"
)

// forEachRun tests the run of every gallery scenario, and of the first few that were recorded in each family.
func forEachRun(t *testing.T, perFamily int, test func(*testing.T, *engine.Scenario, *report.Report)) {
	t.Helper()
	texts := map[string]string{}
	names, err := fs.Glob(scenarios.FS, "*.yaml")
	if err != nil || len(names) == 0 {
		t.Fatalf("no gallery: %v", err)
	}
	for _, name := range names {
		text, err := scenarios.FS.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		texts[name] = string(text)
	}
	for _, family := range generate.Families() {
		recordings, err := verdict.Load(filepath.Join("testdata", family.Name+".jsonl.gz"))
		if err != nil {
			t.Fatal(err)
		}
		for i, recording := range recordings[:min(perFamily, len(recordings))] {
			texts[family.Name+"-"+strconv.Itoa(i)] = string(recording.Scenario)
		}
	}

	for name, text := range texts {
		t.Run(name, func(t *testing.T) {
			s, err := engine.Parse(text)
			var r *report.Report
			if err == nil {
				r, err = engine.Run(t.Context(), s, engine.Options{})
			}
			if err != nil && strings.HasSuffix(name, ".yaml") {
				t.Fatal(err)
			}
			if err != nil {
				t.Skip("some recorded scenarios are refused, as Hadoop refuses them")
			}
			test(t, s, r)
		})
	}
}

func TestAReportSurvivesJSON(t *testing.T) {
	forEachRun(t, 2, func(t *testing.T, _ *engine.Scenario, original *report.Report) {
		written := encodeReport(t, original)
		decoded := &report.Report{}
		if err := json.Unmarshal(written, decoded); err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(encodeReport(t, decoded), written) {
			t.Error("the decoded report is written differently")
		}
		for i, step := range original.Steps {
			for j, want := range step.Decisions {
				checkDecodedDecision(t, decoded.Steps[i].Decisions[j], want)
			}
		}
	})
}

func encodeReport(t *testing.T, r *report.Report) []byte {
	t.Helper()
	text, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func checkDecodedDecision(t *testing.T, got, want *report.Decision) {
	t.Helper()
	if got.Text() != want.Text() || !slices.Equal(got.Arithmetic(), want.Arithmetic()) {
		t.Fatalf("got %q %q, want %q %q", got.Text(), got.Arithmetic(), want.Text(), want.Arithmetic())
	}
	for _, operand := range want.Operands {
		decoded, _ := got.Operand(operand.Name)
		// NaN equals nothing, and as text it cannot be told from the number.
		isNaN := operand.Text == "NaN" || strconv.FormatFloat(operand.Number, 'g', -1, 64) == "NaN"
		if decoded != operand && !isNaN {
			t.Fatalf("%s: got %+v, want %+v", want.Reason, decoded, operand)
		}
	}
}
