package export

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/internal/held"
	"github.com/yarnlab/yarnlab/engine/internal/load"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/internal/propertyfile"
	"github.com/yarnlab/yarnlab/engine/internal/savedform"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// QueueFile is the scheduler's XML as it was saved, with its edits. In a capacity-scheduler.xml, conf's
// yarn.scheduler.capacity.* keys replace the file's or join them.
func QueueFile(s *scenario.Scenario, document *scenario.Document) string {
	own, _ := splitConf(s)
	return asSaved(document, string(s.Source), own)
}

// Site is yarn-site.xml as it was saved, with its edits and the rest of conf. If the scenario holds no such file, it
// is only the properties to add to one.
func Site(s *scenario.Scenario, document *scenario.Document) string {
	_, site := splitConf(s)
	site = append(site, impliedTypes(s)...)
	if document.Get(scenario.YarnSite).Given() {
		return asSaved(document, scenario.YarnSite, slices.DeleteFunc(site, isProposal))
	}
	class := "capacity.CapacityScheduler"
	if s.Source == scenario.Allocations {
		class = "fair.FairScheduler"
	}
	const empty = "<!-- Add these properties to your yarn-site.xml. This is not a whole one. -->\n<configuration>\n</configuration>\n"
	choice := scenario.Property{Key: load.SchedulerClass, Value: "org.apache.hadoop.yarn.server.resourcemanager.scheduler." + class}
	site = slices.DeleteFunc(site, func(p scenario.Property) bool { return p.Key == load.SchedulerClass })
	return withProperties(empty, slices.Concat([]scenario.Property{choice}, s.Site, site))
}

// impliedTypes lists the further resources that the scenario uses without listing them, as a cluster cannot.
func impliedTypes(s *scenario.Scenario) []scenario.Property {
	types := conf.New(s, &problem.List{}).Types()
	if types.IsListed || len(types.Further) == 0 {
		return nil
	}
	return []scenario.Property{{Key: setting.ResourceTypes.Key, Value: furtherNames(types)}}
}

// furtherNames is the value of yarn.resource-types.
func furtherNames(types conf.Types) string {
	names := make([]string, len(types.Further))
	for i, kind := range types.Further {
		names[i] = string(kind)
	}
	return strings.Join(names, ",")
}

// asSaved gives back the file under a key, with further properties set in it.
func asSaved(document *scenario.Document, key string, properties []scenario.Property) string {
	file, _ := held.Read(document).FileIn(key)
	text := document.Get(key).Text()
	// White space came with a paste or with the YAML, and XML allows none before its declaration.
	if trimmed := strings.TrimSpace(text); file.Name == "" && strings.HasPrefix(trimmed, "<?xml") {
		text = trimmed
	}
	return file.Form.Restore(withProperties(text, properties))
}

// withProperties sets properties in a configuration file, in one pass. New ones go at its end.
func withProperties(text string, properties []scenario.Property) string {
	root, err := xmltree.Parse(text)
	if len(properties) == 0 || err != nil {
		return text
	}
	if root.InnerStart == root.End {
		text = strings.TrimSuffix(text[:root.End], "/>") + "></" + root.Name + ">" + text[root.End:]
		root.InnerEnd = root.End - len("/")
	}
	inForce := propertyfile.ByKey(text, root)
	values, written := map[string]string{}, map[string]bool{}
	for _, p := range properties {
		values[p.Key] = p.Value
		written[p.Key] = strings.TrimSpace(inForce[p.Key].Value) == p.Value && p.Value != ""
	}
	var out strings.Builder
	at := 0
	root.Walk(func(e *xmltree.Element) {
		key, _ := e.Attr("name")
		key = strings.TrimSpace(cmp.Or(part(e, "name").Text, key))
		value, overridden := values[key]
		counts := e.Start <= inForce[key].KeyOffset && inForce[key].KeyOffset < e.End
		if e.Name != "property" || !overridden || !counts || written[key] || e.Start < at {
			return
		}
		written[key] = true
		if old := part(e, "value"); old.End > old.InnerEnd {
			out.WriteString(text[at:old.InnerStart] + xmltree.Escape(value))
			at = old.InnerEnd
		} else {
			out.WriteString(text[at:e.Start] + strings.TrimSpace(property(key, value)))
			at = e.End
		}
	})
	var added strings.Builder
	for _, p := range properties {
		if !written[p.Key] {
			written[p.Key] = true
			added.WriteString(property(p.Key, values[p.Key]))
		}
	}
	// New properties go above the closing tag's line, if it has one of its own.
	end := max(at, len(strings.TrimRight(text[:root.InnerEnd], " \t")))
	out.WriteString(text[at:end])
	if added.Len() > 0 && !strings.HasSuffix(text[:end], "\n") {
		out.WriteString("\n")
	}
	return out.String() + added.String() + text[end:]
}

func part(property *xmltree.Element, name string) *xmltree.Element {
	return cmp.Or(property.Child(name), &xmltree.Element{})
}

// AsUTF8 corrects a declaration of the encoding that the text was in before it was read.
func AsUTF8(text string) string {
	declaration, rest, _ := strings.Cut(strings.TrimPrefix(text, savedform.ByteOrderMark), "?>")
	namesEncoding := strings.HasPrefix(declaration, "<?xml ") && strings.Contains(declaration, "encoding")
	if !namesEncoding || strings.Contains(strings.ToUpper(declaration), "UTF-8") {
		return text
	}
	return `<?xml version="1.0" encoding="UTF-8"?>` + rest
}

// splitConf parts conf into what belongs in the queue file and what belongs in yarn-site.xml.
func splitConf(s *scenario.Scenario) (own, site []scenario.Property) {
	for _, p := range s.Conf {
		if s.Source == scenario.CapacityScheduler && strings.HasPrefix(p.Key, setting.CapacityPrefix) {
			own = append(own, p)
		} else {
			site = append(site, p)
		}
	}
	return own, site
}

func isProposal(p scenario.Property) bool {
	known, _ := setting.Find(p.Key)
	return known != nil && known.Proposal
}

func property(key, value string) string {
	return "  <property>\n    <name>" + xmltree.Escape(key) + "</name>\n    <value>" + xmltree.Escape(value) + "</value>\n  </property>\n"
}
