// Package javatest reads Hadoop's preemption tests from Java source, a patch, or a ticket's mangled copy of either.
// It follows each test method as far as constants, conditions and helper methods allow, and lists what it cannot.
// Places are byte offsets in the text.
package javatest

import (
	"fmt"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
)

// DirectivePrefix starts a comment that carries a scenario key which Java has no way to say.
const DirectivePrefix = "// yarnlab:"

// Repairs is the key of a directive that says that the statements up to the next round only bring Hadoop's harness
// into line with what was already read.
const Repairs = "repairs"

// maxWork is enough to follow some thousands of tests.
const maxWork = 1 << 24

// Piece is a literal, or a part of one, and where it stands.
type Piece struct {
	Text string
	At   int
}

// Test is one round of the policy on one state. A method that runs several gives several tests.
type Test struct {
	Name         string // the method's; its later rounds add #2, #3, ...
	At           int
	Matrix       [][]Piece  // the rows of a matrix test
	Mock         [4][]Piece // or labels, nodes, queues and apps, in the pieces that they were joined from
	AMContainers bool
	Conf         []Setting
	Expect       []Expectation
	Directives   []Piece
	Notes        []Piece // what was not understood
}

// Setting is a property that a test sets.
type Setting struct {
	Name, Value string
	At          int
}

// EveryApp as an expectation's App stands for each app of the test.
const EveryApp = -1

// Expectation is a bound on an app's counter or a queue's figure.
type Expectation struct {
	App              int    // from 0, where Queue is empty
	Queue, Partition string // a path or a short name
	Field, Resource  string // as in the report
	Min, Max         int64  // -1 for no bound, unless both are equal
	At               int
}

// Error is a text past a limit.
type Error Piece

func (e *Error) Error() string { return e.Text }

// Read finds the tests in a text. One without a method is read as a method's body. An error is an *Error.
func Read(text string) ([]Test, error) {
	m := &machine{text: text, tokens: lex(text), budget: maxWork, resolving: map[string]bool{}}
	if t := pairBrackets(m.tokens); t != nil {
		return nil, &Error{fmt.Sprintf("brackets nest deeper than the limit of %d", limit.Nesting), int(t.at)}
	}
	if len(m.tokens) > limit.Items {
		return nil, &Error{fmt.Sprintf("the Java has more than the limit of %d tokens", limit.Items), int(m.tokens[limit.Items].at)}
	}
	m.declare()
	var tests []Test
	for _, name := range m.order {
		if method := m.methods[name]; len(method.parameters) == 0 && !isSetup(name) && (method.annotated || !m.called[name]) {
			tests = append(tests, m.runTest(name, method)...)
		}
	}
	if len(tests) == 0 {
		tests = m.runTest("", method{end: len(m.tokens)})
	}
	if m.budget < 0 {
		return nil, &Error{"the test repeats or nests its calls more than the limit allows", 0}
	}
	return tests, nil
}

func isSetup(name string) bool { return name == "setup" || name == "setUp" }

type method struct {
	parameters []string
	start, end int // tokens of the body
	annotated  bool
}

// declare finds the text's methods and constant fields.
func (m *machine) declare() {
	m.methods, m.fields, m.called = map[string]method{}, map[string]int{}, map[string]bool{}
	constant, annotated, previous := false, false, ""
	for i, t := range m.tokens {
		switch {
		case t.is("final"), t.is("static"):
			constant = true
		case t.is("=") && constant && m.tokens[i-1].kind == word:
			m.fields[m.tokens[i-1].text], constant = i+1, false
		case t.is(";"), t.is("{"):
			constant = false
		case t.is("Test") && i > 0 && m.tokens[i-1].is("@"):
			annotated = true
		case t.is("(") && i >= 2 && m.tokens[i-2].is("void"):
			// A method that a patch cuts short ends where the next begins.
			if last, ok := m.methods[previous]; ok && last.end > i {
				last.end = max(last.start, i-2)
				m.methods[previous] = last
			}
			previous = m.declareMethod(i, annotated)
			annotated = false
		case t.is("(") && i >= 1:
			m.called[m.tokens[i-1].text] = true
		}
	}
}

func (m *machine) declareMethod(open int, annotated bool) (name string) {
	closing := int(m.tokens[open].partner)
	brace := closing + 1
	for brace < closing+40 && (m.tokens[brace].kind == word || m.tokens[brace].is(",") || m.tokens[brace].is(".")) {
		brace++
	}
	if closing == 0 || !m.tokens[brace].is("{") {
		return ""
	}
	declared := method{start: brace + 1, end: int(m.tokens[brace].partner), annotated: annotated}
	if declared.end == 0 {
		for declared.end = brace; m.tokens[declared.end].kind != cut && m.spend(1); {
			declared.end++
		}
	}
	for from := open + 1; from < closing; {
		to := m.find(from, closing, ",")
		declared.parameters, from = append(declared.parameters, m.tokens[to-1].text), to+1
	}
	name = m.tokens[open-1].text
	earlier, again := m.methods[name]
	if !again {
		m.order = append(m.order, name)
	}
	// A hunk's heading repeats the first line of a method that may stand whole elsewhere in the patch.
	if again && earlier.end-earlier.start > declared.end-declared.start {
		return ""
	}
	m.methods[name] = declared
	return name
}
