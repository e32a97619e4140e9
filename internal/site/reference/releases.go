package reference

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/setting"
)

// releasesMark stands above the table of releases, which ends its page.
const releasesMark = "<!-- Generated from engine/setting by: go test ./internal/site/reference -update -->\n"

// WithReleases returns a page of the manual with its table of releases against switches brought up to date.
func WithReleases(page string) string {
	var table strings.Builder
	table.WriteString("\n| Switch | Change | For |")
	for _, release := range setting.Releases() {
		fmt.Fprintf(&table, " %s |", release)
	}
	table.WriteString("\n|---|---|---|" + strings.Repeat(":-:|", len(setting.Releases())) + "\n")
	for _, patch := range patchesByAge() {
		if patch.IsProposal() {
			continue
		}
		fmt.Fprintf(&table, "| `%s` | %s | %s |", patch.Name, cell(patch.Label), scopeNames[patch.Scope])
		for _, release := range setting.Releases() {
			mark := ""
			if release.Has(patch) {
				mark = "✓"
			}
			fmt.Fprintf(&table, " %s |", mark)
		}
		table.WriteString("\n")
	}
	above, _, _ := strings.Cut(page, releasesMark)
	return above + releasesMark + table.String()
}

// patchesByAge lists the proposals, and then the changes by their first release and their JIRA's number.
func patchesByAge() []*setting.Patch {
	return slices.SortedFunc(slices.Values(setting.Patches()), func(a, b *setting.Patch) int {
		return cmp.Or(cmp.Compare(a.Since, b.Since), len(a.Name)-len(b.Name), cmp.Compare(a.Name, b.Name))
	})
}
