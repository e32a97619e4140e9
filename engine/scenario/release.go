package scenario

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/yarnlab/yarnlab/engine/setting"
)

// Release is the release whose decisions a run makes.
func (s *Scenario) Release() setting.Release { return cmp.Or(s.Hadoop, setting.Reference) }

// Has reports whether a patch switch is on: as the scenario sets it, or else as its release has it.
func (s *Scenario) Has(p *setting.Patch) bool {
	for _, written := range s.Patches {
		if written.Name == p.Name {
			return written.On
		}
	}
	return s.Release().Has(p)
}

// Knows reports whether the scenario's Hadoop has a property.
func (s *Scenario) Knows(p *setting.Property) bool { return p.AddedBy == nil || s.Has(p.AddedBy) }

// Without names the scenario's Hadoop as one that lacks a patch, for a message about what it refuses or ignores:
// "Hadoop 3.3.6 (before YARN-10504)", or "Hadoop 3.4.2 without YARN-10504" if the scenario turns the switch off.
func (s *Scenario) Without(p *setting.Patch) string {
	if s.Release().Has(p) {
		return fmt.Sprintf("Hadoop %s without %s", s.Release(), p.Name)
	}
	return fmt.Sprintf("Hadoop %s (before %s)", s.Release(), p.Name)
}

// Release is the release that the text names, or the nearest one to it, or else the reference release.
func (d *Document) Release() setting.Release {
	release, _ := setting.NearestRelease(d.Get("hadoop").Text())
	return cmp.Or(release, setting.Reference)
}

// Has reports whether a patch switch is on: as the text sets it, or else as its release has it.
func (d *Document) Has(p *setting.Patch) bool {
	switch strings.ToLower(d.Get("patches", p.Name).Text()) {
	case "true", "on", "yes":
		return true
	case "false", "off", "no":
		return false
	}
	return d.Release().Has(p)
}

// Knows reports whether the text's Hadoop has a property.
func (d *Document) Knows(p *setting.Property) bool { return p.AddedBy == nil || d.Has(p.AddedBy) }
