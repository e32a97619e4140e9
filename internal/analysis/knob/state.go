package knob

import (
	"errors"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Assumed is the From of a value that an import assumed, and that counts only while nothing sets the key.
const Assumed = "assumed"

// For returns the knob of a setting of the table: a queue's, or with an empty path the cluster's.
func For(p *setting.Property, queue string) Knob {
	switch {
	case p.Place == setting.InQueue:
		return Knob{Key: p.Key, Queue: queue}
	case queue != "":
		return Knob{Key: p.Name(queue)}
	}
	return Knob{Key: p.Key}
}

// Owner is the path of the queue whose setting this is, or "".
func (k Knob) Owner() string {
	if p, args := setting.Find(k.Key); p != nil && strings.Contains(p.Key, "<queue>") {
		return args[0]
	}
	return k.Queue
}

// In gives the value that is in force in a document, and where it comes from. The knob is one that Clear takes.
func (k Knob) In(document *scenario.Document) report.Setting {
	p := k.Property()
	if path := k.yamlPath(); path != nil {
		if v := document.Get(path...); v.Given() {
			return report.Setting{Key: k.Key, Value: v.Text(), Origin: report.Written, At: v.At()}
		}
		value := p.Default
		if patch := k.patch(); patch != nil {
			value = strconv.FormatBool(document.Has(patch))
		}
		return report.Setting{Key: k.Key, Value: value, Origin: report.Default}
	}
	if p == nil || strings.Count(p.Key, "<") > 1 {
		return document.Property(k.Key)
	}
	s := document.Setting(p, k.Owner())
	if assumed := document.Get(Assumed, k.Key); s.Origin == report.Written && assumed.Given() && assumed.At() == s.At {
		s.Origin = report.Inherited
		s.From = Assumed
	}
	return s
}

// Clear removes the setting, so that it is inherited or has its default again.
func (k Knob) Clear(text string) (string, error) {
	document := scenario.Read(text)
	switch _, isRow := k.row(); {
	case k.yamlPath() != nil:
		return document.Remove(k.yamlPath()...)
	case isRow, k == NodeCount, k.User != "":
		return "", errors.New(k.Name() + " cannot be cleared")
	case !strings.Contains(k.Key, "."):
		return document.RemoveQueueElement(k.Queue, k.Key)
	}
	return document.RemoveProperty(k.Key)
}

// yamlPath is the place of a patch or of one of the scenario's own keys, and nil for any other knob.
func (k Knob) yamlPath() []any {
	switch {
	case k.patch() != nil:
		return []any{"patches", k.Key}
	case k.isScenarios():
		return []any{k.Key}
	}
	return nil
}
