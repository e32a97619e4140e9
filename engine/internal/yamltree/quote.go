package yamltree

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// IsPlain reports whether text reads back as itself without quotes, in block and flow style alike.
func IsPlain(text string) bool {
	readsAsNull := text == "" || strings.EqualFold(text, "null")
	if readsAsNull || text != strings.TrimSpace(text) {
		return false
	}
	readsAsMarker := strings.Trim(text, "-.") == "" || strings.HasPrefix(text, "- ") || strings.HasPrefix(text, "--")
	if readsAsMarker || text[0] == '%' || text[0] == '@' {
		return false
	}
	return !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" ._-+/%@=()<", r)
	})
}

// Quote writes a string that YAML and JSON read alike.
func Quote(text string) string {
	const escaped, letters = "\"\\\n\r\t", `"\nrt`
	out := []byte{'"'}
	for _, r := range text {
		switch i := strings.IndexRune(escaped, r); {
		case i >= 0:
			out = append(out, '\\', letters[i])
		case r <= 0xffff && !strconv.IsPrint(r):
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = append(out, string(r)...)
		}
	}
	return string(append(out, '"'))
}

// FromJSON writes out the two escapes of JSON that the YAML library refuses: \/ and a pair of surrogates.
// The trace leads from the result back to text.
func FromJSON(text string) (string, Trace) {
	var out strings.Builder
	trace := Trace{{}}
	rest := text
	for {
		before, after, found := strings.Cut(rest, `\`)
		out.WriteString(before)
		if !found {
			return out.String(), trace
		}
		written, length := readEscape(after)
		out.WriteString(written)
		rest = after[length:]
		if len(written) != len(`\`)+length {
			trace = append(trace, shift{value: out.Len(), source: len(text) - len(rest)})
		}
	}
}

// readEscape reads what follows a backslash. It returns what to write for the escape, and how many bytes it read.
func readEscape(text string) (written string, length int) {
	const pairLength = len(`ud83d\ude00`)
	if strings.HasPrefix(text, "/") {
		return "/", 1
	}
	if len(text) >= pairLength && text[0] == 'u' && text[5:7] == `\u` {
		high, _ := strconv.ParseUint(text[1:5], 16, 16)
		low, _ := strconv.ParseUint(text[7:11], 16, 16)
		if c := utf16.DecodeRune(rune(high), rune(low)); c > 0xffff {
			return string(c), pairLength
		}
	}
	length = min(1, len(text))
	return `\` + text[:length], length
}
