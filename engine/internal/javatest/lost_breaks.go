package javatest

import "strings"

// A ticket may show Java with its line breaks lost. Nothing then says where a // comment ends, so that is guessed.

// statementStarts are how the statements of Hadoop's preemption tests begin.
var statementStarts = []string{
	"@Test", "public void ", "int[][] ", "String[][] ", "String labelsConfig", "String nodesConfig", "String queuesConfig",
	"String appsConfig", "queuesConfig =", "appsConfig =", "ProportionalCapacityPreemptionPolicy policy", "TempQueuePerPartition ",
	"buildEnv(", "buildPolicy(", "setup();", "reset(", "verify(", "when(", "assertEquals(", "assertTrue(", "assertThat(", "Assert.",
	"conf.set", "schedConf.set", "setAMContainer =", "setAMResourcePercent =", "resourceCalculator =", "boolean is", "/*",
}

// commentLength finds where code resumes after the comment that line starts with.
func (l *lexer) commentLength(line string) int {
	const start = len("//")
	inExpression := l.inExpression()
	for i := start; i < len(line); i++ {
		startsWord := i == start || line[i-1] == ' '
		if !startsWord {
			continue
		}
		rest := line[i:]
		switch {
		case startsStatement(rest) && strings.TrimSpace(line[start:i]) == "":
			// The comment is a statement that was commented out.
			return min(len(line), i+indexOrEnd(rest, ";")+1)
		case startsStatement(rest), hasAnyPrefix(rest, "}", "//", "; "):
			return i
		case inExpression && hasAnyPrefix(rest, "{", `"`, `+ "`, "- {"):
			return i
		}
	}
	return len(line)
}

// inExpression reports whether the tokens so far stop inside an expression, such as between the rows of a matrix.
func (l *lexer) inExpression() bool {
	if len(l.tokens) < 2 {
		return false
	}
	last := l.tokens[len(l.tokens)-1]
	before := l.tokens[len(l.tokens)-2]
	opensArray := last.is("{") && before.isAny("]", "=")
	needsOperand := last.kind == punctuation && strings.ContainsAny(last.text, "=,(")
	return opensArray || needsOperand || last.kind == quoted
}

func startsStatement(text string) bool {
	if hasAnyPrefix(text, statementStarts...) {
		return true
	}
	// "policy" is also a word of prose, so it counts only before a call or an assignment.
	after := text[wordLength(text):]
	if !strings.HasPrefix(text, "policy") || len(after) < 2 {
		return false
	}
	isCall := after[0] == '.' && isLetter(after[1])
	return isCall || strings.HasPrefix(after, " =")
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}
