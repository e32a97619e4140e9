package setting

import (
	"slices"
	"strconv"
	"strings"
)

// Release is a version of Hadoop. It stands for a set of patch switches and nothing more: no rule asks which release
// runs, and a property's default depends on it only through a switch.
type Release string

// ReferenceName is the version of the reference release.
const ReferenceName = "3.4.2"

// The releases.
const (
	Hadoop310 Release = "3.1.0"
	Hadoop336 Release = "3.3.6"
	Hadoop342 Release = ReferenceName
	Hadoop350 Release = "3.5.0"

	// Reference is the release of a scenario that names none, and the one whose defaults the tables give.
	Reference = Hadoop342
)

// Releases lists the releases, oldest first.
func Releases() []Release { return []Release{Hadoop310, Hadoop336, Hadoop342, Hadoop350} }

// Has reports whether the release has a patch.
func (r Release) Has(p *Patch) bool {
	releases := Releases()
	return !p.IsProposal() && slices.Index(releases, r) >= slices.Index(releases, p.Since)
}

// NearestRelease reads a version, as Apache or a vendor writes it: 3.3.6, 3.3, v3.3.3-amzn-1, 3.1.1.7.1.7.0-551.
// It gives the release of the same minor line, or else of the nearest one, and the older of two that are as near.
func NearestRelease(version string) (nearest Release, ok bool) {
	wanted, ok := minorLine(version)
	if !ok {
		return "", false
	}
	least := 0
	for _, release := range Releases() {
		line, _ := minorLine(string(release))
		distance := max(line-wanted, wanted-line)
		if nearest == "" || distance < least {
			nearest = release
			least = distance
		}
	}
	return nearest, true
}

// minorLine numbers a version's minor line so that later lines have larger numbers.
func minorLine(version string) (int, bool) {
	const minorsInAMajor = 1000
	version = strings.TrimPrefix(strings.ToLower(version), "hadoop")
	version = strings.TrimLeft(version, " -v")
	majorText, rest, _ := strings.Cut(version, ".")
	minorText, _, _ := strings.Cut(rest, ".")
	minorText, _, _ = strings.Cut(minorText, "-")
	major, majorErr := strconv.ParseUint(majorText, 10, 8)
	minor, minorErr := strconv.ParseUint(minorText, 10, 8)
	return int(major)*minorsInAMajor + int(minor), majorErr == nil && minorErr == nil
}
