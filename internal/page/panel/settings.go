package panel

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
	"github.com/yarnlab/yarnlab/internal/page"
)

func setPatch(f *frame, e page.Event) (err error) {
	f.Text, err = scenario.Read(f.Text).SetPatch(e.Arg, e.Value == "true")
	return err
}

func setProperty(f *frame, e page.Event) (err error) {
	k, ok := parseProperty(e.Arg)
	if !ok {
		return errors.New("there is no such setting")
	}
	f.Text, err = k.write(f.document(), strings.TrimSpace(e.Value))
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

// write sets the property where it takes effect. An empty value gives the default back.
func (k property) write(document *scenario.Document, value string) (string, error) {
	valueOrDefault := cmp.Or(value, document.Default(k.Property))
	switch {
	case k.Place != setting.InConf:
		return document.SetQueueElement(k.queue, k.Key, valueOrDefault)
	case value == "" && document.Get("conf", k.key()).Exists():
		return document.Remove("conf", k.key())
	}
	return document.SetProperty(k.key(), valueOrDefault)
}

// written is the property's value if the scenario sets this very one, and otherwise "".
func (k property) written(document *scenario.Document) string {
	if s := document.Setting(k.Property, k.queue); s.Origin == report.Written {
		return s.Value
	}
	return ""
}
