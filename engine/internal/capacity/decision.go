package capacity

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
)

// cite lists the settings behind a decision, the most responsible first. Nil entries are left out.
type cite []*report.Setting

func (c cite) settings() []*report.Setting {
	var list []*report.Setting
	for _, s := range c {
		if s != nil && !slices.Contains(list, s) {
			list = append(list, s)
		}
	}
	return list
}

func (c cite) equals(list []*report.Setting) bool {
	i := 0
	for _, s := range c {
		if i < len(list) && s == list[i] {
			i++
		} else if s != nil && !slices.Contains(list[:i], s) {
			return false
		}
	}
	return i == len(list)
}

func decide(code string, q *queue, settings cite, operands ...report.Operand) *report.Decision {
	return &report.Decision{Reason: code, Queue: q.Path, Settings: settings.settings(), Operands: operands}
}

func (a *app) decide(code string, settings cite, operands ...report.Operand) *report.Decision {
	return &report.Decision{Reason: code, Queue: a.Queue, App: a.Name, User: a.User, Settings: settings.settings(), Operands: operands}
}

// subject is what a standing decision is about.
type subject struct {
	queue, partition, app, user, other string
	measure                            report.Measure
}

// stand keeps a standing decision in *kept, and leaves the one that is there if it says the same. That is how steps
// share their decisions.
func stand(kept **report.Decision, code string, about subject, settings cite, operands ...report.Operand) *report.Decision {
	d := *kept
	if d == nil || d.Reason != code || about != (subject{d.Queue, d.Partition, d.App, d.User, d.For, d.Measure}) ||
		!slices.Equal(d.Operands, operands) || !settings.equals(d.Settings) {
		*kept = &report.Decision{
			Reason: code, Queue: about.queue, Partition: about.partition, App: about.app, User: about.user, For: about.other,
			Measure: about.measure, Settings: settings.settings(), Operands: slices.Clone(operands),
		}
	}
	return *kept
}
