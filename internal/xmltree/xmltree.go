// Package xmltree reads XML into a tree that remembers where each element stands in the text.
// It reads no entity, file or address, and does not recurse.
package xmltree

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

// MaxDepth is how deeply elements may nest.
const MaxDepth = 100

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

// Error is a fault at a byte offset of the text.
type Error struct {
	Offset  int
	Message string
}

func (e *Error) Error() string { return e.Message }

// Parse returns the root element of text. Its error is an *Error.
func Parse(text string) (*Element, error) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	// The text is already decoded, whatever encoding it declares.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	document := &Element{}
	open, texts := []*Element{document}, [][]byte{nil}
	for {
		start := int(decoder.InputOffset())
		token, err := decoder.Token()
		end, top := int(decoder.InputOffset()), len(open)-1
		if errors.Is(err, io.EOF) {
			return onlyRoot(document)
		}
		if err != nil {
			return nil, &Error{start, cause(err)}
		}
		switch token := token.(type) {
		case xml.StartElement:
			if len(open) > MaxDepth {
				return nil, &Error{start, fmt.Sprintf("elements nest more than %d deep, which is the limit", MaxDepth)}
			}
			child := &Element{Name: token.Name.Local, Attrs: token.Attr, Start: start, InnerStart: end}
			open[top].Children = append(open[top].Children, child)
			open, texts = append(open, child), append(texts, nil)
		case xml.EndElement:
			open[top].Text, open[top].InnerEnd, open[top].End = string(texts[top]), start, end
			open, texts = open[:top], texts[:top]
		case xml.CharData:
			texts[top] = append(texts[top], token...)
		}
	}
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

func cause(err error) string {
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return "broken XML: " + syntax.Msg
	}
	return "broken XML: " + err.Error()
}
