package javatest

import (
	"maps"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/phrase"
)

// tokenCost weighs one token's evaluation against a byte of joined text.
const tokenCost = 4

// machine steps through statements.
type machine struct {
	text    string
	tokens  []token
	methods map[string]method
	order   []string
	called  map[string]bool
	fields  map[string]int // where each constant's initialiser starts

	budget, depth int // bound the work and the stack, whatever the text calls
	resolving     map[string]bool
	variables     map[string]value
	harness
}

func (m *machine) spend(cost int) bool {
	m.budget -= cost
	return m.budget >= 0
}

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
		if t.is(text) || t.kind == cut {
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
		m.direct(Piece{t.text, int(t.at)})
	case t.is("{") && t.partner > 0:
		if run {
			m.block(from+1, min(end, int(t.partner)))
		}
		return int(t.partner) + 1
	case t.is("@"):
		return from + 2
	case t.is("if"), t.is("for"), t.is("while"), t.is("catch"):
		return m.control(from, end, run)
	case t.kind > quoted, t.is("{"), t.is("}"), t.is(";"), t.is("try"), t.is("finally"):
	default:
		to := m.statementEnd(from, end)
		if run && !t.is("-") && !m.simple(from, to) {
			m.notUnderstood(from, to)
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
	if !m.tokens[from].is("if") || condition.kind != boolValue {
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
	if adds := m.find(from, to, "+="); adds == from+1 && adds < to {
		name := m.tokens[from].text
		before, more := m.variables[name], m.evaluate(adds+1, to)
		delete(m.variables, name)
		if before.kind != textValue || more.kind != textValue || !m.spend(len(before.text)+len(more.text)+16*len(before.pieces)) {
			return false
		}
		before.text, before.pieces = before.text+more.text, append(before.pieces[:len(before.pieces):len(before.pieces)], more.pieces...)
		m.variables[name] = before
		return true
	}
	equals := m.find(from, to, "=")
	if equals == to || equals == from {
		return m.call(m.evaluate(from, to))
	}
	name := equals - 1
	for name > from && m.tokens[name].kind != word { // int qData[][] = ...
		name--
	}
	v := m.evaluate(equals+1, to)
	if m.assign(m.tokens[name].text, v) {
		return true
	}
	if v.kind == opaque {
		delete(m.variables, m.tokens[name].text)
		return false
	}
	m.variables[m.tokens[name].text] = v
	return name == from || !m.tokens[name-1].is(".")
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
	start, end := m.tokens[from].at, m.tokens[max(from, to-1)].end
	source := m.text[start:min(end, start+400)]
	m.note(int(start), "not understood, so left out: "+phrase.Quote(strings.Join(strings.Fields(source), " ")))
}
