package further

import (
	"testing"

	"github.com/yarnlab/yarnlab/engine/resource"
)

func TestAFigureIsConvertedToItsResourcesUnit(t *testing.T) {
	for _, tc := range []struct {
		text, unit string
		want       int64
	}{
		{"4", "", 4}, {"4", "G", 4}, {"10G", "M", 10_000}, {"2 Gi", "Mi", 2048}, {"1500M", "G", 1}, {"3k", "", 3000}, {"2000m", "", 2},
	} {
		if got, err := Parse(tc.text, tc.unit); got != tc.want || err != nil {
			t.Errorf("%s in %q is %d (%v), want %d", tc.text, tc.unit, got, err, tc.want)
		}
	}
	for _, text := range []string{"", "1.5", "2g", "two", "5P"} {
		if got, err := Parse(text, ""); err == nil {
			t.Errorf("%q was read as %d", text, got)
		}
	}
}

func TestWithPrinted(t *testing.T) {
	var none resource.Amount
	for text, want := range map[string]resource.Amount{
		"<memory:1, vCores:1> on <memory:1, vCores:1, yarn.io/gpu: 2>": none,
		"<memory:1, vCores:1, yarn.io/gpu: 2, net: 10G>, x: 1":         none.With(resource.GPU, 2).With("net", 10),
		"<memory:1, vCores:1, vcores: 2, 9lives: 1, a: NaN>":           none,
	} {
		if got := WithPrinted(none, text); got != want {
			t.Errorf("%s gives %v, want %v", text, got, want)
		}
	}
}
