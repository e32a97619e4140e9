package panel

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/scenario/edit"
	"github.com/yarnlab/yarnlab/engine/setting"
	"github.com/yarnlab/yarnlab/internal/page"
)

func setPatch(f *frame, e page.Event) (err error) {
	f.Text, err = edit.Patch(f.Text, e.Arg, e.Value == "true")
	return err
}

func setProperty(f *frame, e page.Event) (err error) {
	k, ok := parseProperty(e.Arg)
	if !ok {
		return errors.New("there is no such setting")
	}
	f.Text, err = k.write(f.outline(), strings.TrimSpace(e.Value))
	return err
}

// property is one of the table, for one queue if it is a per-queue one.
type property struct {
	*setting.Property
	queue string
}

func perQueue(p *setting.Property) bool {
	return p.Place == setting.InQueue || strings.Count(p.Key, "<") == 1 && strings.Contains(p.Key, "<queue>")
}

func clusterWide(p *setting.Property) bool {
	return p.Place == setting.InAllocations || p.Place == setting.InConf && !strings.Contains(p.Key, "<")
}

// arg names the property in an event.
func (k property) arg() string {
	return strconv.Itoa(slices.Index(setting.All(), k.Property)) + " " + k.queue
}

func parseProperty(arg string) (property, bool) {
	number, queue, _ := strings.Cut(arg, " ")
	index, err := strconv.Atoi(number)
	if err != nil || index < 0 || index >= len(setting.All()) {
		return property{}, false
	}
	return property{setting.All()[index], queue}, true
}

func (k property) key() string {
	if k.Place == setting.InConf && k.queue != "" {
		return k.Name(k.queue)
	}
	return k.Key
}

// shortName is the key without what many keys start with.
func (k property) shortName() string {
	name := k.Key
	for _, prefix := range []string{setting.CapacityPrefix, setting.PreemptionPrefix, setting.FairPrefix, "<queue>."} {
		name = strings.TrimPrefix(name, prefix)
	}
	return name
}

func (k property) fallback(o *outline) string {
	if k.Property == setting.MonitorEnabled && setting.ScopeOf(o.source) == setting.Testbed {
		return "true"
	}
	if o.scalar("defaults") == "tests" {
		return cmp.Or(k.TestDefault, k.Default)
	}
	return k.Default
}

// write sets the property where it takes effect. An empty value gives the default back.
func (k property) write(o *outline, value string) (string, error) {
	if k.Place != setting.InConf {
		return edit.QueueElement(o.text, k.queue, k.Key, cmp.Or(value, k.fallback(o)))
	}
	switch {
	case value == "" && child(o.root, "conf", k.key()) != nil:
		return edit.Remove(o.text, "conf", k.key())
	case value == "":
		value = k.fallback(o)
	}
	return edit.Property(o.text, k.key(), value)
}

// written returns a property's value as the scenario writes it, or "".
func (o *outline) written(k property) string {
	if k.Place != setting.InConf {
		return elementText(queueElement(o.xmlFile(), k.queue), k.Key)
	}
	if value := o.scalar("conf", k.key()); value != "" || o.source != "capacityScheduler" {
		return value
	}
	if o.properties == nil && o.xmlFile() != nil {
		o.properties = map[string]string{}
		for _, e := range o.xmlFile().Children {
			o.properties[elementText(e, "name")] = elementText(e, "value")
		}
	}
	return o.properties[k.key()]
}
