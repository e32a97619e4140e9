package alloc

import (
	"errors"
	"math"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// queueSetting reads the element e as the queue setting p. It returns how to apply it, or nil if it has no effect.
func (r *reader) queueSetting(p *setting.Property, e *xmltree.Element, source *report.Setting) func(*Queue) {
	text, ok := r.requireText(e)
	if !ok {
		return nil
	}
	source.Key = p.Key
	source.Value = text
	source.At = r.valueAt(e)
	set, err := r.parseSetting(p, e, source)
	if err != nil {
		r.refuseValue(e, err)
		return nil
	}
	return set
}

func (r *reader) parseSetting(p *setting.Property, e *xmltree.Element, source *report.Setting) (func(*Queue), error) {
	text := source.Value
	switch p {
	case setting.FairWeight:
		weight, err := parseFloat(text, 64)
		return func(q *Queue) { q.Weight = Value[float32]{weight, source} }, err
	case setting.FairMaxAMShare:
		share, err := r.fraction(e, text)
		return func(q *Queue) { q.MaxAMShare = Value[float32]{share, source} }, err
	case setting.FairShareThreshold:
		threshold, err := r.fraction(e, text)
		return func(q *Queue) { q.Threshold = Value[float32]{max(threshold, 0), source} }, err
	case setting.FairMaxRunningApps:
		apps, err := parseWhole(text, 32)
		return func(q *Queue) { q.MaxApps = Value[int64]{apps, source} }, err
	case setting.FairMinShareTimeout:
		ms, err := parseTimeout(text)
		return func(q *Queue) { q.MinTimeoutMs = Value[int64]{ms, source} }, err
	case setting.FairShareTimeout:
		ms, err := parseTimeout(text)
		return func(q *Queue) { q.FairTimeoutMs = Value[int64]{ms, source} }, err
	case setting.FairSchedulingPolicy:
		policy, err := parsePolicy(text)
		return func(q *Queue) { q.Policy = Value[Policy]{policy, source} }, err
	case setting.FairAllowPreemptionFrom:
		allowed := r.boolean(e, "<"+e.Name+">", text)
		return func(q *Queue) {
			if q.Preemptable.Is { // A false stands, whatever follows it.
				q.Preemptable = Value[bool]{allowed, source}
			}
		}, nil
	}
	return r.parseResources(p, e, source)
}

func (r *reader) parseResources(p *setting.Property, e *xmltree.Element, source *report.Setting) (func(*Queue), error) {
	omitted := r.types.Fill(omittedMaximum, math.MaxInt64)
	if p == setting.FairMinResources {
		omitted = resource.Amount{}
	}
	limit, err := r.readLimit(e, source.Value, omitted)
	if err != nil {
		return nil, err
	}
	if !limit.Relative && limit.Amount.VCores < 0 {
		r.warn(report.Surprise, e, "<%s> leaves out vcores, which Hadoop then takes as none, not as no limit; add vcores=", e.Name)
	}
	if limit.Relative && !r.hadoop.Has(setting.FairNamedResources) {
		limit = limit.withoutFurther()
	}
	if p != setting.FairMinResources {
		r.warnOfShortMaximum(e, source.Value)
	}
	largest := r.types.Fill(resource.Of(largestMinimum, math.MaxInt32), largestMinimum)
	value := Value[Limit]{limit, source}
	switch {
	case p == setting.FairMaxResources:
		return func(q *Queue) { q.Max = value }, nil
	case p == setting.FairMaxChildResources:
		return func(q *Queue) { q.ChildMax = value }, nil
	case limit.Relative:
		r.warn(report.Ignored, e, "Hadoop ignores a percentage in <%s>; give an amount, such as 1024 mb, 1 vcores", e.Name)
		return nil, nil
	case p == setting.FairMinResources && !limit.Amount.FitsIn(largest):
		return nil, errTooLarge
	case p == setting.FairMinResources:
		return func(q *Queue) { q.Min = value }, nil
	}
	return func(q *Queue) { q.MaxContainer = value }, nil
}

// fraction reads a number that Hadoop cuts down to 1.
func (r *reader) fraction(e *xmltree.Element, text string) (float32, error) {
	f, err := parseFloat(text, 32)
	if f > 1 {
		r.warn(report.Surprise, e, "<%s> is a fraction, so Hadoop reads %s as 1", e.Name, text)
	}
	return min(f, 1), err
}

// boolean is Java's parseBoolean.
func (r *reader) boolean(e *xmltree.Element, what, text string) bool {
	isTrue := strings.EqualFold(text, "true")
	if !isTrue && !strings.EqualFold(text, "false") {
		r.warn(report.Surprise, e, "%s is %s, and Hadoop reads anything but true as false", what, phrase.Quote(text))
	}
	return isTrue
}

const policyPackage = "org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.policies."

func parsePolicy(text string) (Policy, error) {
	switch policy := Policy(strings.ToLower(text)); {
	case policy == Fair, policy == DRF, policy == FIFO, policy == Priority:
		return policy, nil
	case text == policyPackage+"FairSharePolicy":
		return Fair, nil
	case text == policyPackage+"DominantResourceFairnessPolicy":
		return DRF, nil
	case text == policyPackage+"FifoPolicy":
		return FIFO, nil
	}
	return Fair, errors.New("the policies are fair, drf and fifo, and the proposed priority")
}

// requireText returns an element's trimmed text. Hadoop fails on an element that has none.
func (r *reader) requireText(e *xmltree.Element) (string, bool) {
	if e.Text == "" {
		r.problems.Refuse(r.at(e), "<%s> is empty, which stops Hadoop from loading the file; give it a value or remove it", e.Name)
	}
	return trim(e.Text), e.Text != ""
}

func (r *reader) refuseValue(e *xmltree.Element, cause error) {
	r.problems.Refuse(r.valueAt(e), "<%s> is %s: %v", e.Name, phrase.Quote(trim(e.Text)), cause)
}
