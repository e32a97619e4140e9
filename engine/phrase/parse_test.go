package phrase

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
		{ParseWhole, "-1", -1}, {ParseWhole, "8,192", 8192}, {ParseWhole, "40.0", 40}, {ParseWhole, "1e3", 1000}, {ParseWhole, "010", 10},
		{ParseMegabytes, "8192", 8192}, {ParseMegabytes, "8g", 8192}, {ParseMegabytes, " 8 GB ", 8192}, {ParseMegabytes, "1.5GiB", 1536},
		{ParseMegabytes, "512 mb", 512}, {ParseMegabytes, "1T", 1 << 20},
		{ParseMillis, "0", 0}, {ParseMillis, "90s", 90_000}, {ParseMillis, "5m", 300_000}, {ParseMillis, "1h 30m", 5_400_000},
		{ParseMillis, "1.1s", 1100}, {ParseMillis, "2 Minutes", 120_000}, {ParseMillis, "1m0s", 60_000}, {ParseMillis, "250ms", 250},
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
		{ParseWhole, "NaN", "not a number"}, {ParseWhole, ".inf", "not a number"}, {ParseWhole, "1e999", "too large"},
		{ParseWhole, "4294967297", "too large"}, {ParseWhole, "1.5", "not a whole number"}, {ParseWhole, "", "not a number"},
		{ParseWhole, "1.000", "could mean 1 or 1000"}, {ParseMegabytes, "1,5 GB", "comma"}, {ParseMegabytes, "0,500 GB", "comma"},
		{ParseMegabytes, "8 cores", "not a size"},
		{ParseMegabytes, "9999999 TB", "too large"}, {ParseMillis, "30", "needs a unit"}, {ParseMillis, "-5s", "negative"},
		{ParseMillis, "soon", "not a time"}, {ParseMillis, "1m30", "not a time"}, {ParseMillis, "99999d", "too large"}, {ParseMillis, "", "not a time"},
	} {
		if got, err := tc.read(tc.text); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%q = %d, %v; want an error with %q", tc.text, got, err, tc.want)
		}
	}
}
