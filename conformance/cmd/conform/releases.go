package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// chooseReleases lists the releases that are to judge.
func (c *comparison) chooseReleases(files []string) (releases []setting.Release, err error) {
	for _, name := range c.releases {
		release := setting.Release(name)
		if !slices.Contains(setting.Releases(), release) {
			return nil, fmt.Errorf("there is no release %q; there are %s", name, setting.Releases())
		}
		if c.record && release != setting.Reference {
			return nil, errors.New("only the reference release's answers are recorded")
		}
		releases = append(releases, release)
	}
	isShortSet := c.families == nil && c.count == 0 && !c.full && !c.record
	switch {
	case releases != nil:
		return releases, nil
	case len(files) > 0:
		return releasesIn(files)
	case isShortSet:
		return setting.Releases(), nil
	}
	return []setting.Release{setting.Reference}, nil
}

func releasesIn(files []string) (releases []setting.Release, err error) {
	for _, path := range files {
		cases, err := readCases(path)
		if err != nil {
			return nil, err
		}
		for _, c := range cases {
			releases = append(releases, scenario.Read(string(c.Scenario)).Release())
		}
	}
	slices.Sort(releases)
	return slices.Compact(releases), nil
}

// forRelease names the release in a scenario's JSON, unless that names its own or means this one already.
func forRelease(text string, release setting.Release) string {
	if release == setting.Reference || scenario.Read(text).Get("hadoop").Given() {
		return text
	}
	return `{"hadoop":"` + string(release) + `",` + strings.TrimPrefix(text, "{")
}

// isAsReleased reports whether a scenario leaves each switch as its release has it. No jars can judge any other.
func isAsReleased(document *scenario.Document) bool {
	for _, patch := range setting.Patches() {
		if document.Has(patch) != document.Release().Has(patch) {
			return false
		}
	}
	return true
}
