package phrase

import "testing"

func TestPhrases(t *testing.T) {
	for _, tc := range [][2]string{
		{Time(1500), "1.5 s"},
		{Time(303_000), "5 min 3 s"},
		{Time(7_260_000), "2 h 1 min"},
		{Memory(8192), "8 GB"},
		{Memory(-2049), "-2,049 MB"},
		{Plural(1, "app"), "1 app"},
		{Plural(1200, "app"), "1,200 apps"},
		{Seconds(300_000), "300 s"},
		{Megabytes(8192), "8192 MB"},
		{FractionalMegabytes(819.2), "819.2 MB"},
		{Percent(1.0 / 3), "33.33%"},
		{NumberOf(1200, "vcore"), "1200 vcores"},
		{Number(float64(float32(0.1))), "0.1"},
		{List(nil), ""},
		{List([]string{"a", "b", "c"}), "a, b and c"},
		{List([]string{"a", "b", "c", "d"}), "a, b and 2 more"},
	} {
		if tc[0] != tc[1] {
			t.Errorf("got %q, want %q", tc[0], tc[1])
		}
	}
}

func TestGigabytesHaveADecimalUnlessTheyAreWhole(t *testing.T) {
	for mb, want := range map[int64]string{0: "0", 8192: "8", 2049: "2.0", 51: "<0.1", 52: "0.1", -1536: "-1.5", 1024*1200 + 512: "1,200.5"} {
		if got := InGigabytes(mb); got != want {
			t.Errorf("%d MB gives %s, want %s", mb, got, want)
		}
	}
}
