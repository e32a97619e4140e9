// Package placement reads the Capacity Scheduler's queue mappings and decides which queue an app goes to.
package placement

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/scenario"
)

// A Rule sends the apps that it matches to a queue.
type Rule struct {
	Text string // the rule as its author would recognise it

	subject  subject
	matches  string
	action   action
	target   string // a path whose parts may be variables, such as root.users.%user
	create   bool
	fallback action // what happens when the target is no usable queue
}

// subject is what a rule's matches is compared with.
type subject int

const (
	anyApp subject = iota
	byUser
	byGroup
	byAppName
)

// action is what a rule does with an app that it matches.
type action int

const (
	skip action = iota
	place
	placeInDefault
	reject
	setDefault
)

// ParseMappings reads the comma-separated form `u:alice:etl,g:analysts:adhoc`.
func ParseMappings(text string) ([]Rule, error) {
	var rules []Rule
	for _, entry := range fields(text, ",") {
		parts := fields(entry, ":")
		wellFormed := len(parts) == 3 && (parts[0] == "u" || parts[0] == "g")
		if !wellFormed {
			return nil, fmt.Errorf("the mapping %q is neither u:USER:QUEUE nor g:GROUP:QUEUE", entry)
		}
		who := byGroup
		switch {
		case parts[0] == "u" && parts[1] == user:
			who = anyApp
		case parts[0] == "u":
			who = byUser
		}
		rules = append(rules, listedRule(entry, who, parts[1], parts[2]))
	}
	return rules, nil
}

// ParseAppNames reads the comma-separated form `nightly:etl`, which matches an app by its name.
func ParseAppNames(text string) ([]Rule, error) {
	var rules []Rule
	for _, entry := range fields(text, ",") {
		parts := fields(entry, ":")
		if len(parts) != 2 {
			return nil, fmt.Errorf("the mapping %q is not APP-NAME:QUEUE", entry)
		}
		rules = append(rules, listedRule(entry, byAppName, parts[0], parts[1]))
	}
	return rules, nil
}

func listedRule(text string, who subject, matches, target string) Rule {
	return Rule{Text: text, subject: who, matches: matches, action: place, target: target, create: true, fallback: placeInDefault}
}

// fields splits text into trimmed parts and drops the blank ones.
func fields(text, separator string) []string {
	var out []string
	for field := range strings.SplitSeq(text, separator) {
		if trimmed := strings.TrimSpace(field); trimmed != "" {
			out = append(out, trimmed)
		}
	}
	return out
}

type jsonRule struct {
	Type            string `json:"type"`
	Matches         string `json:"matches"`
	Policy          string `json:"policy"`
	ParentQueue     string `json:"parentQueue"`
	FallbackResult  string `json:"fallbackResult"`
	Create          *bool  `json:"create"`
	Value           string `json:"value"`
	CustomPlacement string `json:"customPlacement"`
}

var (
	jsonSubjects  = map[string]subject{"user": byUser, "group": byGroup, "application": byAppName}
	jsonFallbacks = map[string]action{"": skip, "skip": skip, "placeDefault": placeInDefault, "reject": reject}
	// Policies whose target goes under the rule's parentQueue.
	jsonTargets = map[string]string{
		"user":               user,
		"primaryGroup":       primaryGroup,
		"secondaryGroup":     secondaryGroup,
		"primaryGroupUser":   primaryGroup + "." + user,
		"secondaryGroupUser": secondaryGroup + "." + user,
		"applicationName":    application,
	}
)

// ParseJSON reads the rules of mapping-rule-json.
func ParseJSON(text string) ([]Rule, error) {
	var document struct {
		Rules []jsonRule `json:"rules"`
	}
	if err := json.Unmarshal([]byte(text), &document); err != nil {
		return nil, fmt.Errorf(`the rules are not JSON of the form {"rules": [...]}: %w`, err)
	}
	rules := make([]Rule, len(document.Rules))
	for i, written := range document.Rules {
		rule, err := written.rule()
		if err != nil {
			return nil, fmt.Errorf("rule %d: %w", i+1, err)
		}
		rule.Text = fmt.Sprintf("rule %d (%s %s: %s)", i+1, written.Type, written.Matches, written.Policy)
		rules[i] = rule
	}
	return rules, nil
}

func (j jsonRule) rule() (Rule, error) {
	who, knownType := jsonSubjects[j.Type]
	fallback, knownFallback := jsonFallbacks[j.FallbackResult]
	switch {
	case !knownType:
		return Rule{}, fmt.Errorf("the type %q is not user, group or application", j.Type)
	case !knownFallback:
		return Rule{}, fmt.Errorf("the fallbackResult %q is not skip, placeDefault or reject", j.FallbackResult)
	case j.Matches == "":
		return Rule{}, errors.New("it has no `matches`")
	case j.Matches == "*" && who == byGroup:
		return Rule{}, errors.New("* matches users, not groups")
	case j.Matches == "*" && who == byUser:
		who = anyApp
	}
	rule := Rule{subject: who, matches: j.Matches, action: place, create: j.Create == nil || *j.Create, fallback: fallback}
	switch j.Policy {
	case "reject":
		rule.action = reject
		return rule, nil
	case "defaultQueue":
		rule.target = defaultQueue
		rule.create = false
	case "specified":
		rule.target = specified
	case "custom":
		rule.target = j.CustomPlacement
	case "setDefaultQueue":
		rule.action = setDefault
		rule.target = j.Value
	default:
		target, known := jsonTargets[j.Policy]
		if !known {
			return Rule{}, fmt.Errorf("there is no policy %q", j.Policy)
		}
		rule.target = strings.TrimPrefix(j.ParentQueue+"."+target, ".")
	}
	if rule.target == "" {
		return Rule{}, fmt.Errorf("the policy %s names no queue", j.Policy)
	}
	return rule, nil
}

// Check says why Hadoop would refuse to start with this rule: its target can never be a leaf of the tree.
func (r Rule) Check(tree Tree) error {
	if r.action != place {
		return nil
	}
	parts := strings.Split(r.target, ".")
	firstVariable := slices.IndexFunc(parts, isVariable)
	if firstVariable < 0 {
		_, err := resolve(tree, r.target, true)
		return err
	}
	if firstVariable == 0 {
		return nil
	}
	fixed, err := fullPath(tree, strings.Join(parts[:firstVariable], "."))
	if err != nil {
		return err
	}
	if queue, exists := tree.Find(fixed); exists {
		if queue.Leaf {
			return fmt.Errorf("%s is a leaf, so it has no queues under it", fixed)
		}
		return nil
	}
	if parent, _ := tree.Find(scenario.ParentPath(fixed)); !parent.Managed && !parent.Flexible {
		return fmt.Errorf("%s does not exist and cannot be created", fixed)
	}
	return nil
}
