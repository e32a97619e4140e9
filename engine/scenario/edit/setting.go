package edit

import (
	"cmp"
	"strings"

	"github.com/yarnlab/yarnlab/engine/scenario/xmltree"
	"github.com/yarnlab/yarnlab/engine/setting"
)

const (
	capacitySource = "capacityScheduler"
	fairSource     = "allocations"
)

// Source returns the key that describes the scenario's queues, or "" if the text is not a scenario.
func Source(text string) string {
	doc, err := parse(text)
	if err != nil {
		return ""
	}
	for _, key := range setting.Sources {
		if _, rest := doc.walk([]any{key}); len(rest) == 0 {
			return key
		}
	}
	return ""
}

// Property sets one of Hadoop's properties where it takes effect: in the place whose value counts, or if it has
// none, in the capacity-scheduler.xml if it is the Capacity Scheduler's own, or else in conf.
func Property(text, key, value string) (string, error) {
	doc, err := parse(text)
	if err != nil {
		return "", err
	}
	_, inConf := doc.scalar("conf", key)
	xml, _ := doc.scalar(capacitySource)
	file, err := parseMarkup(xml)
	if err != nil || !fileDecides(key, file.propertyValues()[key] != nil, inConf) {
		return Set(text, value, "conf", key)
	}
	return Set(text, file.withProperty(key, value), capacitySource)
}

// fileDecides reports whether a property's value is taken from the capacity-scheduler.xml rather than from conf.
func fileDecides(key string, inFile, inConf bool) bool {
	if strings.HasPrefix(key, setting.CapacityPrefix) {
		return !inConf
	}
	return inFile && !setting.SiteOnly(key)
}

// Properties returns a function that gives the value written for a property, in conf or the capacity-scheduler.xml.
func Properties(text string) (func(key string) (string, bool), error) {
	doc, err := parse(text)
	if err != nil {
		return nil, err
	}
	xml, _ := doc.scalar(capacitySource)
	values := map[string]*xmltree.Element{}
	if file, err := parseMarkup(xml); err == nil {
		values = file.propertyValues()
	}
	return func(key string) (string, bool) {
		value, inConf := doc.scalar("conf", key)
		if e := values[key]; e != nil && fileDecides(key, true, inConf) {
			return strings.TrimSpace(e.Text), true
		}
		return value, inConf
	}, nil
}

// Queues lists the full paths of the queues that the allocation file declares.
func Queues(text string) []string {
	xml, _ := Get(text, fairSource)
	file, err := parseMarkup(xml)
	if err != nil {
		return nil
	}
	top := namedChild(file.root, "queue", "root")
	return queuesBelow(cmp.Or(top, file.root), "root")
}

// QueueElement sets an element of the allocation file: in the queue of that full path, or at the top level if the
// path is empty.
func QueueElement(text, queue, name, value string) (string, error) {
	return allocationElement(text, "queue", strings.FieldsFunc(queue, func(r rune) bool { return r == '.' }), name, value)
}

// UserElement sets an element of a user in the allocation file.
func UserElement(text, user, name, value string) (string, error) {
	return allocationElement(text, "user", []string{user}, name, value)
}

func allocationElement(text, tag string, names []string, name, value string) (string, error) {
	xml, _ := Get(text, fairSource)
	file, err := parseMarkup(xml)
	if err != nil {
		return "", err
	}
	return Set(text, file.withElement(tag, names, name, value), fairSource)
}
