package javatest

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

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
		return token{kind: hunkEnd}
	}
	return p.tokens[p.at]
}

// accept takes the next token if it has this text.
func (p *parser) accept(text string) bool {
	ok := p.peek().is(text)
	if ok {
		p.at++
	}
	return ok
}

// sum reads terms between + and -. As in Java, a + beside a text joins.
func (p *parser) sum() value {
	left := p.product()
	var joined strings.Builder // It is kept between terms, so that a long chain of strings is copied once.
	for p.at < p.end {
		subtract := p.accept("-")
		if !subtract && !p.peek().afterPlus {
			break
		}
		start := p.at
		right := p.product()
		areNumbers := left.kind == numberValue && right.kind == numberValue
		joins := left.known() && right.known() && !subtract
		switch {
		case areNumbers && subtract:
			left = numberAt(left.at, left.number-right.number, left.whole && right.whole)
		case areNumbers:
			left = numberAt(left.at, left.number+right.number, left.whole && right.whole)
		case joins && p.spend(copyCost(right)):
			left = p.join(&joined, left, right)
		case p.at == start: // No term could be read, so the loop would never end.
			return value{at: left.at}
		default:
			left = value{at: left.at}
		}
	}
	return left
}

// join appends right to left. Unless it is empty, joined already holds the text of left.
func (p *parser) join(joined *strings.Builder, left, right value) value {
	if joined.Len() == 0 {
		p.spend(copyCost(left))
		joined.WriteString(left.text)
		left.pieces = slices.Clone(left.asPieces())
	}
	joined.WriteString(right.text)
	return value{kind: textValue, at: left.at, text: joined.String(), pieces: append(left.pieces, right.asPieces()...)}
}

// product reads factors between * and /.
func (p *parser) product() value {
	left := p.unary()
	for p.peek().is("*") || p.peek().is("/") {
		multiply := p.peek().is("*")
		p.at++
		right := p.unary()
		whole := left.whole && right.whole
		switch {
		case left.kind != numberValue || right.kind != numberValue:
			left = value{at: left.at}
		case multiply:
			left = numberAt(left.at, left.number*right.number, whole)
		case whole:
			left = numberAt(left.at, math.Trunc(left.number/right.number), true)
		default:
			left = numberAt(left.at, left.number/right.number, false)
		}
	}
	return left
}

// unary reads an operand after any sign, negation or cast.
func (p *parser) unary() value {
	at := int(p.peek().at)
	negate := p.accept("-")
	not := p.accept("!")
	cast := p.acceptCast()
	if cast != "" && p.accept("-") {
		negate = !negate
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
			v.number = 0 - v.number // Unlike -v.number, this never gives -0.
		}
		return numberAt(at, v.number, v.whole)
	case v.kind == boolValue && not:
		v.text = strconv.FormatBool(v.text == "false")
	case negate || not:
		return value{at: at}
	}
	return v
}

// acceptCast takes a cast to a type of number, such as (float), and returns the type. Without one it returns "".
func (p *parser) acceptCast() string {
	open := p.peek()
	enclosesOneToken := open.is("(") && int(open.partner) == p.at+2
	if !enclosesOneToken || p.at+3 >= p.end {
		return ""
	}
	name := p.tokens[p.at+1]
	if !name.isAny("float", "double", "int", "long") {
		return ""
	}
	p.at += 3
	return name.text
}

// chain reads an operand and the fields and calls that follow it.
func (p *parser) chain() value {
	p.accept("new")
	v := p.operand()
	for p.spend(tokenCost) {
		switch t := p.peek(); {
		case t.is(".") && p.at+1 < p.end && p.tokens[p.at+1].kind == word:
			on := v
			v = value{kind: symbol, at: v.at, text: p.tokens[p.at+1].text, on: &on}
			p.at += 2
			if !p.peek().is("(") {
				v = p.constant(v)
			}
		case t.is("(") && v.kind == symbol:
			v.items = p.list().items
			onlyWraps := v.named("QueuePath", "valueOf") && len(v.items) == 1
			if onlyWraps {
				v = v.items[0]
			}
		case t.is("[") && int(t.partner) == p.at+1: // The [] of an array's type.
			p.at += 2
		case t.is("{") && v.named("int", "long", "String"):
			v = p.list()
		default:
			return v
		}
	}
	return value{}
}

// operand reads a literal, a name, or what is in brackets.
func (p *parser) operand() value {
	t := p.peek()
	at := int(t.at)
	switch {
	case t.is("{"):
		return p.list()
	case t.is("("):
		return p.list().item(0)
	case t.kind == punctuation || !t.isJava():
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
		removedByPatch := p.tokens[from].is("-") && p.tokens[from+1].is("{")
		if !removedByPatch {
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
