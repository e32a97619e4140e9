package unwrap

import (
	"slices"
	"strings"
	"sync"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/load"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

const (
	// unnamed is the file of what the container assigns to none.
	unnamed Name = ""
	// unread stands for the files that the ResourceManager does not read.
	unread Name = "another file"
)

const nodeSizePrefix = "yarn.nodemanager.resource."

// entry judges one name with its value. What encloses them may have named their file.
func (s *search) entry(name, value Excerpt, file Name) {
	if len(name.Text) > limit.Name {
		return
	}
	key, keysFile := s.decode(name.Text, file)
	if key != "" && !isXML(value.Text) {
		s.property(Property{key, value.Text, name.Source(0), value.Source(0)}, keysFile)
		return
	}
	named := fileNamed(name.Text)
	if named != unnamed {
		file = named
	}
	switch trimmed := strings.TrimSpace(value.Text); {
	case isXML(trimmed):
		s.isWrapped = true
		s.document(value, file)
	case named != unnamed && named != unread && isEncoded(trimmed):
		s.refuse(name.Source(0), "%s is in base64 here, as in a Secret or in binaryData; decode it, and give the XML", named)
	case isSchedulers(named) && strings.HasPrefix(trimmed, "{{"):
		s.refuse(value.Source(0), "%s is a template that was never rendered; use the file that it produces", named)
	case strings.HasSuffix(name.Text, "_draft"), strings.HasSuffix(name.Text, "last-applied-configuration"):
		// Cloudera Manager and kubectl keep a second copy there, which is not in force.
	default:
		s.inner(value, file)
	}
}

// inner searches a value that may be a container itself.
func (s *search) inner(value Excerpt, file Name) {
	const deepest = 4
	if s.depth >= deepest || !mayHoldSettings(value.Text) {
		return
	}
	s.depth++
	defer func() { s.depth-- }()
	if startsWithAny(strings.TrimSpace(value.Text), "{[") {
		s.yamlDocument(value, file)
		return
	}
	s.lines(value, file)
}

func mayHoldSettings(text string) bool {
	return strings.Contains(text, "yarn") || strings.Contains(text, poolMark) || strings.Contains(text, "<allocations")
}

func isSchedulers(file Name) bool { return file == Capacity || file == Fair }

func isXML(text string) bool {
	text = strings.TrimLeft(text, blank)
	return strings.HasPrefix(text, "<") && len(xmlSpans(text)) > 0 || strings.HasPrefix(text, "<?xml")
}

// isEncoded finds the base64 of the start of an XML file, or of any gzip stream.
func isEncoded(text string) bool {
	starts := []string{"PD94bW", "PGNvbmZp", "PGFsbG9j", "PCEt", "Cjw", "H4sI"}
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(text, start) })
}

func (s *search) property(p Property, file Name) {
	if p.Value == "" {
		return
	}
	isReadByApps := strings.HasPrefix(p.Key, "yarn.app.")
	switch {
	case isReadByApps:
		file = Site
	case file == unread || file == Fair:
		if strings.HasPrefix(p.Key, "yarn.scheduler.") {
			s.remark(report.Ignored, p.KeyOffset, "%s is given to a file in which the ResourceManager does not look for it", p.Key)
		}
		return
	case strings.HasPrefix(p.Key, nodeSizePrefix) && strings.Contains(p.Value, "{{"):
		s.remark(report.Ignored, p.ValueOffset, "%s is a template that was never rendered, so it is left out", p.Key)
		return
	}
	s.settings = append(s.settings, filedProperty{Property: p, file: file})
}

// decode gives the property that a name stands for, if any, and its file.
func (s *search) decode(name string, file Name) (key string, keysFile Name) {
	// The apache/hadoop image: YARN-SITE.XML_yarn.acl.enable.
	if before, after, ok := strings.Cut(name, "_"); ok && strings.HasSuffix(strings.ToLower(before), ".xml") {
		s.isWrapped = true
		return after, fileOfPrefix(before)
	}
	// The Big Data Europe images: YARN_CONF_yarn_nodemanager_resource_memory___mb.
	if before, after, ok := strings.Cut(name, "_CONF_"); ok && strings.Contains(after, "_") && after != strings.ToUpper(after) {
		s.isWrapped = true
		return fromUnderscores.Replace(after), fileOfPrefix(before)
	}
	// Dataproc: capacity-scheduler:yarn.scheduler.capacity.root.queues.
	if before, after, ok := strings.Cut(name, ":"); ok && strings.HasPrefix(after, "yarn.") && isKey(after) && !strings.ContainsAny(before, blank) {
		s.isWrapped = true
		s.overlays = true
		return after, fileOfPrefix(before)
	}
	// Any key counts in a file that is read, since a value may refer to it.
	isInReadFile := (file == Site || file == Capacity) && fileNamed(name) == unnamed
	if isKey(name) && (strings.HasPrefix(name, "yarn.") || isInReadFile) {
		return name, file
	}
	// Cloudera Manager's parameters, and variables: yarn_scheduler_minimum_allocation_mb.
	if strings.Contains(name, "_") {
		key = keysByLetters()[strings.Replace(letters(name), "resourcemanagerfairscheduler", "yarnschedulerfair", 1)]
		s.isWrapped = s.isWrapped || key != ""
	}
	return key, unnamed
}

var fromUnderscores = strings.NewReplacer("___", "-", "__", "_", "_", ".")

func isKey(name string) bool {
	return strings.Contains(name, ".") && !strings.ContainsAny(name, blank+`=:"'{}<>,;|`)
}

// letters is what all spellings of a name have in common.
func letters(name string) string {
	return strings.Map(func(c rune) rune {
		if c < 'a' || c > 'z' {
			return -1
		}
		return c
	}, strings.ToLower(name))
}

var keysByLetters = sync.OnceValue(func() map[string]string {
	keys := []string{nodeSizePrefix + "memory-mb", nodeSizePrefix + "cpu-vcores", load.SchedulerClass}
	for _, p := range setting.All() {
		if strings.HasPrefix(p.Key, "yarn.") && !strings.Contains(p.Key, "<") {
			keys = append(keys, p.Key)
		}
	}
	byLetters := make(map[string]string, len(keys))
	for _, key := range keys {
		byLetters[letters(key)] = key
	}
	return byLetters
})

// fileNamed finds the file in a name such as yarn_site, capacityScheduler or /etc/hadoop/core-site.xml.
func fileNamed(name string) Name {
	name = letters(name)
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(name, part) })
	}
	switch {
	case has("capacityscheduler"):
		return Capacity
	case has("fairscheduler"):
		return Fair
	case has("yarnsite", "coresite", "resourcetypes"):
		// The ResourceManager reads YARN's properties from all three.
		return Site
	case has("yarnserviceconfigsafetyvalve", "resourcemanagerconfigsafetyvalve", "nodemanagerconfigsafetyvalve"):
		return Site
	case has("safetyvalve", "hdfssite", "mapredsite", "hivesite", "tezsite", "hbasesite", "sparkdefaults"):
		return unread
	}
	return unnamed
}

// fileOfPrefix reads a prefix that is always a file's name, though it may be cut short, as in "yarn:".
func fileOfPrefix(prefix string) Name {
	for _, ending := range []string{"", "site", "scheduler"} {
		if file := fileNamed(prefix + ending); file != unnamed {
			return file
		}
	}
	return unread
}
