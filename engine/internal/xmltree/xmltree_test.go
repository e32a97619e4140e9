package xmltree

import (
	"errors"
	"strings"
	"testing"
)

func TestElementsKnowTheirPlaces(t *testing.T) {
	const text = `<?xml version="1.0" encoding="GBK"?><a><!-- c --><b n="1"> x &amp; <![CDATA[y]]></b></a>`
	root, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	b := root.Children[0]
	if n, _ := b.Attr("n"); n != "1" || b.Text != " x & y" || text[b.Start:b.InnerStart] != `<b n="1">` || text[b.InnerEnd:b.End] != "</b>" {
		t.Errorf("b = %+v", b)
	}
}

func TestFaults(t *testing.T) {
	for _, tc := range []struct{ before, after, want string }{
		{"<a><b>\n\n", "</a>", "<b> closed by </a>; it is the one that opens 2 lines above"},
		{"<a>", "<b>\n", "<b> is never closed"},
		{"<a>x ", "& y</a>", "write & as &amp;"},
		{"<a b=", "“c”/>", "this quote is curly"},
		{"<a>", "<!-- </a>", "comment is never closed"},
		{"", "<a " + strings.Repeat(`b="" `, 1_000_001) + "/>", "limit of 1000000 elements and attributes"},
		{"<a/>", "<b/>", "outside the root"},
		{strings.Repeat("<a>", maxDepth), strings.Repeat("<a>", 100_000), "nest more than 100 deep"},
	} {
		_, err := Parse(tc.before + tc.after)
		if fault, ok := errors.AsType[*Error](err); !ok || fault.Offset != len(tc.before) || !strings.Contains(fault.Message, tc.want) {
			t.Errorf("%.20q: %#v; want %q at %d", tc.before+tc.after, err, tc.want, len(tc.before))
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`<?xml version="1.0"?><!DOCTYPE a [<!ENTITY e "x">]><a><!-- c --><b n="1">x&amp;<![CDATA[y]]></b><c/></a>`)
	f.Fuzz(func(t *testing.T, text string) {
		root, err := Parse(text)
		if fault, ok := errors.AsType[*Error](err); ok {
			if fault.Offset < 0 || fault.Offset > len(text) {
				t.Errorf("%v at %d", fault, fault.Offset)
			}
			return
		}
		root.Walk(func(e *Element) {
			if text[e.Start] != '<' || e.Start >= e.InnerStart || e.InnerStart > e.InnerEnd || e.InnerEnd > e.End {
				t.Errorf("%+v", e)
			}
		})
	})
}
