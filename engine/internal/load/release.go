package load

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

func (l *loader) readRelease(hadoop value) {
	version := strings.TrimSpace(l.text(hadoop))
	if version == "" {
		return
	}
	release, ok := setting.NearestRelease(version)
	if !ok {
		l.refuse(hadoop.At(), "hadoop must be a version such as %s, not %s", setting.Reference, phrase.Quote(version))
		return
	}
	l.scenario.Hadoop = release
	if !strings.HasSuffix(version, string(release)) {
		l.problems.Warn(report.Note, hadoop.At(),
			"yarnlab does not have Hadoop %s, and decides as the nearest release that it has, %s", version, release)
	}
}

func (l *loader) readPatches(switches value) {
	s := l.scenario
	patches := setting.Patches()
	names := make([]string, len(patches))
	for i, p := range patches {
		names[i] = p.Name
	}
	for _, written := range l.entries(switches) {
		name, ok := l.known(written, "patches", names)
		if !ok {
			continue
		}
		if slices.ContainsFunc(s.Patches, func(p scenario.Patch) bool { return p.Name == name }) {
			l.refuse(written.KeyAt(), "%s is given twice", name)
			continue
		}
		patch := patches[slices.Index(names, name)]
		if patch.Scope&l.scope() == 0 {
			l.problems.Warn(report.Ignored, written.KeyAt(), "the patch %s has no effect on %s", name, describe(s.Source))
		}
		on := l.boolean(written, s.Release().Has(patch))
		s.Patches = append(s.Patches, scenario.Patch{Name: name, On: on, At: written.At()})
	}
}
