package conf

import (
	"math"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// A larger number is refused, so that sums and products of settings cannot wrap.
const maxMagnitude = 1e15

// Value is a setting in effect. Reading it as a type that it is not records a problem and gives the default.
// Each read parses the text, so read once and keep the result.
type Value struct {
	*report.Setting
	fallback string
	problems *problem.List
}

// IsSet reports whether the value is written, here or where it is inherited from.
func (v Value) IsSet() bool { return v.Origin != report.Default }

// Or returns v if it is set, and otherwise the value of a parent queue or a general key under v's own key.
func (v Value) Or(general Value) Value {
	if v.IsSet() {
		v.fallback = general.Value
		return v
	}
	s := *general.Setting
	s.Key = v.Key
	s.Queue = v.Queue
	if general.Origin == report.Written {
		s.Origin = report.Inherited
		s.From = general.Key
		if general.Queue != "" && general.Queue != v.Queue {
			s.From = general.Queue
		}
	}
	return Value{&s, general.fallback, v.problems}
}

// Bool reads true or false in any case. Hadoop takes anything else as unset.
func (v Value) Bool() bool {
	text := strings.ToLower(v.Value)
	if text != "true" && text != "false" {
		if v.Origin == report.Written {
			v.problems.Warn(report.Ignored, v.At,
				"%s is %q, which is neither true nor false, so Hadoop ignores it", v.Key, v.Value)
		}
		text = strings.ToLower(v.fallback)
	}
	return text == "true"
}

// Int reads a whole number, decimal or with 0x.
func (v Value) Int() int64 {
	digits := v.Value
	base := 10
	sign, hexDigits, isHex := strings.Cut(strings.ToLower(digits), "0x")
	if isHex && (sign == "" || sign == "-") {
		digits = sign + hexDigits
		base = 16
	}
	n, err := strconv.ParseInt(digits, base, 64)
	if err != nil || math.Abs(float64(n)) > maxMagnitude {
		v.refuse("a whole number")
		n, _ = strconv.ParseInt(v.fallback, 10, 64)
	}
	return n
}

// Float32 reads a number that Hadoop keeps as a float.
func (v Value) Float32() float32 { return float32(v.float(32)) }

// Float64 reads a number that Hadoop keeps as a double.
func (v Value) Float64() float64 { return v.float(64) }

func (v Value) float(bits int) float64 {
	n, ok := ParseFloat(v.Value, bits)
	if !ok {
		v.refuse("a number")
		n, _ = ParseFloat(v.fallback, bits)
	}
	return n
}

// ParseFloat reads a number as Java does, with an optional f or d after it. It fails on NaN and on huge numbers.
func ParseFloat(text string, bits int) (float64, bool) {
	text = strings.TrimSpace(text)
	if last := len(text) - 1; last > 0 && strings.ContainsRune("fFdD", rune(text[last])) {
		text = text[:last]
	}
	n, err := strconv.ParseFloat(text, bits)
	if err != nil || strings.Contains(text, "_") || math.IsNaN(n) || math.Abs(n) > maxMagnitude {
		return 0, false
	}
	return n, true
}

// List reads names between commas.
func (v Value) List() []string { return setting.Split(v.Value) }

func (v Value) refuse(want string) {
	if v.IsSet() {
		v.problems.Refuse(v.At, "%s must be %s of at most 15 digits, not %q", v.writtenKey(), want, v.Value)
	}
}

// writtenKey is the key that the value stands under in the input, which for an inherited one is not its own.
func (v Value) writtenKey() string {
	isFromQueue := v.From == "root" || strings.HasPrefix(v.From, "root.")
	switch {
	case v.Origin != report.Inherited:
		return v.Key
	case isFromQueue:
		return strings.Replace(v.Key, v.Queue, v.From, 1)
	}
	return v.From
}
