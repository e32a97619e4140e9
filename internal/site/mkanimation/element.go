package main

import (
	"encoding/xml"
	"html"
	"io"
	"slices"
	"strings"
)

// element is one element of an SVG.
type element struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Text     string     `xml:",chardata"`
	Children []*element `xml:",any"`
}

func parse(r io.Reader) (*element, error) {
	root := &element{}
	return root, xml.NewDecoder(r).Decode(root)
}

// newElement takes the attributes' names and values in turn.
func newElement(name string, attrs ...string) *element {
	e := &element{XMLName: xml.Name{Local: name}}
	for pair := range slices.Chunk(attrs, 2) {
		e.Attrs = append(e.Attrs, xml.Attr{Name: xml.Name{Local: pair[0]}, Value: pair[1]})
	}
	return e
}

func (e *element) attr(name string) string {
	for _, a := range e.Attrs {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// without is a copy of the element that lacks some attributes and all children.
func (e *element) without(names ...string) *element {
	attrs := slices.DeleteFunc(slices.Clone(e.Attrs), func(a xml.Attr) bool { return slices.Contains(names, a.Name.Local) })
	return &element{XMLName: e.XMLName, Attrs: attrs, Text: e.Text}
}

// String writes the element. encoding/xml would repeat the namespace on each one.
func (e *element) String() string {
	var out strings.Builder
	out.WriteString("<" + e.XMLName.Local)
	for _, a := range e.Attrs {
		out.WriteString(" " + a.Name.Local + `="` + html.EscapeString(a.Value) + `"`)
	}
	out.WriteString(">" + html.EscapeString(e.Text))
	for _, child := range e.Children {
		out.WriteString(child.String())
	}
	return out.String() + "</" + e.XMLName.Local + ">"
}
