package record

import (
	"slices"
	"testing"

	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report"
)

func TestADecisionThatSaysTheSameIsShared(t *testing.T) {
	var recorder Recorder
	var standing *report.Decision
	about := About{Reason: "queue-am-limit", Queue: "root.etl"}
	first := recorder.Make(&standing, about, nil, operand.Number("limit", 4))
	if again := recorder.Make(&standing, about, nil, operand.Number("limit", 4)); again != first {
		t.Error("the same decision was made twice")
	}
	raised := recorder.Make(&standing, about, nil, operand.Number("limit", 5))
	if raised == first || standing != raised || first.Operands[0].Number != 4 {
		t.Errorf("after a change: first %+v, standing %+v", first, standing)
	}
}

func TestEachSettingIsCitedOnce(t *testing.T) {
	percent, factor := &report.Setting{Key: "percent"}, &report.Setting{Key: "factor"}
	d := new(Recorder).Make(nil, About{}, Cite{nil, percent, factor, percent})
	if !slices.Equal(d.Settings, []*report.Setting{percent, factor}) {
		t.Errorf("settings = %v", d.Settings)
	}
}

func TestTakeEndsAStep(t *testing.T) {
	var recorder Recorder
	standing := recorder.Make(nil, About{Reason: "standing"}, nil)
	recorder.Note(nil, About{Reason: "event"}, nil)
	recorder.List(nil, standing)
	first := recorder.Take()
	recorder.List(standing)
	if second := recorder.Take(); len(first) != 2 || first[0].Reason != "event" || !slices.Equal(second, first[1:]) {
		t.Errorf("steps: %v then %v", first, second)
	}
}
