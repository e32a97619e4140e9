// Package savedform parts an XML file into the plain text that a scenario holds and the way in which it was saved, and
// puts the two together again. An edit of the plain text then changes only its own lines of the file.
package savedform

import (
	"cmp"
	"strings"
)

// ByteOrderMark may start a file.
const ByteOrderMark = "\ufeff"

// Form is what a file has beyond its plain text. The zero Form ends every line, the last one too, in \n.
type Form struct {
	HasMark bool
	// LineEnd is \r\n or \r. It is empty for \n.
	LineEnd string
	// Before is the lines above the XML, and After all that follows its last tag, if that is not one line end.
	Before string
	After  *string
	// AsWritten is the XML itself, if its line ends are mixed or it has characters that Plain replaces.
	AsWritten string
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Plain gives text as a block of YAML can hold it. Its lines stay as they are, but end in \n. Zero-width spaces are
// dropped; no-break spaces and the characters that YAML refuses become plain spaces.
func Plain(text string) string {
	return strings.Map(func(c rune) rune {
		switch {
		case c == '\u200b', c == '\ufeff':
			return -1
		case c == '\u00a0', !FitsYAML(c):
			return ' '
		}
		return c
	}, lineEnds.Replace(text))
}

// FitsYAML is false for the characters that YAML refuses in a block of text, or takes for another kind of line end.
func FitsYAML(c rune) bool {
	isControl := c < ' ' && c != '\t' && c != '\n' || c >= 0x7f && c < 0xa0
	isLineSeparator := c == 0x2028 || c == 0x2029
	isNoCharacter := c == 0xfeff || c == 0xfffe || c == 0xffff
	return !isControl && !isLineSeparator && !isNoCharacter
}

// Of finds the form of a file in which plain starts below so many lines, and ends in a tag. It reports false if plain
// is not what the file has there.
func Of(file string, linesAbove int, plain string) (Form, bool) {
	var form Form
	file, form.HasMark = strings.CutPrefix(file, ByteOrderMark)
	lines := splitLines(file)
	last := linesAbove + strings.Count(plain, "\n")
	if last >= len(lines) {
		return Form{}, false
	}
	start := len(strings.Join(lines[:linesAbove], ""))
	end := len(strings.Join(lines[:last], ""))
	for range strings.Count(plain[strings.LastIndex(plain, "\n")+1:], ">") {
		end += strings.Index(file[end:], ">") + 1
	}
	xml := file[start:end]
	if Plain(xml) != plain {
		return Form{}, false
	}
	lineEnd := cmp.Or(endOf(lines[linesAbove]), "\n")
	if lineEnd != "\n" {
		form.LineEnd = lineEnd
	}
	form.Before = file[:start]
	if file[end:] != lineEnd {
		form.After = new(file[end:])
	}
	if strings.ReplaceAll(plain, "\n", lineEnd) != xml {
		form.AsWritten = xml
	}
	return form, true
}

// Restore gives the file back, with whatever edits its plain text has had.
func (f Form) Restore(plain string) string {
	lineEnd := cmp.Or(f.LineEnd, "\n")
	var file strings.Builder
	if f.HasMark {
		file.WriteString(ByteOrderMark)
	}
	file.WriteString(f.Before)
	file.WriteString(f.restoreLines(strings.TrimRight(plain, " \t\n"), lineEnd))
	if f.After != nil {
		return file.String() + *f.After
	}
	return file.String() + lineEnd
}

// restoreLines takes each line that no edit has touched from AsWritten.
func (f Form) restoreLines(plain, lineEnd string) string {
	if f.AsWritten == "" {
		return strings.ReplaceAll(plain, "\n", lineEnd)
	}
	written := splitLines(f.AsWritten)
	lines := strings.SplitAfter(plain, "\n")
	next := 0 // the first of the written lines that has not been passed
	for i, origin := range origins(strings.SplitAfter(Plain(f.AsWritten), "\n"), lines) {
		if origin >= 0 {
			lines[i] = written[origin]
			next = origin + 1
			continue
		}
		// An edited line ends as the line that stood in its place.
		ownEnd := cmp.Or(endOf(written[min(next, len(written)-1)]), lineEnd)
		lines[i] = strings.Replace(lines[i], "\n", ownEnd, 1)
	}
	return strings.Join(lines, "")
}

// splitLines cuts text after each \r\n, \r or \n.
func splitLines(text string) (lines []string) {
	for {
		end := strings.IndexAny(text, "\r\n") + 1
		if end == 0 {
			return append(lines, text)
		}
		if strings.HasPrefix(text[end-1:], "\r\n") {
			end++
		}
		lines = append(lines, text[:end])
		text = text[end:]
	}
}

func endOf(line string) string { return line[len(strings.TrimRight(line, "\r\n")):] }
