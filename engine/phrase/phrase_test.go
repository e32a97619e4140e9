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
		{List(nil), ""},
		{List([]string{"a", "b", "c"}), "a, b and c"},
		{List([]string{"a", "b", "c", "d"}), "a, b and 2 more"},
	} {
		if tc[0] != tc[1] {
			t.Errorf("got %q, want %q", tc[0], tc[1])
		}
	}
}
