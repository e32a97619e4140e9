// Package yamltree parses YAML within the limits on its depth and its size in memory, and places its errors.
// It also holds the one way in which a value is quoted, and traces a decoded string back to its source.
package yamltree

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"weak"

	"go.yaml.in/yaml/v3"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
)

// Error is a fault at a byte offset of the text.
type Error struct {
	Offset  int
	Message string
}

func (e *Error) Error() string { return e.Message }

// TooDeep is the refusal of nesting past the limit. Parse lets a few levels more through, which are still safe.
var TooDeep = fmt.Sprintf("lists and maps nest deeper than the limit of %d", limit.Nesting)

// parsed is a text with its tree, for as long as anyone holds that.
type parsed struct {
	text string
	root weak.Pointer[yaml.Node]
}

// latest spares an edit, the engine and the forms from parsing the same text one after another.
var latest atomic.Pointer[parsed]

// Parse returns the top node of a text's one document, or nil if it is empty. Its error is an *Error.
// Aliases are not followed, and may form cycles. Callers may get the same tree, so none may change it.
func Parse(text string) (*yaml.Node, error) {
	if last := latest.Load(); last != nil && last.text == text {
		if root := last.root.Value(); root != nil {
			return root, nil
		}
	}
	if offset, over := TooManyItems(text); over {
		return nil, &Error{offset, fmt.Sprintf("the text has more than the limit of %d keys and list entries", limit.Items)}
	}
	reader := &shallowReader{text: text}
	root, err := decodeFrom(reader)
	switch {
	case reader.tooDeep:
		return nil, &Error{reader.at, TooDeep}
	case err != nil:
		return nil, syntaxFault(text[:reader.at], err)
	}
	latest.Store(&parsed{text, weak.Make(root)})
	return root, nil
}

// TooManyItems finds where a YAML or JSON text passes limit.Items. It errs on the side of counting.
func TooManyItems(text string) (offset int, over bool) {
	items := 0
	for i := range len(text) {
		c := text[i]
		isListDash := c == '-' && i+1 < len(text) && text[i+1] <= ' '
		if c == ',' || c == ':' || c == '[' || c == '{' || c == '?' || isListDash {
			items++
		}
		if items > limit.Items {
			return i, true
		}
	}
	return 0, false
}

var errSecondDocument = errors.New("a second document starts here; a file holds one scenario")

func decodeFrom(reader *shallowReader) (*yaml.Node, error) {
	decoder := yaml.NewDecoder(reader)
	var root *yaml.Node
	for {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, err
		case len(document.Content) == 0 || document.Content[0].ShortTag() == "!!null":
			continue
		case root != nil:
			return nil, errSecondDocument
		default:
			root = document.Content[0]
		}
	}
}

// shallowReader stops the YAML parser before its recursion overflows a browser's stack, which the library's own
// limit of 10,000 levels would. Only the parser knows which brackets count, so the depth is read off the call stack.
type shallowReader struct {
	text    string
	at      int
	marks   int // characters that may open a level, since the last look at the stack
	tooDeep bool
}

func (r *shallowReader) Read(p []byte) (int, error) {
	const framesPerLevel, callerFrames, marksPerLook = 3, 200, 128
	if r.marks >= marksPerLook {
		r.marks = 0
		r.tooDeep = runtime.Callers(limit.Nesting*framesPerLevel+callerFrames, make([]uintptr, 1)) > 0
	}
	switch {
	case r.tooDeep:
		return 0, io.ErrNoProgress
	case r.at == len(r.text):
		return 0, io.EOF
	}
	// A line at a time, so that an error is met near where the reading has got to.
	n := copy(p[:min(len(p), 128)], r.text[r.at:])
	if lineEnd := bytes.IndexByte(p[:n], '\n'); lineEnd >= 0 {
		n = lineEnd + 1
	}
	for _, c := range p[:n] {
		if c == '[' || c == '{' || c == '-' || c == '?' || c == ':' {
			r.marks++
		}
	}
	r.at += n
	return n, nil
}

// syntaxFault places an error. The library names only the line where the enclosing block starts, so this looks
// for the shortest start of the text that fails in the same way. That takes a parse for each halving, so in a long text
// the place is where the parser stopped reading, which may be a line further on.
func syntaxFault(text string, err error) *Error {
	const longest = 128 << 10
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	good := 0
	if where, cause, ok := strings.Cut(message, ": "); ok && strings.HasPrefix(where, "line ") {
		line, _ := strconv.Atoi(where[len("line "):])
		message = cause
		for range line - 1 {
			good += strings.IndexByte(text[good:], '\n') + 1
		}
	}
	bad := len(text)
	for bad-good > 1 && len(text) <= longest {
		middle := (good + bad) / 2
		if _, again := decodeFrom(&shallowReader{text: text[:middle]}); again != nil && again.Error() == err.Error() {
			bad = middle
		} else {
			good = middle
		}
	}
	return &Error{max(bad-1, 0), "broken YAML: " + plainCause(message)}
}

func plainCause(message string) string {
	switch {
	case strings.Contains(message, "expected ',' or '}'"):
		return "a } or a comma is missing here or further on"
	case strings.Contains(message, "expected ',' or ']'"):
		return "a ] or a comma is missing here or further on"
	case strings.Contains(message, "expected key"), strings.Contains(message, "expected '-' indicator"):
		return "this does not line up with the entries above it; check its indentation"
	case strings.Contains(message, "mapping values are not allowed"):
		return "a colon is out of place; check the indentation, or put the value in quotes"
	case strings.Contains(message, "could not find expected ':'"):
		return "a key lacks its colon, or a line of a block of text is not indented"
	case strings.Contains(message, "unexpected end of stream"):
		return "a quote is not closed"
	case strings.Contains(message, "tab character"):
		return "a tab stands where YAML needs spaces"
	case strings.Contains(message, "cannot start any token"):
		return "a tab cannot indent a line, and a value that starts with @, % or ` needs quotes"
	}
	return message
}
