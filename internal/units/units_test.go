package units

import (
	"strings"
	"testing"
)

func TestReadsWhatPeopleWrite(t *testing.T) {
	for _, tc := range []struct {
		read func(string) (int64, error)
		text string
		want int64
	}{
		{Whole, "-1", -1}, {Whole, "8,192", 8192}, {Whole, "40.0", 40}, {Whole, "1e3", 1000}, {Whole, "010", 10},
		{Megabytes, "8192", 8192}, {Megabytes, "8g", 8192}, {Megabytes, " 8 GB ", 8192}, {Megabytes, "1.5GiB", 1536},
		{Megabytes, "512 mb", 512}, {Megabytes, "1T", 1 << 20},
		{Millis, "0", 0}, {Millis, "90s", 90_000}, {Millis, "5m", 300_000}, {Millis, "1h 30m", 5_400_000},
		{Millis, "1.1s", 1100}, {Millis, "2 Minutes", 120_000}, {Millis, "1m0s", 60_000}, {Millis, "250ms", 250},
	} {
		if got, err := tc.read(tc.text); err != nil || got != tc.want {
			t.Errorf("%q = %d, %v; want %d", tc.text, got, err, tc.want)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for _, tc := range []struct {
		read       func(string) (int64, error)
		text, want string
	}{
		{Whole, "NaN", "not a number"}, {Whole, ".inf", "not a number"}, {Whole, "1e999", "too large"},
		{Whole, "4294967297", "too large"}, {Whole, "1.5", "not a whole number"}, {Whole, "", "not a number"},
		{Whole, "1.000", "could mean 1 or 1000"}, {Megabytes, "1,5 GB", "comma"}, {Megabytes, "0,500 GB", "comma"},
		{Megabytes, "8 cores", "not a size"},
		{Megabytes, "9999999 TB", "too large"}, {Millis, "30", "needs a unit"}, {Millis, "-5s", "negative"},
		{Millis, "soon", "not a time"}, {Millis, "1m30", "not a time"}, {Millis, "99999d", "too large"}, {Millis, "", "not a time"},
	} {
		if got, err := tc.read(tc.text); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%q = %d, %v; want an error with %q", tc.text, got, err, tc.want)
		}
	}
}
