package lesson

import "strings"

// SpanKind says how a run of a lesson's text is shown.
type SpanKind byte

// Each kind but Plain is named by the character that opens it.
const (
	Plain  SpanKind = 0
	Code   SpanKind = '`' // `maxAMShare`
	Strong SpanKind = '*' // *Play*
	Term   SpanKind = '[' // [dead zone], with the glossary's tooltip
	Figure SpanKind = '{' // {queue.ideal:root.a}, read from a run
	// Literal is {=2019}: text in braces that is shown as it is, and not checked.
	Literal SpanKind = '='
)

// Span is a run of text of one kind.
type Span struct {
	Kind SpanKind
	Text string
	// Link is the queue, app or user that a Figure belongs to, once Text holds its value.
	Link string
}

const openers, closers = "`*[{", "`*]}"

// spans splits text at its marks, which do not nest. A mark that is never closed is plain text.
func spans(text string) []Span {
	var out []Span
	for text != "" {
		start := strings.IndexAny(text, openers)
		if start < 0 {
			break
		}
		closer := closers[strings.IndexByte(openers, text[start])]
		inner, rest, closed := strings.Cut(text[start+1:], string(closer))
		if !closed {
			break
		}
		marked := Span{Kind: SpanKind(text[start]), Text: inner}
		if literal, isLiteral := strings.CutPrefix(inner, string(Literal)); isLiteral && marked.Kind == Figure {
			marked = Span{Kind: Literal, Text: literal}
		}
		out = append(out, Span{Text: text[:start]}, marked)
		text = rest
	}
	return append(out, Span{Text: text})
}
