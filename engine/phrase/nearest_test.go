package phrase

import "testing"

func TestLikely(t *testing.T) {
	known := []string{"nodes", "apps", "maxAMShare", "until"}
	for name, want := range map[string]string{"node": "nodes", "MAXAMSHARE": "maxAMShare", "maxAMShaer": "maxAMShare", "zebra": ""} {
		if got, likely := Likely(name, known); likely != (want != "") || likely && got != want {
			t.Errorf("Likely(%q) = %q, %v; want %q", name, got, likely, want)
		}
	}
}

func TestTheBandChangesNoDistanceWithinIt(t *testing.T) {
	words := []string{""}
	for i := 0; len(words[i]) < 6; i++ {
		words = append(words, words[i]+"a", words[i]+"b")
	}
	for _, a := range words {
		for _, b := range words {
			whole := distance(a, b, maxLength)
			for most := range 5 {
				if got := distance(a, b, most); min(got, most+1) != min(whole, most+1) {
					t.Fatalf("%q to %q within %d: got %d of %d", a, b, most, got, whole)
				}
			}
		}
	}
}
