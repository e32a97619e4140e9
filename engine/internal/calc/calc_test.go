package calc

import (
	"math"
	"testing"

	"github.com/yarnlab/yarnlab/engine/resource"
)

var (
	of      = resource.Of
	cluster = of(100, 10)
)

func TestCompare(t *testing.T) {
	for name, tc := range map[string]struct {
		calculator  Calculator
		whole, a, b resource.Amount
		want        int
	}{
		"by default only memory counts":              {MemoryOnly, cluster, of(10, 9), of(20, 1), -1},
		"by default vcores break no tie":             {MemoryOnly, cluster, of(10, 9), of(10, 1), 0},
		"the largest share decides":                  {Dominant, cluster, of(10, 9), of(20, 1), 1},
		"the next share breaks a tie":                {Dominant, cluster, of(50, 1), of(20, 5), -1},
		"the same shares of other resources tie":     {Dominant, cluster, of(50, 2), of(20, 5), 0},
		"a resource that the whole lacks is a tie":   {Dominant, of(100, 0), of(10, 9), of(20, 1), -1},
		"with no whole, more of something is more":   {Dominant, of(0, 0), of(10, 2), of(10, 1), 1},
		"with no whole, amounts that disagree tie":   {Dominant, of(0, 0), of(10, 2), of(20, 1), 0},
		"one positive resource is more than nothing": {Dominant, cluster, of(-90, 1), of(0, 0), 1},
	} {
		got := tc.calculator.Compare(tc.whole, tc.a, tc.b)
		reversed := tc.calculator.Compare(tc.whole, tc.b, tc.a)
		if got != tc.want || reversed != -tc.want {
			t.Errorf("%s: got %d, and %d the other way round; want %d", name, got, reversed, tc.want)
		}
	}
}

func TestAmounts(t *testing.T) {
	step := of(1024, 2)
	most := of(4096, 4)
	halfAndQuarter := func(kind resource.Kind) float64 {
		return map[resource.Kind]float64{resource.Memory: 0.5, resource.VCores: 0.25}[kind]
	}
	for name, tc := range map[string]struct{ got, want resource.Amount }{
		"Min returns one operand whole":           {Dominant.Min(cluster, of(10, 9), of(20, 1)), of(20, 1)},
		"Max returns the first on a tie":          {MemoryOnly.Max(cluster, of(10, 1), of(10, 9)), of(10, 1)},
		"Scale truncates":                         {Scale(cluster, float64(float32(0.7))), of(69, 6)},
		"ScaleUp takes the ceiling":               {ScaleUp(of(8192, 20), float64(float32(0.4))), of(3277, 9)},
		"each resource rounds to its own step":    {Dominant.RoundUp(of(1025, 3), step), of(2048, 4)},
		"the default calculator invents a vcore":  {MemoryOnly.RoundUp(of(1025, 3), step), of(2048, 1)},
		"it gives no vcore without memory":        {MemoryOnly.RoundDown(of(1000, 3), step), of(0, 0)},
		"a step of zero rounds nothing":           {Dominant.RoundDown(of(1025, 3), of(0, 2)), of(1025, 2)},
		"a request is raised and capped":          {Dominant.Normalize(of(1, 9), step, most, step), of(1024, 4)},
		"by default the minimum is the last step": {MemoryOnly.Normalize(of(1025, 1), step, most, of(0, 0)), of(2048, 1)},
		"division rounds up":                      {Dominant.DivideUp(cluster, 3), of(34, 4)},
		"division by zero gives nothing":          {Dominant.DivideUpFloat(cluster, 0), of(0, 0)},
		"division by a float loses the 25th bit":  {Dominant.DivideUpFloat(of(1<<24+1, 3), 1), of(1<<24, 3)},
		"by default a product rounds half up":     {MemoryOnly.ScaleUp(of(10, 10), 0.25, Unit), of(3, 1)},
		"by default less than half rounds down":   {MemoryOnly.ScaleUp(of(10, 10), 0.24, Unit), of(2, 1)},
		"a dominant product rounds up":            {Dominant.ScaleUp(of(10, 10), 0.24, Unit), of(3, 3)},
		"each resource may have its own factor":   {Dominant.ScaleEachUp(cluster, halfAndQuarter), of(50, 3)},
		"ScaleDown ends on a step":                {Dominant.ScaleDown(most, 0.9, step), of(3072, 2)},
	} {
		if tc.got != tc.want {
			t.Errorf("%s: got %v, want %v", name, tc.got, tc.want)
		}
	}
}

func TestOnlyTheDominantCalculatorSeesVCores(t *testing.T) {
	for name, seesVCores := range map[string]func(Calculator) bool{
		"Fits":           func(c Calculator) bool { return !c.Fits(of(100, 11), cluster) },
		"AnyPositive":    func(c Calculator) bool { return c.AnyPositive(of(0, 1)) },
		"AllPositive":    func(c Calculator) bool { return !c.AllPositive(of(1, 0)) },
		"InvalidDivisor": func(c Calculator) bool { return c.InvalidDivisor(of(1, 0)) },
		"Count":          func(c Calculator) bool { return c.Count(cluster, of(10, 3)) == 3 },
		"Ratio":          func(c Calculator) bool { return c.Ratio(of(10, 5), cluster) == 0.5 },
		"Divide":         func(c Calculator) bool { return c.Divide(cluster, of(10, 5), of(25, 1)) == 2 },
	} {
		if seesVCores(MemoryOnly) || !seesVCores(Dominant) {
			t.Errorf("%s sees vcores: %t by default, %t if dominant", name, seesVCores(MemoryOnly), seesVCores(Dominant))
		}
	}
}

func TestNothingOverNothing(t *testing.T) {
	var nothing resource.Amount
	if got := MemoryOnly.Divide(cluster, nothing, nothing); got != 0 {
		t.Errorf("by default it is %v, want 0", got)
	}
	if got := Dominant.Divide(cluster, nothing, nothing); !math.IsNaN(float64(got)) {
		t.Errorf("the dominant calculator gives %v, want NaN", got)
	}
}

func TestJavaNumbers(t *testing.T) {
	for name, tc := range map[string]struct{ got, want int64 }{
		"a cast truncates toward zero":     {Long(-1.9), -1},
		"NaN becomes zero":                 {Long(math.NaN()), 0},
		"a long stops at its largest":      {Long(math.Inf(1)), math.MaxInt64},
		"an int stops at its smallest":     {Int(-1e12), math.MinInt32},
		"a zero divisor gives zero":        {CeilDiv(5, 0), 0},
		"a negative quotient comes out up": {CeilDiv(-4, 2), -1},
	} {
		if tc.got != tc.want {
			t.Errorf("%s: got %d, want %d", name, tc.got, tc.want)
		}
	}
}
