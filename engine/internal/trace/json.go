package trace

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// hasKey reports whether the start of a file is JSON with one of some keys.
func hasKey(head string, keys ...string) bool {
	if !looksLikeJSON(head) {
		return false
	}
	for _, key := range keys {
		for _, after := range strings.Split(head, `"`+key+`"`)[1:] {
			if strings.HasPrefix(strings.TrimLeft(after, " \t\r\n"), ":") {
				return true
			}
		}
	}
	return false
}

// looksLikeJSON allows for a few lines above, such as a comment, a command or the headers of a reply.
func looksLikeJSON(head string) bool {
	const mostLinesAbove = 30
	above := 0
	for line := range strings.Lines(head) {
		line = strings.TrimLeft(line, " \t[")
		if strings.HasPrefix(line, "{") {
			return true
		}
		above++
		if above > mostLinesAbove || strings.HasPrefix(line, "<") {
			break
		}
	}
	return false
}

// splitter cuts a stream into its JSON objects, whether they follow each other or stand in a list, and drops the
// comments that Hadoop's samples have. It goes into the objects that only wrap the apps of a reply.
type splitter struct {
	*reader
	record []byte
	// lines counts the line ends so far, and wrappers the open objects around the records.
	lines, wrappers int
}

// eachObject calls read for each record, with the reader at its line. decode fills a value from the record.
func (r *reader) eachObject(read func(decode func(into any) bool)) {
	s := &splitter{reader: r}
	for !r.refused && s.next() {
		read(s.decode)
	}
}

func (s *splitter) decode(into any) bool {
	err := json.Unmarshal(s.record, into)
	if broken, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		s.line += bytes.Count(s.record[:max(broken.Offset-1, 0)], []byte("\n"))
		s.refuse("this JSON is broken: %v", err)
	} else if wrong, isType := errors.AsType[*json.UnmarshalTypeError](err); isType {
		s.refuse("%s cannot be a JSON %s in a %s", wrong.Field, wrong.Value, s.format)
	} else if err != nil {
		s.refuse("in the record that starts here, %v", err)
	}
	if app, isSummary := into.(*summary); isSummary {
		app.readGPUSeconds(s.record)
	}
	if !s.readsDevices && bytes.Contains(s.record, []byte(`yarn.io/gpu":`)) {
		s.remark("record", "with GPUs, which are not replayed")
	}
	return err == nil
}

// byte reads the next one, and reports whether there was any.
func (s *splitter) byte() (byte, bool) {
	c, err := s.stream.ReadByte()
	if c == '\n' {
		s.lines++
	}
	if err != nil && !errors.Is(err, io.EOF) {
		s.failed(err)
	}
	return c, err == nil
}

// next reads a record, and reports whether there was one.
func (s *splitter) next() bool {
	for {
		c, ok := s.byte()
		switch {
		case !ok && s.wrappers > 0:
			s.refuse("the file breaks off after this record; fetch it again")
			return false
		case !ok:
			return false
		case c == '/':
			s.skipComment()
		case c == '}':
			s.wrappers = max(s.wrappers-1, 0)
		case c == '{' && s.opensWrapper():
			s.wrappers++
		case c == '{':
			s.line = s.lines + 1
			return s.readRecord()
		}
	}
}

func (s *splitter) opensWrapper() bool {
	ahead, _ := s.stream.Peek(64) // It may be shorter at the end.
	key := bytes.TrimLeft(ahead, " \t\r\n")
	return bytes.HasPrefix(key, []byte(`"apps"`)) || bytes.HasPrefix(key, []byte(`"app"`))
}

func (s *splitter) readRecord() bool {
	s.record = append(s.record[:0], '{')
	var isInString, isEscaped bool
	for depth := 1; depth > 0; {
		c, ok := s.byte()
		switch {
		case !ok:
			s.refuse("the file breaks off inside the record that starts here")
			return false
		case len(s.record) > limit.TraceRecord:
			s.refuse("the record that starts here is larger than the limit of %d MiB", limit.TraceRecord>>20)
			return false
		case isEscaped:
			isEscaped = false
		case isInString:
			isEscaped = c == '\\'
			isInString = c != '"'
		case c == '"':
			isInString = true
		case c == '{':
			depth++
		case c == '}':
			depth--
		case c == '/':
			before := s.lines
			if s.skipComment() {
				s.record = append(s.record, strings.Repeat("\n", s.lines-before)...)
				continue
			}
		}
		s.record = append(s.record, c)
	}
	return true
}

// skipComment passes over the rest of a comment that the slash just read begins, and reports whether it does.
func (s *splitter) skipComment() bool {
	ahead, _ := s.stream.Peek(1) // It is empty at the end.
	isBlock := string(ahead) == "*"
	if !isBlock && string(ahead) != "/" {
		return false
	}
	s.byte()
	for last := byte(0); ; {
		c, ok := s.byte()
		endsBlock := isBlock && last == '*' && c == '/'
		if !ok || endsBlock || !isBlock && c == '\n' {
			return true
		}
		last = c
	}
}

// number is a figure that may be left out, and may be written as a string.
type number struct {
	value   float64
	isGiven bool
}

func (n *number) UnmarshalJSON(data []byte) error { return n.parse(strings.Trim(string(data), `"`)) }

func (n *number) parse(text string) error {
	text = strings.TrimSpace(text)
	if text == "null" || text == "" {
		return nil
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(value) {
		return fmt.Errorf("%s is not a number", phrase.Quote(text))
	}
	*n = number{value: value, isGiven: true}
	return nil
}

// or is the figure as a whole number, or another if it is left out.
func (n number) or(otherwise int64) int64 {
	if !n.isGiven {
		return otherwise
	}
	return whole(n.value)
}

// positiveOr is or for a field in which Hadoop writes 0 or -1 for what it does not know.
func (n number) positiveOr(otherwise int64) int64 {
	if n.value <= 0 {
		return otherwise
	}
	return n.or(otherwise)
}

// whole rounds a figure. One that is far too large for any field stays so, but small enough to be added to.
func whole(value float64) int64 {
	const most = 1e15
	if math.IsNaN(value) {
		return most
	}
	return int64(math.Round(max(min(value, most), -most)))
}

// withDevices adds the GPUs and FPGAs that a record states.
func withDevices(size resource.Amount, gpus, fpgas number) resource.Amount {
	return size.With(resource.GPU, gpus.or(0)).With("yarn.io/fpga", fpgas.or(0))
}

// word is a name, which may be written as a number.
type word string

func (w *word) UnmarshalJSON(data []byte) error {
	isNumber := data[0] == '-' || data[0] >= '0' && data[0] <= '9'
	if isNumber {
		*w = word(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(w))
}
