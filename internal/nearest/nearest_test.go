package nearest

import "testing"

func TestLikely(t *testing.T) {
	known := []string{"nodes", "apps", "maxAMShare", "until"}
	for name, want := range map[string]string{"node": "nodes", "MAXAMSHARE": "maxAMShare", "maxAMShaer": "maxAMShare", "zebra": ""} {
		if got, likely := Likely(name, known); likely != (want != "") || likely && got != want {
			t.Errorf("Likely(%q) = %q, %v; want %q", name, got, likely, want)
		}
	}
}
