package matrix

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/phrase"
)

// maxTokens leaves room for a header, labels and notes around the widest matrix.
const maxTokens = 12 * limit.Queues

type span struct{ start, end int }

// record is a run of tokens: one line, or what one pair of braces holds.
type record struct {
	tokens []Cell
	braced bool
}

// scanner cuts text into records. Any run of spaces, commas, semicolons and pipes parts two tokens.
type scanner struct {
	text         string
	thousands    bool // a comma between digits belongs to the number
	flat         bool // the line breaks were lost, so a comment ends where a row opens
	at, count    int  // bytes and tokens read
	line, column int
	opened       bool // a brace opened on this line and has no token yet
	current      record
	records      []record
	legends      []span
}

func scan(text string, thousands bool) *scanner {
	isOneLine := !strings.ContainsAny(strings.TrimSpace(text), "\r\n")
	s := &scanner{text: text, thousands: thousands, line: 1, column: 1, flat: isOneLine}
	for s.at < len(text) && s.count <= maxTokens {
		s.next()
	}
	s.endRecord()
	return s
}

func (s *scanner) next() {
	rest := s.text[s.at:]
	c, size := utf8.DecodeRuneInString(rest)
	switch {
	case c == '\n' || c == '\r':
		s.opened = false
		if !s.current.braced {
			s.endRecord()
		}
		s.skip(size)
	case c == '{' || c == '[':
		s.endRecord()
		s.opened = true
		s.skip(size)
	case c == '}' || c == ']':
		s.endRecord()
		s.opened = false
		s.skip(size)
	case c == '#' && !isSpreadsheetError(rest) || strings.HasPrefix(rest, "//"):
		s.lineComment(rest)
	case strings.HasPrefix(rest, "/*"):
		_, after, _ := strings.Cut(rest[2:], "*/")
		s.skip(len(rest) - len(after))
	case isSeparator(c):
		s.skip(size)
	default:
		s.token(rest, c, size)
	}
}

func isSpreadsheetError(text string) bool {
	codes := []string{"#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!"}
	return slices.ContainsFunc(codes, func(code string) bool { return strings.HasPrefix(text, code) })
}

func isSeparator(c rune) bool {
	return unicode.IsSpace(c) || c == ',' || c == ';' || c == '|' || c == '\ufeff'
}

func (s *scanner) skip(bytes int) {
	for i, c := range s.text[s.at : s.at+bytes] {
		s.column++
		if c == '\n' || c == '\r' && !strings.HasPrefix(s.text[s.at+i+1:], "\n") {
			s.line++
			s.column = 1
		}
	}
	s.at += bytes
}

func (s *scanner) endRecord() {
	if len(s.current.tokens) > 0 {
		s.records = append(s.records, s.current)
	}
	s.current = record{}
}

func (s *scanner) lineComment(rest string) {
	stop := "\r\n"
	if s.flat {
		stop = "{"
	}
	end := strings.IndexAny(rest, stop)
	if end < 0 {
		end = len(rest)
	}
	if !s.flat && isLegend(rest[:end]) {
		before := strings.TrimRight(s.text[:s.at], " \t")
		if before == "" || strings.HasSuffix(before, "\n") {
			s.legends = append(s.legends, span{s.at, s.at + end})
		}
	}
	s.skip(end)
}

// isLegend reports whether a comment holds nothing but the names of columns or apps.
func isLegend(comment string) bool {
	words := strings.FieldsFunc(strings.TrimLeft(comment, "/#"), isSeparator)
	for _, word := range words {
		name := strings.TrimPrefix(strings.TrimPrefix(word, "queue"), "app")
		isLetters := name != "" && len(name) <= 3 && strings.TrimFunc(name, unicode.IsUpper) == ""
		if word != "/" && word != "root" && !isLetters {
			return false
		}
	}
	return len(words) > 1
}

func (s *scanner) token(rest string, first rune, size int) {
	length := s.wordLength(rest)
	text := rest[:length]
	if strings.ContainsRune(quotes, first) {
		if end := strings.IndexAny(rest[size:], quotes+"\r\n"); end >= 0 && rest[size+end] >= ' ' {
			_, closing := utf8.DecodeRuneInString(rest[size+end:])
			text = strings.TrimSpace(rest[size : size+end])
			length = size + end + closing
		}
	}
	if strings.HasPrefix(text, "−") {
		text = "-" + text[len("−"):]
	}
	cell := Cell{Text: text, Line: s.line, Column: s.column, start: s.at, end: s.at + length}
	s.skip(length)
	s.count++
	if n := len(s.current.tokens); n > 0 {
		// "8 GB" is one cell.
		last := &s.current.tokens[n-1]
		unit, _, _ := strings.Cut(text, ":")
		followsNumber := last.isFigure() && len(last.Text) < 20 && s.text[last.end:cell.start] == " "
		if followsNumber && len(unit) > 1 && phrase.IsSizeUnit(unit) {
			last.Text += " " + text
			last.end = cell.end
			return
		}
	}
	s.current.braced = s.current.braced || s.opened
	s.current.tokens = append(s.current.tokens, cell)
}

const quotes = "\"'“”"

func (s *scanner) wordLength(rest string) int {
	for i, c := range rest {
		inNumber := s.thousands && c == ',' && i > 0 && isFigure(rest[i+1:])
		opensComment := c == '#' && i > 0 || strings.HasPrefix(rest[i:], "//") || strings.HasPrefix(rest[i:], "/*")
		ends := isSeparator(c) || strings.ContainsRune("{}[]", c) || opensComment
		if ends && !inNumber {
			return i
		}
	}
	return len(rest)
}

// isFigure reports whether text starts as a number does.
func isFigure(text string) bool {
	if text != "" && (text[0] == '-' || text[0] == '+') {
		text = text[1:]
	}
	return text != "" && text[0] >= '0' && text[0] <= '9'
}
