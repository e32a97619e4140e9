package alloc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// The names of the placement rules.
const (
	Specified      = "specified"
	User           = "user"
	PrimaryGroup   = "primaryGroup"
	SecondaryGroup = "secondaryGroupExistingQueue"
	NestedUser     = "nestedUserQueue"
	Default        = "default"
	Reject         = "reject"
)

// DefaultQueue is where the default rule puts an app unless it names another queue.
const DefaultQueue = Root + ".default"

var ruleNames = []string{Specified, User, PrimaryGroup, SecondaryGroup, NestedUser, Default, Reject}

// Rule is one way to choose an app's queue.
type Rule struct {
	Name   string
	Create bool
	// Queue is the default rule's.
	Queue string
	// Parent chooses the queue under which this rule's queue goes.
	Parent *Rule
	at     report.Position
}

// ImpliedRules are the rules of a file without a placement policy.
func ImpliedRules(create, userAsDefault bool) []*Rule {
	rules := []*Rule{{Name: Specified, Create: create}}
	if userAsDefault {
		rules = append(rules, &Rule{Name: User, Create: create})
	}
	return append(rules, &Rule{Name: Default, Create: true, Queue: DefaultQueue})
}

// ValidQueueName reports whether a rule takes this as a queue's name or path.
func ValidQueueName(name string) bool {
	return name == TrimName(name) && !strings.HasPrefix(name, ".") && !strings.HasSuffix(name, ".")
}

// terminal reports whether Hadoop counts on the rule to settle every app.
func (rule *Rule) terminal() bool {
	creates := rule.Create && rule.Name != Specified && rule.Name != SecondaryGroup
	alwaysHasParent := rule.Parent == nil || rule.Parent.terminal()
	return rule.Name == Reject || creates && alwaysHasParent
}

func (r *reader) readRules(policy *xmltree.Element) {
	isOlder := !r.hadoop.Has(setting.FairPlacementRules)
	if isOlder {
		r.readOlderRules(policy)
	} else {
		r.readRulesWithParents(policy)
	}
	var names []string
	for _, rule := range r.Rules {
		names = append(names, rule.Name)
	}
	r.RulesSource = &report.Setting{Key: policy.Name, Value: strings.Join(names, ", "), Origin: report.Written, At: r.at(policy)}
	switch {
	case len(policy.Children) == 0 && (policy.Text == "" || isOlder):
		r.problems.Refuse(r.at(policy), "<%s> may not be empty; give it rules or remove it", policy.Name)
	case len(r.Rules) == 0:
		r.warn(report.Ignored, policy, "Hadoop ignores a <%s> that has no rule", policy.Name)
	case len(r.Rules) > maxRules:
		r.problems.Refuse(r.at(policy), "the placement policy has more than %d rules, which is the limit", maxRules)
	case isOlder:
		r.checkOlderTerminalRule()
	default:
		r.checkTerminalRule()
	}
}

func (r *reader) readRulesWithParents(policy *xmltree.Element) {
	for _, e := range r.ruleElements(policy) {
		rule := r.readRule(e)
		r.readParentRule(rule, e)
		r.Rules = append(r.Rules, rule)
	}
}

const maxRules = 1000

func (r *reader) ruleElements(parent *xmltree.Element) (rules []*xmltree.Element) {
	for _, e := range parent.Children {
		if strings.EqualFold(e.Name, "rule") {
			rules = append(rules, e)
		} else {
			r.warn(report.Ignored, e, "Hadoop ignores <%s> here; only <rule> has a meaning", e.Name)
		}
	}
	return rules
}

// newRule makes the rule that an element names, with the default attributes.
func (r *reader) newRule(e *xmltree.Element) *Rule {
	name, _ := e.Attr("name")
	rule := &Rule{Name: name, Create: true, Queue: DefaultQueue, at: r.at(e)}
	if !slices.Contains(ruleNames, name) {
		r.problems.Refuse(rule.at, "%s is no placement rule; they are %s", phrase.Quote(name), strings.Join(ruleNames, ", "))
	}
	return rule
}

func (r *reader) readRule(e *xmltree.Element) *Rule {
	rule := r.newRule(e)
	if create, _ := e.Attr("create"); create != "" {
		rule.Create = r.boolean(e, "create", create)
	}
	switch queue, _ := e.Attr("queue"); {
	case queue == "":
	case rule.Name != Default:
		r.warn(report.Ignored, e, "Hadoop ignores the queue attribute on any rule but default")
	case !ValidQueueName(queue):
		r.warn(report.Ignored, e, "Hadoop ignores the queue name %s, which is not valid, and uses %s", phrase.Quote(queue), DefaultQueue)
	default:
		rule.Queue = UnderRoot(queue)
	}
	return rule
}

// readParentRule reads the rule inside a rule, which chooses the parent of that one's queue.
func (r *reader) readParentRule(rule *Rule, e *xmltree.Element) {
	nested := r.ruleElements(e)
	if len(nested) == 0 {
		if rule.Name == NestedUser {
			r.problems.Refuse(rule.at, "the rule %s needs a rule inside it, which chooses the parent queue", NestedUser)
		}
		return
	}
	last := nested[len(nested)-1]
	for _, ignored := range slices.Concat(nested[:len(nested)-1], last.Children) {
		r.warn(report.Ignored, ignored, "Hadoop ignores this: a rule holds one rule, its last, and that holds none")
	}
	parent := r.readRule(last)
	rule.Parent = parent
	switch {
	case rule.Name == Specified, rule.Name == Default, rule.Name == Reject:
		r.problems.Refuse(parent.at, "the rule %s cannot have a rule inside it", rule.Name)
	case parent.Name == Reject, parent.Name == NestedUser, parent.Name == rule.Name, parent.Name == User && rule.Name == NestedUser:
		r.problems.Refuse(parent.at, "the rule %s cannot stand inside %s", parent.Name, rule.Name)
	}
}

// checkTerminalRule requires that the last rule, and no other, settles every app.
func (r *reader) checkTerminalRule() {
	at, fault := r.terminalRuleFault((*Rule).terminal)
	if fault == "" {
		return
	}
	if _, olderFault := r.terminalRuleFault((*Rule).terminalInOlderReleases); olderFault == "" {
		r.loadsOnlyWithout(setting.FairPlacementRules, at, fault)
		return
	}
	r.problems.Refuse(at, "%s", fault)
}

// terminalRuleFault returns an empty text if there is no fault.
func (r *reader) terminalRuleFault(terminal func(*Rule) bool) (report.Position, string) {
	last := len(r.Rules) - 1
	switch i := slices.IndexFunc(r.Rules, terminal); {
	case i < 0:
		return r.Rules[last].at, "an app could pass the last placement rule without a queue (end with default or reject)"
	case i < last:
		return r.Rules[i].at, fmt.Sprintf("the placement rules after rule %d, %s, can never be reached", i+1, r.Rules[i].Name)
	}
	return report.Position{}, ""
}
