package javatest

import (
	"maps"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/phrase"
)

// The costs of work, where copying a byte of text costs 1.
const (
	tokenCost     = 4
	pieceCost     = 16
	directiveCost = 100
	roundCost     = 1000
)

func copyCost(v value) int { return len(v.text) + len(v.pieces)*pieceCost }

// machine steps through statements.
type machine struct {
	text    string
	tokens  []token
	methods map[string]method
	order   []string        // of the methods, as in the text
	called  map[string]bool // the names that are called anywhere
	fields  map[string]int  // where each constant's initialiser starts

	budget, depth int             // bound the work and the stack, whatever the text calls
	resolving     map[string]bool // the constants being evaluated, so that one which names itself ends
	variables     map[string]value
	harness
}

// spend takes work from the budget, and reports whether there was enough.
func (m *machine) spend(cost int) bool {
	m.budget -= cost
	return m.budget >= 0
}

// enter goes one level deeper, if the limits allow it. The caller must then call leave.
func (m *machine) enter() bool {
	if m.depth >= limit.Nesting {
		m.budget = -1
	}
	if !m.spend(tokenCost) {
		return false
	}
	m.depth++
	return true
}

func (m *machine) leave() { m.depth-- }

// find returns the first token with the text that no bracket encloses, or else end or the end of the hunk.
func (m *machine) find(from, end int, text string) int {
	for i := from; i < end && m.spend(1); i++ {
		t := m.tokens[i]
		if t.is(text) || t.kind == hunkEnd {
			return i
		}
		i = max(i, int(t.partner))
	}
	return end
}

func (m *machine) statementEnd(from, end int) int { return m.find(from, end, ";") }

func (m *machine) block(from, end int) {
	for from < end && m.budget >= 0 {
		from = m.statement(from, end, true)
	}
}

// statement runs the statement at from, or only passes over it, and returns where the next one starts.
func (m *machine) statement(from, end int, run bool) int {
	if from >= end || !m.enter() {
		return end
	}
	defer m.leave()
	t := m.tokens[from]
	switch {
	case t.kind == directive && run:
		m.applyDirective(Piece{t.text, int(t.at)})
	case t.is("{") && t.partner > 0:
		if run {
			m.block(from+1, min(end, int(t.partner)))
		}
		return int(t.partner) + 1
	case t.is("@"): // An annotation and its name.
		return from + 2
	case t.isAny("if", "for", "while", "catch"):
		return m.control(from, end, run)
	case !t.isJava(), t.isAny("{", "}", ";", "try", "finally"):
		// These do nothing.
	default:
		to := m.statementEnd(from, end)
		removedByPatch := t.is("-")
		if run && !removedByPatch {
			understood := m.simple(from, to)
			if !understood {
				m.notUnderstood(from, to)
			}
		}
		return max(to, from+1)
	}
	return from + 1
}

// control follows an if whose condition is known, and passes over any other condition or loop.
func (m *machine) control(from, end int, run bool) int {
	closing := int(m.tokens[from+1].partner)
	if closing == 0 {
		return from + 1
	}
	condition := m.evaluate(from+2, closing)
	canFollow := m.tokens[from].is("if") && condition.kind == boolValue
	if !canFollow {
		if run && !m.tokens[from].is("catch") {
			m.notUnderstood(from, closing+1)
		}
		run = false
	}
	next := m.statement(closing+1, end, run && condition.text == "true")
	if next < end && m.tokens[next].is("else") {
		next = m.statement(next+1, end, run && condition.text == "false")
	}
	return next
}

// simple runs an assignment or a call, and reports whether it was understood.
func (m *machine) simple(from, to int) bool {
	plusEquals := m.find(from, to, "+=")
	if plusEquals == from+1 && plusEquals < to {
		return m.appendText(m.tokens[from].text, m.evaluate(plusEquals+1, to))
	}
	equals := m.find(from, to, "=")
	if equals == to || equals == from {
		return m.call(m.evaluate(from, to))
	}
	nameAt := equals - 1
	for nameAt > from && m.tokens[nameAt].kind != word { // As in int qData[][] = ...
		nameAt--
	}
	name := m.tokens[nameAt].text
	v := m.evaluate(equals+1, to)
	if m.assign(name, v) {
		return true
	}
	if v.kind == opaque {
		delete(m.variables, name)
		return false
	}
	m.variables[name] = v
	isFieldOfObject := nameAt > from && m.tokens[nameAt-1].is(".")
	return !isFieldOfObject
}

// appendText runs name += more. Unless both are known texts, the variable becomes unknown.
func (m *machine) appendText(name string, more value) bool {
	v := m.variables[name]
	if v.kind != textValue || more.kind != textValue || !m.spend(copyCost(v)+len(more.text)) {
		delete(m.variables, name)
		return false
	}
	v.text += more.text
	v.pieces = append(slices.Clip(v.pieces), more.pieces...)
	m.variables[name] = v
	return true
}

// callHelper runs one of the text's own methods.
func (m *machine) callHelper(helper method, arguments []value) bool {
	if len(helper.parameters) != len(arguments) || !m.spend(len(m.variables)) {
		return false
	}
	outer := m.variables
	m.variables = maps.Clone(outer)
	for i, name := range helper.parameters {
		m.variables[name] = arguments[i]
	}
	m.block(helper.start, helper.end)
	m.variables = outer
	return true
}

func (m *machine) notUnderstood(from, to int) {
	const enoughToQuote = 400
	start := m.tokens[from].at
	end := m.tokens[max(from, to-1)].end
	source := m.text[start:min(end, start+enoughToQuote)]
	m.note(int(start), "not understood, so left out: "+phrase.Quote(strings.Join(strings.Fields(source), " ")))
}
