package reference

import (
	"fmt"
	"strings"

	"github.com/yarnlab/yarnlab/engine/setting"
)

const pageIntro = `# Settings

<!-- Generated from engine/setting by: go test ./internal/site/reference -update -->

Every patch switch, property and allocation-file element that yarnlab knows.

` + "- In a name, `<queue>` is a full path such as `root.etl`.\n" +
	"- \"For\" gives the scenario's source: tests is `qdata` and `mock`, XML is `capacityScheduler`, Capacity is all three,\n" +
	"  and Fair is `allocations`.\n" +
	"- A default marked \"tests\" applies under `defaults: tests`." + `

The playground's editor completes these names and shows the same help. For another editor, the site has a JSON Schema,
` + "`scenario.schema.json`" + `. With the YAML language server, start a scenario with:

` + "```yaml\n# yaml-language-server: $schema=http://127.0.0.1:8642/scenario.schema.json\n```\n"

// section is one table of the page. A property goes into the first that takes it.
type section struct {
	title string
	// prefix is left off the names, and said once above the table.
	prefix string
	place  setting.Place
}

var sections = []section{
	{title: "Capacity Scheduler: preemption", prefix: setting.PreemptionPrefix},
	{title: "Capacity Scheduler: each queue", prefix: setting.CapacityPrefix + "<queue>."},
	{title: "Capacity Scheduler: the whole cluster", prefix: setting.CapacityPrefix},
	{title: "Fair Scheduler: properties", prefix: setting.FairPrefix},
	{title: "Fair Scheduler: in `<allocations>`", place: setting.InAllocations},
	{title: "Fair Scheduler: in `<queue>`", place: setting.InQueue},
	{title: "Fair Scheduler: in `<user>`", place: setting.InUser},
	{title: "Other properties"},
}

// Page returns the manual's page of settings, in Markdown.
func Page() string {
	var page strings.Builder
	page.WriteString(pageIntro + "\n## Patch switches\n\n| Name | In 3.4.2 | Effect |\n|---|---|---|\n")
	for _, patch := range patchesByAge() {
		fmt.Fprintf(&page, "| `%s` | %t | %s |\n", patch.Name, setting.Reference.Has(patch), cell(patch.Help))
	}
	listed := map[*setting.Property]bool{}
	for _, s := range sections {
		var members []*setting.Property
		for _, p := range sorted() {
			if !listed[p] && p.Place == s.place && strings.HasPrefix(p.Key, s.prefix) {
				listed[p] = true
				members = append(members, p)
			}
		}
		s.write(&page, members)
	}
	return page.String()
}

func (s section) write(page *strings.Builder, members []*setting.Property) {
	if len(members) == 0 {
		return
	}
	fmt.Fprintf(page, "\n## %s\n\n", s.title)
	if s.prefix != "" {
		fmt.Fprintf(page, "Each name starts with `%s`\n\n", s.prefix)
	}
	page.WriteString("| Name | For | Default | Effect |\n|---|---|---|---|\n")
	var unmodelled []string
	for _, p := range members {
		name := "`" + strings.TrimPrefix(p.Key, s.prefix) + "`"
		if p.Unmodelled {
			unmodelled = append(unmodelled, name)
			continue
		}
		fmt.Fprintf(page, "| %s | %s | %s | %s |\n", name, scopeNames[p.Scope], cell(defaultOf(p)), cell(help(p))+valueNote(p))
	}
	if len(unmodelled) > 0 {
		fmt.Fprintf(page, "\nKnown but not simulated, so setting one gives a warning: %s.\n", strings.Join(unmodelled, ", "))
	}
}

func valueNote(p *setting.Property) string {
	switch p.Kind {
	case setting.Millis, setting.Seconds, setting.Megabytes:
		return " In " + string(p.Kind) + "."
	case setting.Choice:
		return " One of `" + strings.Join(p.Choices, "`, `") + "`."
	default:
		return ""
	}
}

var scopeNames = map[setting.Scope]string{
	setting.Testbed: "tests", setting.CapacityXML: "XML", setting.Capacity: "Capacity",
	setting.Fair: "Fair", setting.CapacityXML | setting.Fair: "XML, Fair", setting.Any: "all",
}

var cell = strings.NewReplacer("|", `\|`, "<", `\<`, "*", `\*`).Replace
