// Package xmltree reads XML into a tree that remembers where each element stands in the text.
// It reads no entity, file or address, and does not recurse.
package xmltree

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
)

// maxDepth is how deeply elements may nest.
const maxDepth = 100

// Element is one element. Its offsets count bytes of the parsed text.
type Element struct {
	Name     string
	Attrs    []xml.Attr
	Children []*Element
	// Text is the character data directly inside the element, untrimmed.
	Text string
	// Start and End enclose the element with its tags; InnerStart and InnerEnd enclose what is between them.
	Start, InnerStart, InnerEnd, End int
}

// Attr returns the value of an attribute, and whether the element has it.
func (e *Element) Attr(name string) (string, bool) {
	for _, a := range e.Attrs {
		if a.Name.Local == name {
			return a.Value, true
		}
	}
	return "", false
}

// Child returns the last child of that name, or nil. In Hadoop's files a later element overrides an earlier one.
func (e *Element) Child(name string) *Element {
	for i := len(e.Children) - 1; i >= 0; i-- {
		if e.Children[i].Name == name {
			return e.Children[i]
		}
	}
	return nil
}

// Walk visits the element and all below it, in the order of the text.
func (e *Element) Walk(visit func(*Element)) {
	visit(e)
	for _, child := range e.Children {
		child.Walk(visit)
	}
}

// Escape makes text safe inside an element or a quoted attribute.
func Escape(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // A Builder does not fail.
	return out.String()
}

// FirstName is the name of the first element in text, or "" if the text is broken before one.
func FirstName(text string) string {
	const enough = 1 << 20 // for any prolog, and short of a tag that would fill memory
	decoder := newDecoder(text[:min(len(text), enough)])
	for {
		token, err := decoder.RawToken()
		if start, ok := token.(xml.StartElement); ok || err != nil {
			return start.Name.Local
		}
	}
}

func newDecoder(text string) *xml.Decoder {
	decoder := xml.NewDecoder(strings.NewReader(text))
	// The text is already decoded, whatever encoding it declares.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	return decoder
}

// Error is a fault at a byte offset of the text.
type Error struct {
	Offset  int
	Message string
}

func (e *Error) Error() string { return e.Message }

// Parse returns the root element of text. Its error is an *Error.
func Parse(text string) (*Element, error) {
	// The decoder holds all of a tag's attributes before they can be counted.
	if strings.Count(text, `"`)+strings.Count(text, "'") > 2*limit.Items {
		return nil, tooMany(0)
	}
	decoder := newDecoder(text)
	document := &Element{}
	items := 0
	open := []*Element{document}
	texts := [][]byte{nil} // the character data of each open element
	for {
		start := int(decoder.InputOffset())
		token, err := decoder.Token()
		end := int(decoder.InputOffset())
		top := len(open) - 1
		if errors.Is(err, io.EOF) {
			return onlyRoot(document)
		}
		if err != nil {
			return nil, broken(err, start, end, open[top], text)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if len(open) > maxDepth {
				return nil, &Error{start, fmt.Sprintf("elements nest more than %d deep, which is the limit", maxDepth)}
			}
			items += 1 + len(token.Attr)
			if items > limit.Items {
				return nil, tooMany(start)
			}
			child := &Element{Name: token.Name.Local, Attrs: token.Attr, Start: start, InnerStart: end}
			open[top].Children = append(open[top].Children, child)
			open = append(open, child)
			texts = append(texts, nil)
		case xml.EndElement:
			closed := open[top]
			closed.Text = string(texts[top])
			closed.InnerEnd = start
			closed.End = end
			open = open[:top]
			texts = texts[:top]
		case xml.CharData:
			texts[top] = append(texts[top], token...)
		}
	}
}

func tooMany(offset int) *Error {
	return &Error{offset, fmt.Sprintf("the XML has more than the limit of %d elements and attributes", limit.Items)}
}

func onlyRoot(document *Element) (*Element, error) {
	switch len(document.Children) {
	case 0:
		return nil, &Error{0, "the XML has no element"}
	case 1:
		return document.Children[0], nil
	}
	second := document.Children[1]
	return nil, &Error{second.Start, fmt.Sprintf("<%s> stands outside the root element", second.Name)}
}

// broken places an error that the decoder met between start and end, inside the element open.
func broken(err error, start, end int, open *Element, text string) *Error {
	message := strings.TrimPrefix(err.Error(), "xml: ")
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		message = syntax.Msg
	}
	switch {
	case strings.HasPrefix(message, "invalid character entity"):
		start = max(strings.LastIndex(text[:end], "&"), start)
		message = "write & as &amp;; entities other than XML's own are not read"
	case strings.HasPrefix(message, "unquoted or missing") && strings.IndexAny(text[end-1:], "“”‘’„") == 0:
		start = end - 1
		message = `this quote is curly, as a word processor makes them; write a plain "`
	case message == "unexpected EOF" && strings.HasPrefix(text[start:], "<!--"):
		message = "this comment is never closed"
	case message == "unexpected EOF" && open.Name != "" && !strings.HasPrefix(text[start:], "<"):
		start = open.Start
		message = fmt.Sprintf("<%.60s> is never closed", open.Name)
	case strings.Contains(message, "> closed by </"):
		lines := strings.Count(text[open.Start:start], "\n")
		message = fmt.Sprintf("%.200s; it is the one that opens %s", message, linesAbove(lines))
	}
	return &Error{start, fmt.Sprintf("broken XML: %.300s", message)}
}

// linesAbove counts lines from the fault, since the text may be part of a larger file.
func linesAbove(lines int) string {
	switch lines {
	case 0:
		return "on this line"
	case 1:
		return "on the line above"
	}
	return fmt.Sprintf("%d lines above", lines)
}
