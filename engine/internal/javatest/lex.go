package javatest

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
)

type tokenKind uint8

const (
	punctuation tokenKind = iota
	word
	numeral
	quoted
	directive // a "// yarnlab:" comment
	hunkEnd   // where a patch skips part of the file
)

type token struct {
	text    string // of a quoted token: its value
	at, end int32
	partner int32 // index of the matching bracket; 0 without one
	kind    tokenKind
	// afterPlus is set after a "+", which is no token of its own, since a patch puts one before any line.
	afterPlus bool
}

// is reports whether the token is this word or punctuation. A string with the same text is not.
func (t token) is(text string) bool { return t.kind <= word && t.text == text }

func (t token) isAny(texts ...string) bool { return t.kind <= word && slices.Contains(texts, t.text) }

func (t token) isJava() bool { return t.kind != directive && t.kind != hunkEnd }

// lexer reads Java as it is pasted: from a file, from a patch, or with its line breaks lost.
type lexer struct {
	text      string
	at        int
	isPatch   bool
	afterPlus bool
	tokens    []token
}

const hunkHeading = "@@ -"

func lex(text string) []token {
	addsLines := strings.Contains(text, "\n+") || strings.HasPrefix(text, "+")
	l := &lexer{isPatch: addsLines || strings.Contains(text, hunkHeading)}
	for l.at < len(text) && len(l.tokens) <= limit.Items {
		// A hunk may stop inside a comment or a string, so each is read by itself.
		end := len(text)
		if next := strings.Index(text[l.at+1:], hunkHeading); next >= 0 {
			end = l.at + 1 + next
		}
		l.text = text[:end]
		l.hunk()
		l.add(hunkEnd, "", 0)
	}
	return l.tokens
}

// hunk reads up to the end of l.text, without the lines that a patch removes.
func (l *lexer) hunk() {
	lineEnd := -1
	breaksLost := false
	for l.at < len(l.text) && len(l.tokens) <= limit.Items {
		if l.at > lineEnd {
			isFirstLine := lineEnd < 0
			lineEnd = l.at + indexOrEnd(l.text[l.at:], "\n")
			breaksLost = lineEnd-l.at > longestLine || (isFirstLine && l.isOnlyLine(lineEnd))
			if l.isPatch && !breaksLost && l.text[l.at] == '-' {
				l.at = lineEnd
				continue
			}
		}
		l.next(l.text[l.at:], lineEnd-l.at, breaksLost)
	}
}

// A line that is longer than this is taken for several whose breaks were lost.
const longestLine = 250

func (l *lexer) isOnlyLine(lineEnd int) bool {
	return strings.TrimSpace(l.text[lineEnd:]) == "" && !strings.Contains(l.text[:l.at], "\n")
}

func indexOrEnd(text, part string) int {
	if i := strings.Index(text, part); i >= 0 {
		return i
	}
	return len(text)
}

func (l *lexer) add(kind tokenKind, text string, length int) {
	l.tokens = append(l.tokens, token{kind: kind, text: text, at: int32(l.at), end: int32(l.at + length), afterPlus: l.afterPlus})
	l.at += length
	l.afterPlus = false
}

// next reads the token, comment or space that rest starts with. lineLength is what is left of its line.
func (l *lexer) next(rest string, lineLength int, breaksLost bool) {
	c := rest[0]
	switch {
	case strings.HasPrefix(rest, DirectivePrefix):
		l.add(directive, strings.TrimSpace(rest[len(DirectivePrefix):lineLength]), lineLength)
	case strings.HasPrefix(rest, "//") && breaksLost:
		l.at += l.commentLength(rest[:lineLength])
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
		l.add(punctuation, rest[:2], 2)
	case c == '+':
		l.at++
		l.afterPlus = true
	case isDigit(c), c == '.' && len(rest) > 1 && isDigit(rest[1]):
		n := numeralLength(rest)
		l.add(numeral, rest[:n], n)
	case isLetter(c):
		n := wordLength(rest)
		l.add(word, rest[:n], n)
	case c <= ' ' || c >= utf8.RuneSelf: // includes the no-break spaces of a web page
		l.at++
	default:
		l.add(punctuation, rest[:1], 1)
	}
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
func isLetter(c byte) bool {
	return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$'
}

func wordLength(text string) int {
	n := 0
	for n < len(text) && (isLetter(text[n]) || isDigit(text[n])) {
		n++
	}
	return n
}

func numeralLength(text string) int {
	for i := range len(text) {
		c := text[i]
		signsExponent := c == '-' && (text[i-1] == 'e' || text[i-1] == 'E')
		if !isLetter(c) && !isDigit(c) && c != '.' && !signsExponent {
			return i
		}
	}
	return len(text)
}

// unquote reads the string literal that text starts with, up to the end of text if it is never closed.
func unquote(text string) (value string, length int) {
	var out strings.Builder
	rest := text[1:]
	for rest != "" && rest[0] != '"' {
		var c rune
		c, rest = unquoteChar(rest)
		out.WriteRune(c)
	}
	return out.String(), min(len(text), len(text)-len(rest)+1)
}

// unquoteChar reads one character of a string literal, which may be an escape.
func unquoteChar(text string) (c rune, rest string) {
	c, _, rest, err := strconv.UnquoteChar(text, '"')
	if err == nil {
		return c, rest
	}
	const pairLength = len(`\ud83d\ude00`)
	isSurrogatePair := len(text) >= pairLength && strings.HasPrefix(text, `\ud`) && text[6:8] == `\u`
	if isSurrogatePair {
		high, _ := strconv.ParseUint(text[2:6], 16, 16)
		low, _ := strconv.ParseUint(text[8:12], 16, 16)
		return utf16.DecodeRune(rune(high), rune(low)), text[pairLength:]
	}
	// This is an escape that Java has and Go lacks, such as \', or a backslash that ends the text.
	length := min(2, len(text))
	return rune(text[length-1]), text[length:]
}

// pairBrackets links each bracket to its partner within a hunk, and returns the first that nests too deeply.
func pairBrackets(tokens []token) (tooDeep *token) {
	var open []int
	for i := range tokens {
		t := &tokens[i]
		switch {
		case t.kind == hunkEnd:
			open = open[:0]
		case t.isAny("(", "{", "["):
			open = append(open, i)
			if len(open) > limit.Nesting {
				return t
			}
		case t.isAny(")", "}", "]"):
			opener := openerOf[t.text]
			// A brace also ends the other brackets that were left open inside it.
			for opener == "{" && len(open) > 0 && !tokens[open[len(open)-1]].is("{") {
				open = open[:len(open)-1]
			}
			if last := len(open) - 1; last >= 0 && tokens[open[last]].is(opener) {
				tokens[open[last]].partner = int32(i)
				open = open[:last]
			}
		}
	}
	return nil
}

var openerOf = map[string]string{")": "(", "}": "{", "]": "["}
