package alloc

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// readOlderRules reads a placement policy as Hadoop did before YARN-8967, when any element in it was a rule.
func (r *reader) readOlderRules(policy *xmltree.Element) {
	for _, e := range policy.Children {
		r.Rules = append(r.Rules, r.readOlderRule(e))
	}
}

func (r *reader) readOlderRule(e *xmltree.Element) *Rule {
	rule := r.newRule(e)
	if create, isSet := e.Attr("create"); isSet {
		rule.Create = r.boolean(e, "create", create)
	}
	switch queue, _ := e.Attr("queue"); {
	case queue == "":
	case rule.Name != Default:
		r.warn(report.Ignored, e, "Hadoop ignores the queue attribute on any rule but default")
	default:
		rule.Queue = BelowRoot(queue)
	}
	nested := -1
	if rule.Name == NestedUser {
		nested = slices.IndexFunc(e.Children, func(child *xmltree.Element) bool { return child.Name == "rule" })
		if nested < 0 {
			r.problems.Refuse(rule.at, "the rule %s needs a rule inside it, which chooses the parent queue", NestedUser)
		}
	}
	for i, child := range e.Children {
		if i == nested {
			rule.Parent = r.readOlderRule(child)
			continue
		}
		r.warn(report.Ignored, child, "%s ignores this: only %s holds a rule, its first", r.hadoop.Without(setting.FairPlacementRules), NestedUser)
	}
	return rule
}

// BelowRoot is UnderRoot as the older rules have it, to which root is the name of a child of the root.
func BelowRoot(name string) string { return Root + "." + strings.TrimPrefix(name, Root+".") }

// terminalInOlderReleases is terminal as it was before YARN-8967.
func (rule *Rule) terminalInOlderReleases() bool {
	creates := rule.Create && (rule.Name == User || rule.Name == PrimaryGroup)
	return rule.Name == Reject || rule.Name == Default || creates
}

func (r *reader) checkOlderTerminalRule() {
	at, fault := r.terminalRuleFault((*Rule).terminalInOlderReleases)
	if fault != "" {
		r.problems.Refuse(at, "in %s, %s", r.hadoop.Without(setting.FairPlacementRules), fault)
	}
}
