package setting

import "testing"

func TestAVersionGetsTheNearestRelease(t *testing.T) {
	for version, want := range map[string]Release{
		"3.3.6":             Hadoop336,
		"3.3":               Hadoop336,
		"Hadoop 3.4.0":      Hadoop342,
		"v3.3.3-amzn-1":     Hadoop336,
		"3.1.1.7.1.7.0-551": Hadoop310,
		"3.2.4":             Hadoop310,
		"2.10.2":            Hadoop310,
		"3.6-SNAPSHOT":      Hadoop350,
		"4.0.0":             Hadoop350,
		"3":                 "",
		"latest":            "",
		"":                  "",
	} {
		if got, ok := NearestRelease(version); got != want || ok != (want != "") {
			t.Errorf("%q gives %q, %t; want %q", version, got, ok, want)
		}
	}
}

func TestAReleaseHasTheChangesOfThoseBefore(t *testing.T) {
	change := &Patch{Since: Hadoop342}
	for release, want := range map[Release]bool{Hadoop310: false, Hadoop336: false, Hadoop342: true, Hadoop350: true} {
		if release.Has(change) != want || release.Has(ClusterAMShare) || !release.Has(ExactUsage) {
			t.Errorf("%s has the wrong switches", release)
		}
	}
}
