package mock

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// scanner walks one of the four strings. After its first fault it reads nothing more, so callers check once.
type scanner struct {
	part  Part
	text  string
	at    int
	fault *Problem
	// further are the resources after memory:vcores, and hasFurther says that a size has had some of one.
	further    []resource.Kind
	hasFurther bool
}

const punctuation = `=,;:()[]{}\#`

func (s *scanner) place() Place {
	s.skip()
	return Place{Part: s.part, Offset: s.at}
}

func (s *scanner) fail(at Place, format string, args ...any) {
	if s.fault == nil {
		s.fault = &Problem{Place: at, Message: fmt.Sprintf(format, args...)}
	}
	s.at = len(s.text)
}

// skip passes blanks and comments, and the escapes that come along when a Java string is pasted.
func (s *scanner) skip() {
	for {
		rest := strings.TrimLeftFunc(s.text[s.at:], unicode.IsSpace)
		switch {
		case strings.HasPrefix(rest, `\t`), strings.HasPrefix(rest, `\n`):
			rest = rest[2:]
		case strings.HasPrefix(rest, "#"), strings.HasPrefix(rest, "//"):
			_, rest, _ = strings.Cut(rest, "\n")
		default:
			s.at = len(s.text) - len(rest)
			return
		}
		s.at = len(s.text) - len(rest)
	}
}

// nextEntry moves past any separators and reports whether an entry follows.
func (s *scanner) nextEntry() bool {
	for s.sees(";") {
		s.at++
	}
	return s.at < len(s.text)
}

// sees reports whether a token comes next.
func (s *scanner) sees(token string) bool {
	s.skip()
	return strings.HasPrefix(s.text[s.at:], token)
}

// take reads a token if it comes next.
func (s *scanner) take(token string) bool {
	if !s.sees(token) {
		return false
	}
	s.at += len(token)
	return true
}

// want reads a token that must come next.
func (s *scanner) want(token, why string) {
	if !s.take(token) {
		s.fail(s.place(), "expected %q %s, found %s", token, why, s.found())
	}
}

// found describes what stands at the cursor.
func (s *scanner) found() string {
	s.skip()
	if s.at == len(s.text) {
		return "the end of " + string(s.part)
	}
	ahead := *s
	if word := ahead.word(); word != "" {
		return phrase.Quote(word)
	}
	char, _ := utf8.DecodeRuneInString(s.text[s.at:])
	return phrase.Quote(string(char))
}

// word reads a name or a number, which may be empty.
func (s *scanner) word() string {
	s.skip()
	return s.adjoining()
}

// adjoining reads a word only if it starts right at the cursor.
func (s *scanner) adjoining() string {
	rest := s.text[s.at:]
	endsWord := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(punctuation, r) }
	end := strings.IndexFunc(rest, endsWord)
	if end < 0 {
		end = len(rest)
	}
	s.at += end
	return rest[:end]
}

func (s *scanner) name(what string) string {
	name := s.word()
	if name == "" {
		s.fail(s.place(), "expected %s, found %s", what, s.found())
	}
	return name
}

func (s *scanner) number(what string, least, most int64) int64 {
	at := s.place()
	text := s.name(what)
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil || n < least || n > most {
		s.fail(at, "%s must be a whole number from %d to %d, not %s", what, least, most, phrase.Quote(text))
		return least
	}
	return n
}

func (s *scanner) priority() int {
	return int(s.number("the priority", -limit.Amount, limit.Amount))
}

func (s *scanner) flag(what string) bool {
	at := s.place()
	text := s.name(what)
	if !strings.EqualFold(text, "true") && !strings.EqualFold(text, "false") {
		s.fail(at, "%s must be true or false, not %s", what, phrase.Quote(text))
	}
	return strings.EqualFold(text, "true")
}

// amount reads memory:vcores and any further figures, or memory alone, which has one vcore unless it is 0.
func (s *scanner) amount(what string) resource.Amount {
	memory := s.number(what, 0, limit.Amount)
	if !s.take(":") {
		return resource.Of(memory, min(memory, 1))
	}
	amount := resource.Of(memory, s.number("the vcores of "+what, 0, limit.Amount))
	for _, kind := range s.further {
		if s.take(":") {
			amount = amount.With(kind, s.number("the "+string(kind)+" of "+what, 0, limit.Amount))
		}
	}
	if s.sees(":") {
		s.fail(s.place(), "%s has more figures than there are resources; list them in yarn.resource-types", what)
	}
	s.hasFurther = s.hasFurther || !amount.Resources.IsZero()
	return amount
}
