package share

import (
	"math"
	"slices"
	"testing"
)

func TestShares(t *testing.T) {
	const unlimited = math.MaxInt64
	plain := Claim{Weight: 1, Max: unlimited}
	for name, tc := range map[string]struct {
		total  int64
		claims []Claim
		want   []int64
	}{
		"thirds add up to more than the whole": {10240, []Claim{plain, plain, plain}, []int64{3414, 3414, 3414}},
		"weights set the ratio":                {8192, []Claim{plain, {Weight: 3, Max: unlimited}}, []int64{2048, 6144}},
		"a maximum passes the rest on":         {8192, []Claim{plain, {Weight: 3, Max: 1024}}, []int64{7168, 1024}},
		"minimums are never scaled down":       {4096, []Claim{{Weight: 1, Min: 4096, Max: unlimited}, {Weight: 1, Min: 2048, Max: unlimited}}, []int64{4096, 2048}},
		"weight 0 gives exactly the minimum":   {8192, []Claim{plain, {Min: 1024, Max: unlimited}}, []int64{7168, 1024}},
		"an idle queue loses its minimum":      {8192, []Claim{plain, {Weight: 1, Min: 1024, Max: unlimited, Idle: true}}, []int64{8192, 0}},
		"every claim at its maximum":           {8192, []Claim{{Weight: 1, Max: 10}, {Weight: 2, Max: 20}}, []int64{10, 20}},
		"the smallest weight still ends":       {4096, []Claim{{Weight: math.SmallestNonzeroFloat32, Max: unlimited}}, []int64{4096}},
	} {
		t.Run(name, func(t *testing.T) {
			rate := (Overflows{}).Search(tc.claims, tc.total).Rate
			var got []int64
			for _, c := range tc.claims {
				amount, _ := rate.Share(c)
				got = append(got, amount)
			}
			if !slices.Equal(got, tc.want) {
				t.Errorf("shares = %v, want %v", got, tc.want)
			}
		})
	}
}
