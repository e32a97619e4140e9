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
	tooDeep := pairBrackets(m.tokens)
	if tooDeep != nil {
		return nil, &Error{fmt.Sprintf("brackets nest deeper than the limit of %d", limit.Nesting), int(tooDeep.at)}
	}
	if len(m.tokens) > limit.Items {
		return nil, &Error{fmt.Sprintf("the Java has more than the limit of %d tokens", limit.Items), int(m.tokens[limit.Items].at)}
	}
	m.declare()
	var tests []Test
	for _, name := range m.order {
		if m.isTest(name) {
			tests = append(tests, m.runTest(name, m.methods[name])...)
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
