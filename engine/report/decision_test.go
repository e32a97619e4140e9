package report

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/resource"
)

func TestTemplates(t *testing.T) {
	d := &Decision{App: "{need}", Queue: "root.a", Partition: "gpu", Containers: Containers{4, 2}, Operands: []Operand{
		{Name: "need", Amount: resource.Of(2048, 1)},
		{Name: "share", Kind: NumberOperand, Number: float64(float32(0.1))},
		{Name: "apps", Kind: NumberOperand, Number: 1},
		{Name: "wait", Kind: MillisOperand, Number: 1500},
		{Name: "unit", Kind: TextOperand, Text: "vcores"},
	}}
	for template, want := range map[string]string{
		"{app} in {queue} loses {containers}": "{need} in root.a@gpu loses 2 containers",
		"{need}, {need:both}, {need:hadoop}":  "2048 MB, 2048 MB / 1 vcore, <memory:2048, vCores:1>",
		"{apps:unit}, {share:unit}":           "1 vcore, 0.1 vcores",
		"{share} is {share:%}":                "0.1 is 10%",
		"{apps:app} for {wait}":               "1 app for 1.5 s",
	} {
		if got := d.fill(template); got != want {
			t.Errorf("%q gives %q, want %q", template, got, want)
		}
	}
}

func TestComparisons(t *testing.T) {
	// a has less memory than b and more vcores; its vcores are the largest share of the whole.
	operands := []Operand{{Name: "a", Amount: resource.Of(10, 8)}, {Name: "b", Amount: resource.Of(50, 2)}, {Name: "whole", Amount: resource.Of(100, 10)}}
	for measure, holding := range map[Measure]string{ByMemory: "< <=", ByEach: "< >", ByDominant: ">= >"} {
		d := &Decision{Measure: measure, Operands: operands}
		var held []string
		for _, operator := range []string{"<", "<=", "=", ">=", ">"} {
			if d.meets([]string{"a", operator, "b"}) {
				held = append(held, operator)
			}
		}
		if got := strings.Join(held, " "); got != holding {
			t.Errorf("by %s, %q hold; want %q", measure, got, holding)
		}
	}
}

func TestAnInfiniteOperandStillMakesJSON(t *testing.T) {
	d := &Decision{Operands: []Operand{{Name: "ratio", Kind: NumberOperand, Number: math.Inf(1)}}, Settings: []*Setting{{Key: "weight"}}}
	text, err := json.Marshal(d)
	if err != nil || !strings.Contains(string(text), `"operands":{"ratio":"+Inf"},"setting":"weight"`) {
		t.Errorf("got %s, %v", text, err)
	}
}

func TestEveryKindOfOperandIsReadBack(t *testing.T) {
	want := []Operand{
		{Name: "label", Kind: TextOperand, Text: "{gpu}"},
		{Name: "max", Amount: resource.Of(math.MaxInt64-1, 1)},
		{Name: "ratio", Kind: NumberOperand, Number: math.Inf(-1)},
		{Name: "share", Kind: NumberOperand, Number: 0.1},
		{Name: "wait", Kind: MillisOperand, Number: 1500},
	}
	text, err := json.Marshal(&Decision{Operands: want})
	if err != nil {
		t.Fatal(err)
	}
	var got Decision
	if err := json.Unmarshal(text, &got); err != nil || !slices.Equal(got.Operands, want) {
		t.Errorf("%s gives %+v, %v", text, got.Operands, err)
	}
	if err := json.Unmarshal([]byte(`{"operands": {"need": [1]}}`), &got); err == nil {
		t.Error("a list was taken for an operand")
	}
}

func TestVerifyRefusesATimeThatWouldBeReadBackAsANumber(t *testing.T) {
	d := &Decision{Reason: "am-launching", Operands: []Operand{{Name: "call", Kind: MillisOperand}}}
	if err := d.Verify(); err != nil {
		t.Fatal(err)
	}
	d.Operands = append(d.Operands, Operand{Name: "soon", Kind: MillisOperand})
	if d.Verify() == nil {
		t.Error("a time under an unknown name passes")
	}
}
