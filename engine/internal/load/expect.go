package load

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

func (l *loader) expectations(list entry) []scenario.Expectation {
	r := expectReader{loader: l, members: map[reflect.Type]*members{}}
	for _, e := range l.items(list, "an entry of expect") {
		f := l.fields(e, "at", "cluster", "queues", "apps")
		atMs := l.number(f["at"], phrase.ParseMillis, 0)
		r.figures(scenario.Expectation{AtMs: atMs, Section: "cluster"}, f["cluster"], reflect.TypeFor[report.Cluster]())
		for _, q := range l.entries(f["queues"]) {
			r.figures(scenario.Expectation{AtMs: atMs, Section: "queues", Subject: q.name}, q, reflect.TypeFor[report.Queue]())
		}
		for _, app := range l.entries(f["apps"]) {
			r.figures(scenario.Expectation{AtMs: atMs, Section: "apps", Subject: app.name}, app, reflect.TypeFor[report.App]())
		}
	}
	return r.found
}

// expectReader checks expect against the report's own types, so that the two cannot drift apart.
type expectReader struct {
	*loader
	members map[reflect.Type]*members
	found   []scenario.Expectation
}

// members are a struct's fields under their JSON names.
type members struct {
	names []string
	types []reflect.Type
}

func (r *expectReader) membersOf(t reflect.Type) *members {
	if r.members[t] == nil {
		m := &members{}
		for _, field := range reflect.VisibleFields(t) {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
				m.names, m.types = append(m.names, name), append(m.types, field.Type)
			}
		}
		r.members[t] = m
	}
	return r.members[t]
}

func (r *expectReader) figures(x scenario.Expectation, e entry, t reflect.Type) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	deeper := func(name string) scenario.Expectation {
		next := x
		next.Field = append(slices.Clip(x.Field), name)
		return next
	}
	switch kind := t.Kind(); {
	case e.value == nil:
	case e.given() && kind == reflect.Struct:
		m := r.membersOf(t)
		if e.value.Kind == yaml.ScalarNode {
			r.refuse(e.value, "%s has parts; write it as {%s: ...}", e.name, m.names[0])
			return
		}
		for _, f := range r.entries(e) {
			if name, ok := r.known(f, e.name, m.names); ok {
				r.figures(deeper(name), entry{name, f.key, f.value}, m.types[slices.Index(m.names, name)])
			}
		}
	case e.given() && (kind == reflect.Slice || kind == reflect.Map):
		for _, f := range r.entries(e) {
			r.figures(deeper(f.name), f, t.Elem())
		}
	default:
		x.Want, x.At = r.want(e, t), r.at(e.key)
		r.found = append(r.found, x)
	}
}

func (r *expectReader) want(e entry, t reflect.Type) any {
	switch {
	case !e.given():
		return nil
	case t == reflect.TypeFor[report.State]():
		return strings.ToUpper(r.str(e))
	case t.Kind() == reflect.String:
		return r.str(e)
	case t.Kind() == reflect.Bool:
		return r.boolean(e, false)
	case e.value.Kind != yaml.MappingNode:
		return r.figure(e.name, e, 0)
	}
	f := r.fields(e, "min", "max")
	bounds := scenario.Range{Min: r.figure(e.name, f["min"], math.Inf(-1)), Max: r.figure(e.name, f["max"], math.Inf(1))}
	if bounds.Min > bounds.Max || !f["min"].given() && !f["max"].given() {
		r.refuse(e.value, "a range needs a min, a max, or both with the min no larger")
	}
	return bounds
}

func (r *expectReader) figure(field string, e entry, otherwise float64) float64 {
	if !e.given() {
		return otherwise
	}
	if n, err := strconv.ParseFloat(r.str(e), 64); err == nil && math.Abs(n) < math.MaxInt64 {
		return n
	}
	read := phrase.ParseWhole
	if field == "memory" {
		read = phrase.ParseMegabytes
	} else if strings.HasSuffix(field, "Ms") {
		read = phrase.ParseMillis
	}
	return float64(r.signed(e, read, 0))
}
