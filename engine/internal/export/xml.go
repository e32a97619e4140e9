package export

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/load"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// QueueFile is the scheduler's XML as written. In a capacity-scheduler.xml, conf's yarn.scheduler.capacity.* keys
// replace the file's or join them.
func QueueFile(s *scenario.Scenario) string {
	text := asUTF8(strings.TrimSpace(s.Queues.XML.Value)) + "\n"
	own, _ := splitConf(s)
	root, err := xmltree.Parse(text)
	if len(own) == 0 || err != nil {
		return text
	}
	if root.InnerStart == root.End {
		text = strings.TrimSuffix(text[:root.End], "/>") + "></" + root.Name + ">" + text[root.End:]
		root.InnerEnd = root.End - len("/")
	}
	values, written := map[string]string{}, map[string]bool{}
	for _, p := range own {
		values[p.Key] = p.Value
	}
	var out strings.Builder
	at := 0
	root.Walk(func(e *xmltree.Element) {
		key, _ := e.Attr("name")
		key = strings.TrimSpace(cmp.Or(part(e, "name").Text, key))
		value, overridden := values[key]
		if e.Name != "property" || !overridden || e.Start < at {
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
	end := max(at, root.InnerEnd)
	out.WriteString(strings.TrimRight(text[at:end], " \t\n") + "\n")
	for _, p := range own {
		if !written[p.Key] {
			written[p.Key] = true
			out.WriteString(property(p.Key, values[p.Key]))
		}
	}
	return out.String() + text[end:]
}

func part(property *xmltree.Element, name string) *xmltree.Element {
	for _, e := range slices.Backward(property.Children) {
		if e.Name == name {
			return e
		}
	}
	return &xmltree.Element{}
}

// asUTF8 corrects a declaration of the encoding that the text was in before it was read.
func asUTF8(text string) string {
	declaration, rest, _ := strings.Cut(text, "?>")
	if !strings.HasPrefix(text, "<?xml ") || !strings.Contains(declaration, "encoding") || strings.Contains(strings.ToUpper(declaration), "UTF-8") {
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

// Site is the part of conf that belongs in yarn-site.xml, after the choice of scheduler.
func Site(s *scenario.Scenario) string {
	class := "capacity.CapacityScheduler"
	if s.Source == scenario.Allocations {
		class = "fair.FairScheduler"
	}
	var out strings.Builder
	out.WriteString("<configuration>\n")
	out.WriteString(property(load.SchedulerClass, "org.apache.hadoop.yarn.server.resourcemanager.scheduler."+class))
	_, site := splitConf(s)
	for _, p := range site {
		if p.Key != load.SchedulerClass {
			out.WriteString(property(p.Key, p.Value))
		}
	}
	return out.String() + "</configuration>\n"
}

func property(key, value string) string {
	return "  <property>\n    <name>" + xmltree.Escape(key) + "</name>\n    <value>" + xmltree.Escape(value) + "</value>\n  </property>\n"
}
