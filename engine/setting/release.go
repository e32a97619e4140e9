package setting

// ReferenceName is the version of the release that the tables describe.
const ReferenceName = "3.4.2"

// Release is a version of Hadoop, given by how it differs from the tables. No rule asks which release runs: it reads a
// property or a patch switch, and the release supplies the value that the scenario leaves unset.
type Release struct {
	Name string
	// Patches holds each switch whose state is not its Merged.
	Patches map[*Patch]bool
	// Defaults holds each property whose default is not its Default.
	Defaults map[*Property]string
}

// Reference is the release that the tables describe, so it differs in nothing.
var Reference = &Release{Name: ReferenceName}

// Has reports whether the release has a patch.
func (r *Release) Has(p *Patch) bool {
	if on, differs := r.Patches[p]; differs {
		return on
	}
	return p.Merged
}

// Default returns a property's default in the release.
func (r *Release) Default(p *Property) string {
	if value, differs := r.Defaults[p]; differs {
		return value
	}
	return p.Default
}
