package reference

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/setting"
)

// Schema is the part of JSON Schema that a scenario needs.
type Schema struct {
	Dialect     string    `json:"$schema,omitempty"`
	Title       string    `json:"title,omitempty"`
	Description string    `json:"description,omitempty"`
	Ref         string    `json:"$ref,omitempty"`
	AllOf       []*Schema `json:"allOf,omitempty"`
	OneOf       []*Schema `json:"oneOf,omitempty"`
	Type        []string  `json:"type,omitempty"`
	Default     any       `json:"default,omitempty"`
	Enum        []any     `json:"enum,omitempty"`
	Examples    []string  `json:"examples,omitempty"`
	Items       *Schema   `json:"items,omitempty"`
	Required    []string  `json:"required,omitempty"`
	Properties  keys      `json:"properties,omitempty"`
	Patterns    keys      `json:"patternProperties,omitempty"`
	// Others is false, or the schema of every key that is not listed.
	Others      any  `json:"additionalProperties,omitempty"`
	Definitions keys `json:"definitions,omitempty"`
}

type keys = map[string]*Schema

// JSONSchema returns the schema of a scenario file, for editors other than ours.
func JSONSchema() *Schema {
	// Hadoop has more properties than the table, and yarnlab only warns of them, so any other key is allowed.
	conf := &Schema{Type: []string{"object", "null"}, Properties: keys{}, Patterns: keys{}}
	for _, p := range setting.All() {
		if p.Place != setting.InConf {
			continue
		}
		value := &Schema{Description: help(p), Examples: values(p)}
		if text := defaultOf(p); text != "" {
			value.Description += " Default: " + text + "."
		}
		if strings.Contains(p.Key, "<") {
			conf.Patterns[pattern(p.Key)] = value
		} else {
			conf.Properties[p.Key] = value
		}
	}
	schema := scenarioSchema()
	schema.Dialect = "http://json-schema.org/draft-07/schema#"
	schema.Title = "yarnlab scenario"
	schema.Definitions = keys{"conf": conf}
	for _, source := range setting.Sources {
		schema.OneOf = append(schema.OneOf, &Schema{Required: []string{source}})
	}
	return schema
}

func scenarioSchema() *Schema {
	return object("", keys{
		"yarnlab": {Description: "The version of the scenario format.", Enum: []any{1}},
		"title":   text("A name for the scenario."),
		"about":   text("One paragraph for the reader."),
		"charts": {Description: "The charts that prove the finding, which are drawn first.", Type: []string{"array", "string"},
			Items: &Schema{Type: []string{"string"}, Examples: setting.Charts}},
		"hadoop": {Description: "The release whose decisions to make. Any other version gets the nearest of these.",
			Type: []string{"string", "number"}, Examples: releaseNames(), Default: setting.Reference},
		"pace": {Description: "heartbeat hands out containers as fast as a real cluster does; instant, all that fit at once.",
			Enum: []any{"heartbeat", "instant"}, Default: "instant"},
		"patches": patches(),
		"defaults": {Description: "Where unset properties come from: Hadoop's defaults, or what its preemption tests set.",
			Enum: []any{"production", "tests"}, Default: "production"},
		"conf": conf("Hadoop's properties, under their own names."),
		"qdata": text("The matrix of Hadoop's preemption tests: one column for each queue, and the rows abs, maxCap, " +
			"used, pending, reserved, apps, req granularity and subqueues."),
		"amContainers": boolean("With qdata: each app's first container is its AM.", false),
		"mock": object("The four strings of Hadoop's preemption mock framework.", keys{
			"labels": text("The partitions and their sizes."),
			"nodes":  text("The nodes and their labels."),
			"queues": text("The queue tree, with guarantees, maxima, use and demand."),
			"apps":   text("The apps and their containers."),
		}),
		"capacityScheduler": text("The text of a capacity-scheduler.xml."),
		"allocations":       text("The text of a fair-scheduler.xml."),
		"yarnSite":          text("The text of a whole yarn-site.xml."),
		"assumed":           conf("Properties that an import inferred. Each counts only while no file and no conf sets it."),
		"packedApps":        text("The apps of a large trace, as an import wrote them. It cannot be edited."),
		"imported":          {Description: "The files that the scenario was made from, how they were saved, and what is still made up."},
		"nodes":             nodes("The cluster's nodes."),
		"apps":              apps(),
		"events":            events(),
		"until":             duration("The time of the last step. Left out: until nothing more changes, or 0s for qdata and mock."),
		"notes": list("Remarks that the page shows at their steps.", keys{
			"at":   duration("The time of the step."),
			"text": text("What to say."),
		}),
		"expect": expect(),
	})
}

func expect() *Schema {
	entries := list("What must hold: figures of a step, or a goal such as root.etl.waitMs.p95 < 2m. yarnlab check compares them.", keys{
		"at":      duration("The time of the step."),
		"cluster": figures("The cluster's figures, such as amUsed."),
		"queues":  figures("Figures by queue path; root.etl@gpu is a queue in a partition."),
		"apps":    figures("Figures by app name, such as state, containers, marked and killed."),
	})
	entries.Items.Type = []string{"object", "string", "null"}
	return entries
}

func releaseNames() (names []string) {
	for _, release := range setting.Releases() {
		names = append(names, string(release))
	}
	return names
}

func patches() *Schema {
	switches := keys{}
	for _, patch := range setting.Patches() {
		switches[patch.Name] = boolean(patch.Help, setting.Reference.Has(patch))
	}
	return object("Named changes to Hadoop, switched on or off.", switches)
}

const furtherResources = "Further resources by name, such as {yarn.io/gpu: 1}."

func nodes(help string) *Schema {
	return list(help, keys{
		"name":      text("The node's name. Left out: node1, node2 and so on."),
		"count":     integer("How many such nodes there are.", 1),
		"memory":    size("The memory of each node."),
		"vcores":    integer("The vcores of each node.", 8),
		"resources": figures(furtherResources),
		"label":     text("The partition that the nodes belong to."),
		"exclusive": boolean("Whether only requests for the label may use these nodes.", true),
	})
}

func apps() *Schema {
	container := func(more keys) keys {
		more["memory"] = size("The container's memory.")
		more["vcores"] = integer("The container's vcores.", 1)
		more["resources"] = figures(furtherResources)
		more["label"] = text("The partition to run in.")
		more["running"] = boolean("Already running at 0s, whatever the limits say.", false)
		more["node"] = text("With running: the name of the node that holds it.")
		return more
	}
	return list("The applications, in the order in which they are submitted.", withShapes(keys{
		"name":     text("The app's name."),
		"count":    integer("How many such apps there are: with 3, app1-1, app1-2 and app1-3.", 1),
		"queue":    text("A queue's path, or a leaf's short name. Left out: the placement rules decide."),
		"user":     text("Who submits the app."),
		"groups":   names("The user's groups, the primary one first."),
		"priority": integer("The larger number is the more important app.", nil),
		"submit":   duration("When the app is submitted. Left out: at 0s."),
		"finish":   duration("When the app ends, counted from 0s. Left out: when its tasks end, or never."),
		"waitsFor": names("Makes this app a launcher, which ends only when the apps named here have."),
		"am": object("The application master. Left out: an unmanaged AM.", container(keys{
			"startup": duration("At the heartbeat pace, the time from its placing to its first request. Left out: 500ms."),
		})),
		"tasks": list("The containers that the app asks for once its AM runs.", container(keys{
			"count":     integer("How many such containers it asks for.", 1),
			"duration":  duration("How long each runs. Left out: until the app ends."),
			"local":     boolean("The request names nodes and racks, as a map task's does, so one heartbeat may place many.", false),
			"stage":     integer("These tasks are asked for once all those of lower stages have ended. Left out: as the entry above.", nil),
			"delay":     duration("How much later than that they are asked for."),
			"slowStart": share("Ask once this share of the earlier stages has ended. The duration counts from the end of the rest."),
		})),
	}))
}

func events() *Schema {
	return list("Changes to the cluster during the run.", keys{
		"at":                duration("When the change happens."),
		"conf":              conf("Properties to set."),
		"capacityScheduler": text("A capacity-scheduler.xml that replaces the one in force."),
		"allocations":       text("A fair-scheduler.xml that replaces the one in force."),
		"addNodes":          nodes("Nodes that join."),
		"removeNodes":       names("The names of nodes that leave."),
	})
}

func of(help string, types ...string) *Schema { return &Schema{Description: help, Type: types} }

func text(help string) *Schema     { return of(help, "string", "number") }
func figures(help string) *Schema  { return of(help, "object") }
func size(help string) *Schema     { return of(help+" In MB, or with a unit: 8g.", "number", "string") }
func duration(help string) *Schema { return of(help+" Written as 90s or 5m.", "string", "number") }

func conf(help string) *Schema {
	return &Schema{Description: help, AllOf: []*Schema{{Ref: "#/definitions/conf"}}}
}

func boolean(help string, initial bool) *Schema {
	return &Schema{Description: help, Type: []string{"boolean"}, Default: initial}
}

func integer(help string, initial any) *Schema {
	return &Schema{Description: help, Type: []string{"integer"}, Default: initial}
}

func names(help string) *Schema {
	return &Schema{Description: help, Type: []string{"array", "string"}, Items: text("")}
}

func object(help string, properties keys) *Schema {
	return &Schema{Description: help, Type: []string{"object", "null"}, Properties: properties, Others: false}
}

func list(help string, properties keys) *Schema {
	return &Schema{Description: help, Type: []string{"array", "null"}, Items: object("", properties)}
}
