package capacity

import (
	"cmp"
	"errors"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/placement"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
)

// destination is the queue that an app names, or that a mapping gives it.
type destination struct {
	// queue is nil if the name leads to none.
	queue *queue
	// name is what the scheduler looks for. Some diagnostics repeat it.
	name   string
	mapped bool
	// byLastName says that name is only the last part of a mapping's path, and that parent is the rest.
	byLastName bool
	parent     string
}

// findDestination applies the mappings, and leaves the app with the name of its queue.
func (sub *submission) findDestination(a *app) (to destination, rejection *report.Decision) {
	result := sub.applyMappings(a)
	if result.Path == "" && !result.Rejected {
		return destination{queue: sub.findNamed(a.Queue), name: a.Queue}, nil
	}
	code := reason.Mapped
	cite := record.Cite{sub.config.RuleSettings[result.Rule]}
	operands := []report.Operand{operand.Text("rule", sub.config.Rules[result.Rule].Text)}
	if result.Unusable != nil {
		code = reason.MappedToFallback
		operands = append(operands, operand.Text("cause", result.Unusable.Error()))
	}
	var failure placement.Failure
	switch {
	case errors.As(result.Unusable, &failure):
		operands = append(operands, operand.Text("message", failure.Diagnostic))
		return to, sub.decide(a, reason.MappingFails, append(cite, sub.has.MappingEngine.Setting), operands...)
	case result.Rejected:
		return to, sub.decide(a, reason.MappingRejects, cite, operands...)
	}

	to = destination{queue: sub.find(result.Path), name: result.Path, mapped: true}
	if !sub.has.MappedPaths.On {
		to = destination{queue: sub.findNamed(result.Name), name: result.Name, mapped: true, byLastName: true, parent: result.Parent}
	}
	a.Queue = to.name
	if to.queue != nil {
		a.Queue = to.queue.Path
	} else if parent := sub.find(to.parent); parent != nil {
		a.Queue = parent.Path + "." + to.name
	}
	a.notes = append(a.notes, sub.decide(a, code, cite, operands...))
	return to, nil
}

func (sub *submission) applyMappings(a *app) placement.Result {
	rules := sub.config.Rules
	override := sub.config.MappingsOverride
	submitted := placement.App{Name: a.Name, User: a.User, Groups: a.Spec.Groups, Queue: a.Queue}
	keepsNamedQueue := a.Queue != placement.Default && !override
	switch {
	case !sub.has.MappingEngine.On:
		return sub.has.OlderMappings.Place(rules, &sub.tree, submitted, override)
	case len(rules) == 0 || keepsNamedQueue:
		return placement.Result{}
	}
	return placement.Place(rules, &sub.tree, submitted)
}

// create makes an app's missing queue, or gives the rejection in the ResourceManager's words.
func (sub *submission) create(a *app, to destination) (q *queue, rejection *report.Decision) {
	switch {
	case to.byLastName && to.parent != "":
		q, rejection = sub.createByLastName(a, to)
	case sub.Ambiguous(a.Queue), sub.byPath[a.Queue] != nil, !to.mapped && !sub.has.CreationWithoutMapping.On:
		rejection = sub.manager.rejectUnknown(a)
	default:
		q, rejection = sub.manager.create(a)
	}
	if rejection == nil {
		return q, nil
	}
	// Hadoop words some rejections differently when a mapping chose the queue.
	if code := reason.AfterMapping(rejection.Reason); to.mapped && reason.Lookup(code).Text != "" {
		rejection.Reason = code
	}
	if to.byLastName {
		rejection.Operands = append(rejection.Operands, operand.Text("named", to.name))
	}
	if !sub.has.FullPaths.On {
		rejection.Operands = append(rejection.Operands, operand.Text("leaf", to.name))
	}
	if sub.has.EarlyQueueCreation.On {
		// The check that comes with it begins its message twice.
		rejection.Operands = append(rejection.Operands, operand.Text("repeated", "Application "+a.Name+" submitted by user "+a.User))
	}
	return nil, rejection
}

// rejectTakenName rejects an app whose mapping leads to a leaf that was created under another parent.
func (sub *submission) rejectTakenName(a *app, q *queue, to destination) *report.Decision {
	code, holder := reason.MappedElsewhere, q.parent.Name
	if !sub.has.TakenNameDiagnostic.On {
		code, holder = reason.ElsewhereInOlderWords, q.parent.Path
	}
	return sub.decide(a, code, record.Cite{sub.has.MappedPaths.Setting},
		operand.Text("named", to.name), operand.Text("holder", holder), operand.Text("parent", cmp.Or(to.parent, "null")))
}

// createByLastName serves a mapping whose last name no queue has, or several.
func (sub *submission) createByLastName(a *app, to destination) (*queue, *report.Decision) {
	parent := sub.find(to.parent)
	existing := sub.byPath[a.Queue]
	switch {
	case parent == nil:
		return sub.manager.create(a)
	case !parent.createsLevels(1):
		return nil, sub.decide(a, reason.ParentCreatesNone, record.Cite{sub.has.MappedPaths.Setting}, operand.Text("parent", to.parent))
	case existing != nil:
		sub.env.Problems.Warn(report.Unmodelled, a.Spec.At,
			"several queues are named %s, so Hadoop creates %s a second time; yarnlab uses the first", to.name, existing.Path)
		return existing, nil
	}
	return sub.manager.createUnder(a, parent, []string{to.name})
}
