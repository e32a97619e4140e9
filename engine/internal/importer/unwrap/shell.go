package unwrap

import (
	"cmp"
	"slices"
	"strings"
)

// shell searches an env file, a Dockerfile or a script.
func (s *search) shell(text Excerpt) { s.lines(text, unnamed) }

// lines reads each line as NAME=VALUE, or else as the words of a command.
func (s *search) lines(text Excerpt, file Name) {
	for start := 0; start < len(text.Text); {
		rest := text.from(start)
		length := cmp.Or(strings.IndexByte(rest.Text, '\n')+1, len(rest.Text))
		line := rest.slice(0, length).trim(blank)
		switch {
		case strings.HasPrefix(line.Text, "#"):
		case isCommand(line.Text):
			length = s.command(rest, file)
		default:
			s.assignment(line, file)
		}
		start += length
	}
}

func isCommand(line string) bool {
	name, _, _ := strings.Cut(line, "=")
	hasFlag := slices.ContainsFunc([]string{" --", " -e ", " -D"}, func(flag string) bool { return strings.Contains(" "+name, flag) })
	return hasFlag || strings.HasPrefix(name, "ENV ") || strings.HasSuffix(line, `\`)
}

// assignment reads NAME=VALUE, with the quotes and marks that env files, lists and Terraform put around it.
func (s *search) assignment(line Excerpt, file Name) {
	for _, mark := range []string{"export ", "- "} {
		if strings.HasPrefix(line.Text, mark) {
			line = line.from(len(mark))
		}
	}
	isOneString := strings.HasPrefix(line.Text, `"`) && strings.IndexByte(line.Text[1:], '"') == len(line.Text)-2
	if isOneString {
		line = line.trim(`"`)
	}
	equals := strings.IndexByte(line.Text, '=')
	if equals < 0 && strings.HasPrefix(line.Text, "yarn.") {
		equals = strings.IndexByte(line.Text, ':')
	}
	if equals < 0 {
		return
	}
	value := line.from(equals + 1).trim(blank)
	if startsWithAny(value.Text, `"'`) {
		length := strings.LastIndexByte(value.Text, value.Text[0])
		value = value.slice(1, cmp.Or(length, len(value.Text)))
	}
	s.entry(line.slice(0, equals).trim(blank+`"'`), value, file)
}

// command reads the words of the command that starts a text, and returns its length.
func (s *search) command(text Excerpt, file Name) (length int) {
	before := len(s.settings)
	for length < len(text.Text) && text.Text[length] != '\n' {
		var next Excerpt
		next, length = word(text, length)
		s.argument(next, file)
	}
	s.isWrapped = s.isWrapped || len(s.settings) > before
	return min(length+1, len(text.Text))
}

// word reads one word of a shell from an offset on, and returns it without its quotes, and where it ends.
func word(text Excerpt, start int) (found Excerpt, end int) {
	var value []byte
	var offsets []int32
	var quote byte
	for end = start; end < len(text.Text); end++ {
		c := text.Text[end]
		after := text.Text[end+1:]
		switch {
		case c == '\\' && quote != '\'' && strings.HasPrefix(strings.TrimLeft(after, " \t"), "\n"):
			// The line goes on. Spaces and blank lines after the backslash come from pasting.
			skipped := after[:len(after)-len(strings.TrimLeft(after, blank))]
			end += strings.LastIndexByte(skipped, '\n') + 1
			continue
		case c == '\\' && quote != '\'' && startsWithAny(after, `"\$ `):
			end++
		case c == quote:
			quote = 0
			continue
		case quote == 0 && (c == '"' || c == '\'') && strings.IndexByte(after, c) >= 0:
			quote = c
			continue
		case quote == 0 && strings.IndexByte(blank, c) >= 0:
			if len(value) == 0 && c != '\n' {
				continue
			}
			return traced(text, value, offsets, end), end
		}
		value = append(value, text.Text[end])
		offsets = append(offsets, int32(end))
	}
	return traced(text, value, offsets, end), end
}

func traced(text Excerpt, value []byte, offsets []int32, end int) Excerpt {
	return Excerpt{string(value), func(offset int) int {
		if offset < len(offsets) {
			return text.Source(int(offsets[max(offset, 0)]))
		}
		return text.Source(end)
	}}
}

// argument reads one word: JSON, or a list of NAME=VALUE, either of which may follow a flag.
func (s *search) argument(word Excerpt, file Name) {
	if strings.HasPrefix(word.Text, "--") {
		word = word.from(strings.IndexByte(word.Text, '=') + 1)
	} else if strings.HasPrefix(word.Text, "-D") {
		word = word.from(len("-D"))
	}
	if startsWithAny(strings.TrimSpace(word.Text), "{[") {
		s.inner(word, file)
		return
	}
	// gcloud takes another separator between carets, as in ^#^a=1#b=2.
	separator := ","
	if chosen, _, ok := strings.Cut(strings.TrimPrefix(word.Text, "^"), "^"); ok && word.Text[0] == '^' && chosen != "" {
		separator = chosen
		word = word.from(len(chosen) + 2)
	}
	start := 0
	end := 0
	for part := range strings.SplitSeq(word.Text, separator) {
		// A part that assigns nothing belongs to the value before it, as in queues=a,b.
		name, _, assigns := strings.Cut(part, "=")
		if assigns && strings.Contains(name, ".") && end > 0 {
			s.assignment(word.slice(start, end-len(separator)).trim(blank), file)
			start = end
		}
		end += len(part) + len(separator)
	}
	s.assignment(word.from(start).trim(blank+separator), file)
}
