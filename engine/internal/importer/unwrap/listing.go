package unwrap

import "strings"

// listing reads XML files that follow each other, each below its name: the output of kubectl describe or of tail, a
// script that writes them, or a ConfigMap that is no longer valid YAML.
func (s *search) listing(text Excerpt) {
	spans := xmlSpans(text.Text)
	if len(spans) < 2 {
		return
	}
	above := 0
	for _, span := range spans {
		file := lastFileNamed(text.Text[above:span.start])
		if file == unnamed {
			return
		}
		s.document(text.slice(span.start, span.end), file)
		above = span.end
	}
	s.isWrapped = true
}

func lastFileNamed(text string) (file Name) {
	for word := range strings.FieldsSeq(text) {
		if named := fileNamed(word); named != unnamed {
			file = named
		} else if strings.Contains(word, ".xml") && file == unnamed {
			file = unread
		}
	}
	return file
}

type span struct{ start, end int }

// xmlSpans finds the outermost elements that Hadoop's files are made of. One that is never closed runs to the end.
func xmlSpans(text string) (spans []span) {
	for at := 0; at < len(text); {
		next := strings.IndexByte(text[at:], '<')
		if next < 0 {
			break
		}
		at += next
		closing := closingOf(text[at:])
		if closing == "" {
			at++
			continue
		}
		end := len(text)
		if length := strings.Index(text[at:], closing); length >= 0 {
			end = at + length + len(closing)
		}
		if closing != "-->" {
			spans = append(spans, span{at, end})
		}
		at = end
	}
	return spans
}

// closingOf is what ends the element or the comment that starts a text.
func closingOf(text string) string {
	if strings.HasPrefix(text, "<!--") {
		return "-->"
	}
	for _, name := range []string{"configuration", "allocations", "property"} {
		rest, ok := strings.CutPrefix(text[1:], name)
		if ok && strings.HasPrefix(rest, "/>") {
			return "/>"
		}
		if ok && startsWithAny(rest, blank+">") {
			return "</" + name + ">"
		}
	}
	return ""
}
