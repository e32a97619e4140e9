package report

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"

	"github.com/yarnlab/yarnlab/engine/phrase"
)

// decisionFields is a Decision without its methods, which encoding/json would otherwise call again.
type decisionFields Decision

// MarshalJSON adds what is derived from the record: the sentence, the comparison and the responsible setting's key.
func (d *Decision) MarshalJSON() ([]byte, error) {
	out := struct {
		*decisionFields
		Operands   map[string]any `json:"operands"`
		Comparison string         `json:"comparison,omitempty"`
		Setting    string         `json:"setting"`
		Text       string         `json:"text"`
		Diagnostic string         `json:"diagnostic,omitempty"`
	}{
		decisionFields: (*decisionFields)(d),
		Operands:       make(map[string]any, len(d.Operands)),
		Comparison:     d.Comparison(),
		Text:           d.Text(),
		Diagnostic:     d.Diagnostic(),
	}
	for _, o := range d.Operands {
		out.Operands[o.Name] = o.jsonValue()
	}
	if len(d.Settings) > 0 {
		out.Setting = d.Settings[0].Key
	}
	return json.Marshal(out)
}

func (o Operand) jsonValue() any {
	switch {
	case o.Kind == AmountOperand:
		return o.Amount
	case o.Kind == TextOperand:
		return o.Text
	case math.IsNaN(o.Number) || math.IsInf(o.Number, 0):
		return phrase.Number(o.Number) // JSON has no number for these.
	}
	return o.Number
}

// UnmarshalJSON reads what MarshalJSON writes. The sentence and the rest are derived from the record again.
func (d *Decision) UnmarshalJSON(data []byte) error {
	in := struct {
		*decisionFields
		Operands map[string]json.RawMessage `json:"operands"`
	}{decisionFields: (*decisionFields)(d)}
	if err := json.Unmarshal(data, &in); err != nil {
		return err
	}
	names := make([]string, 0, len(in.Operands))
	for name := range in.Operands {
		names = append(names, name)
	}
	slices.Sort(names)
	d.Operands = make([]Operand, len(names))
	for i, name := range names {
		d.Operands[i].Name = name
		if err := d.Operands[i].readValue(in.Operands[name]); err != nil {
			return err
		}
	}
	return nil
}

// readValue sets the kind and the value of an operand that has its name.
func (o *Operand) readValue(value json.RawMessage) (err error) {
	switch text := string(value); {
	case text[0] == '{':
		o.Kind = AmountOperand
		return json.Unmarshal(value, &o.Amount)
	case text == `"NaN"`, text == `"+Inf"`, text == `"-Inf"`:
		// A name that is spelled like one of these becomes a number too, and is still worded the same.
		o.Kind = NumberOperand
		o.Number, err = strconv.ParseFloat(text[1:len(text)-1], 64)
		return err
	case text[0] == '"':
		o.Kind = TextOperand
		return json.Unmarshal(value, &o.Text)
	}
	o.Kind = numberKind(o.Name)
	return json.Unmarshal(value, &o.Number)
}

// numberKind tells a time from any other number by the operand's name, since JSON writes the two alike.
// Verify holds every decision to this list.
func numberKind(name string) OperandKind {
	switch name {
	case "age", "at", "call", "delay", "due", "interval", "last", "life", "marked", "markedAt", "next", "now", "since",
		"timeout", "wait", "waited":
		return MillisOperand
	}
	return NumberOperand
}
