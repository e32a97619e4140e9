package javatest

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

type valueKind uint8

const (
	opaque valueKind = iota
	numberValue
	textValue
	boolValue
	listValue
	symbol // a name, field or call that stands for itself: on.text(items...)
)

// value is an expression with its constants folded. What cannot be folded stays as symbols, to be matched by shape.
type value struct {
	kind   valueKind
	at     int
	text   string
	number float64
	whole  bool    // a number of an integer type
	pieces []Piece // of a text
	on     *value
	items  []value // a list's elements or a call's arguments
}

func (v value) known() bool { return v.kind >= numberValue && v.kind <= boolValue }

func (v value) named(names ...string) bool { return v.kind == symbol && slices.Contains(names, v.text) }

// receiver is what a field or call belongs to.
func (v value) receiver() value {
	if v.on == nil {
		return value{}
	}
	return *v.on
}

func (v value) item(i int) value {
	if i < 0 || i >= len(v.items) {
		return value{}
	}
	return v.items[i]
}

func numberAt(at int, n float64, whole bool) value {
	if math.IsNaN(n) || math.Abs(n) > 1<<53 {
		return value{at: at}
	}
	return value{kind: numberValue, at: at, number: n, whole: whole, text: strconv.FormatFloat(n, 'f', -1, 64)}
}

func textAt(at int, text string) value {
	return value{kind: textValue, at: at, text: text, pieces: []Piece{{text, at}}}
}

// parser folds the tokens from at to end.
type parser struct {
	*machine
	at, end int
}

// evaluate gives an opaque value unless the tokens make exactly one expression.
func (m *machine) evaluate(from, to int) value {
	if from >= to || !m.enter() {
		return value{}
	}
	defer m.leave()
	p := parser{m, from, to}
	v := p.sum()
	if p.at != to {
		return value{at: int(m.tokens[from].at)}
	}
	return v
}

func (p *parser) peek() token {
	if p.at >= p.end {
		return token{kind: cut}
	}
	return p.tokens[p.at]
}

func (p *parser) accept(text string) bool {
	ok := p.peek().is(text)
	if ok {
		p.at++
	}
	return ok
}

func (p *parser) sum() value {
	v := p.product()
	var text strings.Builder // a long chain of strings is joined once
	for p.at < p.end {
		subtract := p.accept("-")
		if !subtract && !p.peek().plus {
			break
		}
		before := p.at
		w := p.product()
		switch {
		case v.kind == numberValue && w.kind == numberValue && subtract:
			v = numberAt(v.at, v.number-w.number, v.whole && w.whole)
		case v.kind == numberValue && w.kind == numberValue:
			v = numberAt(v.at, v.number+w.number, v.whole && w.whole)
		case v.known() && w.known() && !subtract && p.spend(len(w.text)+len(w.pieces)*16):
			if text.Len() == 0 {
				p.spend(len(v.text) + len(v.pieces)*16)
				text.WriteString(v.text)
				v.pieces = slices.Clone(v.asPieces())
			}
			text.WriteString(w.text)
			v = value{kind: textValue, at: v.at, text: text.String(), pieces: append(v.pieces, w.asPieces()...)}
		case p.at == before:
			return value{at: v.at}
		default:
			v = value{at: v.at}
		}
	}
	return v
}

func (v value) asPieces() []Piece {
	if v.kind == textValue {
		return v.pieces
	}
	return []Piece{{v.text, v.at}}
}

func (p *parser) product() value {
	v := p.unary()
	for p.peek().is("*") || p.peek().is("/") {
		times := p.peek().is("*")
		p.at++
		w := p.unary()
		whole := v.whole && w.whole
		switch {
		case v.kind != numberValue || w.kind != numberValue:
			v = value{at: v.at}
		case times:
			v = numberAt(v.at, v.number*w.number, whole)
		case whole:
			v = numberAt(v.at, math.Trunc(v.number/w.number), true)
		default:
			v = numberAt(v.at, v.number/w.number, false)
		}
	}
	return v
}

func (p *parser) unary() value {
	at := int(p.peek().at)
	negate, not := p.accept("-"), p.accept("!")
	cast := ""
	if t := p.peek(); t.is("(") && int(t.partner) == p.at+2 && p.at+3 < p.end && isPrimitive(p.tokens[p.at+1]) {
		cast, p.at = p.tokens[p.at+1].text, p.at+3
		negate = negate != p.accept("-")
	}
	v := p.chain()
	switch {
	case v.kind == numberValue && !not:
		if cast != "" {
			v.whole = cast == "int" || cast == "long"
		}
		if v.whole {
			v.number = math.Trunc(v.number)
		}
		if negate {
			v.number = 0 - v.number
		}
		return numberAt(at, v.number, v.whole)
	case v.kind == boolValue && not:
		v.text = strconv.FormatBool(v.text == "false")
	case negate || not:
		return value{at: at}
	}
	return v
}

func isPrimitive(t token) bool { return t.is("float") || t.is("double") || t.is("int") || t.is("long") }

// chain reads an operand and the fields and calls that follow it.
func (p *parser) chain() value {
	p.accept("new")
	v := p.operand()
	for p.spend(tokenCost) {
		switch t := p.peek(); {
		case t.is(".") && p.at+1 < p.end && p.tokens[p.at+1].kind == word:
			on := v
			v = value{kind: symbol, at: v.at, text: p.tokens[p.at+1].text, on: &on}
			if p.at += 2; !p.peek().is("(") {
				v = p.constant(v)
			}
		case t.is("(") && v.kind == symbol:
			v.items = p.list().items
			if v.named("QueuePath", "valueOf") && len(v.items) == 1 {
				v = v.items[0]
			}
		case t.is("[") && int(t.partner) == p.at+1:
			p.at += 2
		case t.is("{") && v.named("int", "long", "String"):
			v = p.list()
		default:
			return v
		}
	}
	return value{}
}

func (p *parser) operand() value {
	t := p.peek()
	at := int(t.at)
	switch {
	case t.is("{"):
		return p.list()
	case t.is("("):
		return p.list().item(0)
	case t.kind == mark || t.kind > quoted:
		return value{at: at}
	}
	p.at++
	switch {
	case t.kind == quoted:
		return textAt(at+1, t.text)
	case t.kind == numeral:
		digits := strings.ReplaceAll(t.text, "_", "")
		n, err := strconv.ParseFloat(strings.TrimRight(digits, "fFdDlL"), 64)
		if err != nil {
			return value{at: at}
		}
		return numberAt(at, n, !strings.ContainsAny(digits, ".eEfFdD"))
	case t.is("true"), t.is("false"):
		return value{kind: boolValue, at: at, text: t.text}
	}
	name := value{kind: symbol, at: at, text: t.text}
	if p.peek().is("(") {
		return name
	}
	if v, ok := p.variables[t.text]; ok {
		return v
	}
	return p.constant(name)
}

// constant looks a name up among the text's own fields, then among Hadoop's.
func (p *parser) constant(name value) value {
	if at, ok := p.fields[name.text]; ok && !p.resolving[name.text] {
		p.resolving[name.text] = true
		v := p.evaluate(at, p.statementEnd(at, len(p.tokens)))
		delete(p.resolving, name.text)
		if v.known() || v.kind == listValue || v.named("newInstance") {
			return v
		}
	}
	if text, ok := hadoopConstant(name.text); ok {
		return textAt(name.at, text)
	}
	return name
}

// list reads the comma-separated expressions inside the bracket at hand.
func (p *parser) list() value {
	open := p.peek()
	end := int(open.partner)
	if end == 0 || end >= p.end {
		p.at = p.end
		return value{at: int(open.at)}
	}
	v := value{kind: listValue, at: int(open.at)}
	for from := p.at + 1; from < end && p.spend(tokenCost); {
		to := p.find(from, end, ",")
		if removed := p.tokens[from].is("-") && p.tokens[from+1].is("{"); !removed {
			item := p.evaluate(from, to)
			if item.kind == opaque {
				item.at = int(p.tokens[from].at)
			}
			v.items = append(v.items, item)
		}
		from = to + 1
	}
	p.at = end + 1
	return v
}
