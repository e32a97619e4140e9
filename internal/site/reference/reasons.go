package reference

import (
	"fmt"
	"strings"

	"github.com/yarnlab/yarnlab/engine/report/reason"
)

const reasonsIntro = `# Reason codes

<!-- Generated from engine/report/reason by: go test ./internal/site/reference -update -->

Every [decision](report.md#a-decision) has one of these codes. A code keeps its meaning from release to release; its
sentence may change. Braces stand for the decision's subject and operands.
`

// ReasonsPage returns the manual's page of reason codes, in Markdown.
func ReasonsPage() string {
	var page strings.Builder
	page.WriteString(reasonsIntro)
	for _, section := range []struct {
		kind  reason.Kind
		title string
	}{
		{reason.Computed, "How a figure came about"},
		{reason.Admitted, "Why something started"},
		{reason.Blocked, "Why an app waits"},
		{reason.Rejected, "Why an app was rejected"},
		{reason.Starved, "Who is owed room"},
		{reason.Spared, "Why nothing was preempted"},
		{reason.Selected, "Why a container was chosen"},
		{reason.Marked, "Marks"},
		{reason.Killed, "Kills"},
	} {
		fmt.Fprintf(&page, "\n## %s\n\n| Code | Sentence |\n|---|---|\n", section.title)
		for _, code := range reason.Codes() {
			if spec := reason.Lookup(code); spec.Kind == section.kind {
				fmt.Fprintf(&page, "| `%s` | %s |\n", code, cell(spec.Text))
			}
		}
	}
	return page.String()
}
