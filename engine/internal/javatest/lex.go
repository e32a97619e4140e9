package javatest

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
)

type tokenKind uint8

const (
	mark tokenKind = iota // punctuation
	word
	numeral
	quoted
	directive // a "// yarnlab:" comment
	cut       // where a patch skips part of the file
)

type token struct {
	text    string // of a quoted token: its value
	at, end int32
	partner int32 // index of the matching bracket; 0 without one
	kind    tokenKind
	// plus is set after a "+". It is no token of its own, since a patch puts one before any line.
	plus bool
}

func (t token) is(text string) bool { return t.kind <= word && t.text == text }

// lexer reads Java as it is pasted: from a file, from a patch, or with its line breaks lost.
type lexer struct {
	text   string
	at     int
	patch  bool
	plus   bool
	tokens []token
}

func lex(text string) []token {
	l := &lexer{patch: strings.Contains(text, "@@ -") || strings.Contains(text, "\n+") || strings.HasPrefix(text, "+")}
	for l.at < len(text) && len(l.tokens) <= limit.Items {
		// A hunk may stop inside a comment or a string, so each is read by itself.
		end := len(text)
		if next := strings.Index(text[l.at+1:], "@@ -"); next >= 0 {
			end = l.at + 1 + next
		}
		l.text = text[:end]
		l.hunk()
		l.add(cut, "", 0)
	}
	return l.tokens
}

func (l *lexer) hunk() {
	lineEnd, flat := -1, false
	for l.at < len(l.text) && len(l.tokens) <= limit.Items {
		if l.at > lineEnd {
			start := lineEnd + 1
			lineEnd = l.at + indexOrEnd(l.text[l.at:], "\n")
			flat = lineEnd-l.at > 250 || start == 0 && strings.TrimSpace(l.text[lineEnd:]) == "" && !strings.Contains(l.text[:l.at], "\n")
			if l.patch && !flat && l.text[l.at] == '-' {
				l.at = lineEnd
				continue
			}
		}
		l.next(l.text[l.at:], lineEnd-l.at, flat)
	}
}

func indexOrEnd(text, part string) int {
	if i := strings.Index(text, part); i >= 0 {
		return i
	}
	return len(text)
}

func (l *lexer) add(kind tokenKind, text string, length int) {
	l.tokens = append(l.tokens, token{kind: kind, text: text, at: int32(l.at), end: int32(l.at + length), plus: l.plus})
	l.at, l.plus = l.at+length, false
}

func (l *lexer) next(rest string, lineLength int, flat bool) {
	c := rest[0]
	switch {
	case strings.HasPrefix(rest, DirectivePrefix):
		l.add(directive, strings.TrimSpace(rest[len(DirectivePrefix):lineLength]), lineLength)
	case strings.HasPrefix(rest, "//") && flat:
		l.at += l.flatCommentLength(rest[:lineLength])
	case strings.HasPrefix(rest, "//"):
		l.at += lineLength
	case strings.HasPrefix(rest, "/*"):
		l.at += min(len(rest), indexOrEnd(rest[2:], "*/")+4)
	case c == '"':
		value, length := unquote(rest[:lineLength])
		l.add(quoted, value, length)
	case strings.HasPrefix(rest, `'"'`):
		l.add(quoted, `"`, 3)
	case strings.HasPrefix(rest, "+="), strings.HasPrefix(rest, "=="), strings.HasPrefix(rest, "!="):
		l.add(mark, rest[:2], 2)
	case c == '+':
		l.at, l.plus = l.at+1, true
	case isDigit(c), c == '.' && len(rest) > 1 && isDigit(rest[1]):
		n := numeralLength(rest)
		l.add(numeral, rest[:n], n)
	case isLetter(c):
		n := wordLength(rest)
		l.add(word, rest[:n], n)
	case c <= ' ' || c >= utf8.RuneSelf: // includes the no-break spaces of a web page
		l.at++
	default:
		l.add(mark, rest[:1], 1)
	}
}

func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' || c == '$' }

func wordLength(text string) int {
	n := 0
	for n < len(text) && (isLetter(text[n]) || isDigit(text[n])) {
		n++
	}
	return n
}

func numeralLength(text string) int {
	n := 0
	for n < len(text) && (isLetter(text[n]) || isDigit(text[n]) || text[n] == '.' || text[n] == '-' && text[n-1]|0x20 == 'e') {
		n++
	}
	return n
}

// unquote reads the string literal that text starts with, up to the end of text if it is never closed.
func unquote(text string) (string, int) {
	var value strings.Builder
	rest := text[1:]
	for rest != "" && rest[0] != '"' {
		c, _, tail, err := strconv.UnquoteChar(rest, '"')
		if len(rest) >= 12 && strings.HasPrefix(rest, `\ud`) && rest[6:8] == `\u` && err != nil {
			high, _ := strconv.ParseUint(rest[2:6], 16, 16)
			low, _ := strconv.ParseUint(rest[8:12], 16, 16)
			c, tail, err = utf16.DecodeRune(rune(high), rune(low)), rest[12:], nil
		}
		if err != nil { // an escape that Java has and Go lacks, such as \'
			c, tail = rune(rest[min(1, len(rest)-1)]), rest[min(2, len(rest)):]
		}
		value.WriteRune(c)
		rest = tail
	}
	return value.String(), min(len(text), len(text)-len(rest)+1)
}

// statementStarts are how the statements of Hadoop's preemption tests begin.
var statementStarts = []string{
	"@Test", "public void ", "int[][] ", "String[][] ", "String labelsConfig", "String nodesConfig", "String queuesConfig",
	"String appsConfig", "queuesConfig =", "appsConfig =", "ProportionalCapacityPreemptionPolicy policy", "TempQueuePerPartition ",
	"buildEnv(", "buildPolicy(", "setup();", "reset(", "verify(", "when(", "assertEquals(", "assertTrue(", "assertThat(", "Assert.",
	"conf.set", "schedConf.set", "setAMContainer =", "setAMResourcePercent =", "resourceCalculator =", "boolean is", "/*",
}

// flatCommentLength finds where code resumes after a comment whose line break was lost.
func (l *lexer) flatCommentLength(line string) int {
	inExpression := false
	if n := len(l.tokens); n > 1 {
		last, before := l.tokens[n-1], l.tokens[n-2]
		opensArray := last.is("{") && (before.is("]") || before.is("="))
		inExpression = opensArray || last.kind == quoted || last.kind == mark && strings.ContainsAny(last.text, "=,(")
	}
	for i := 2; i < len(line); i++ {
		rest := line[i:]
		switch {
		case line[i-1] != ' ' && i > 2:
		case startsStatement(rest) && strings.TrimSpace(line[2:i]) == "":
			return min(len(line), i+indexOrEnd(rest, ";")+1) // a statement that was commented out
		case startsStatement(rest), rest[0] == '}', strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "; "):
			return i
		case inExpression && (rest[0] == '{' || rest[0] == '"' || strings.HasPrefix(rest, `+ "`) || strings.HasPrefix(rest, "- {")):
			return i
		}
	}
	return len(line)
}

func startsStatement(text string) bool {
	for _, start := range statementStarts {
		if strings.HasPrefix(text, start) {
			return true
		}
	}
	n := wordLength(text)
	return strings.HasPrefix(text, "policy") && len(text) > n+1 && (text[n] == '.' && isLetter(text[n+1]) || strings.HasPrefix(text[n:], " ="))
}

// pairBrackets links each bracket to its partner within a hunk, and returns the first that nests too deeply.
func pairBrackets(tokens []token) (tooDeep *token) {
	var open []int
	for i := range tokens {
		t := &tokens[i]
		switch {
		case t.kind == cut:
			open = open[:0]
		case t.is("("), t.is("{"), t.is("["):
			if open = append(open, i); len(open) > limit.Nesting {
				return t
			}
		case t.is(")"), t.is("}"), t.is("]"):
			opener := map[string]string{")": "(", "}": "{", "]": "["}[t.text]
			for opener == "{" && len(open) > 0 && !tokens[open[len(open)-1]].is("{") {
				open = open[:len(open)-1]
			}
			if n := len(open) - 1; n >= 0 && tokens[open[n]].is(opener) {
				tokens[open[n]].partner, open = int32(i), open[:n]
			}
		}
	}
	return nil
}
