package load

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/stats"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

func (l *loader) expectations(list value) []scenario.Expectation {
	r := expectReader{loader: l, members: map[reflect.Type]*members{}}
	for _, item := range items(list, "an entry of expect") {
		if item.IsScalar() {
			l.goal(item)
			continue
		}
		fields := l.fields(item, "at", "cluster", "queues", "apps")
		atMs := l.number(fields["at"], phrase.ParseMillis, 0)
		r.figures(scenario.Expectation{AtMs: atMs, Section: "cluster"}, fields["cluster"], reflect.TypeFor[report.Cluster]())
		for _, queue := range l.entries(fields["queues"]) {
			r.figures(scenario.Expectation{AtMs: atMs, Section: "queues", Subject: queue.Name}, queue, reflect.TypeFor[report.Queue]())
		}
		for _, app := range l.entries(fields["apps"]) {
			r.figures(scenario.Expectation{AtMs: atMs, Section: "apps", Subject: app.Name}, app, reflect.TypeFor[report.App]())
		}
	}
	return r.found
}

// goal reads an entry that is a line of text.
func (l *loader) goal(item value) {
	goal, err := stats.ParseGoal(item.Text())
	if err != nil {
		l.refuse(item.At(), "an entry of expect must be a map, or a goal: %v", err)
		return
	}
	goal.At = item.At()
	l.scenario.Goals = append(l.scenario.Goals, goal)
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
				m.names = append(m.names, name)
				m.types = append(m.types, field.Type)
			}
		}
		r.members[t] = m
	}
	return r.members[t]
}

// figures reads the expectations at and below a value. The report has a field of type t there, and where leads to it.
func (r *expectReader) figures(where scenario.Expectation, v value, t reflect.Type) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t == reflect.TypeFor[resource.Counts]() {
		t = reflect.TypeFor[map[string]int64]() // That is how JSON has them.
	}
	switch kind := t.Kind(); {
	case !v.Exists():
	case v.Given() && kind == reflect.Struct:
		m := r.membersOf(t)
		if v.IsScalar() {
			r.refuse(v.At(), "%s has parts; write it as {%s: ...}", v.Name, m.names[0])
			return
		}
		for _, part := range r.entries(v) {
			if name, ok := r.known(part, v.Name, m.names); ok {
				r.figures(below(where, name), called(name, part), m.types[slices.Index(m.names, name)])
			}
		}
	case v.Given() && (kind == reflect.Slice || kind == reflect.Map):
		for _, part := range r.entries(v) {
			r.figures(below(where, part.Name), part, t.Elem())
		}
	default:
		where.Want = r.want(v, t)
		where.At = v.KeyAt()
		r.found = append(r.found, where)
	}
}

func below(where scenario.Expectation, field string) scenario.Expectation {
	where.Field = append(slices.Clip(where.Field), field)
	return where
}

func (r *expectReader) want(v value, t reflect.Type) any {
	switch {
	case !v.Given():
		return nil
	case t == reflect.TypeFor[report.State]():
		return strings.ToUpper(r.text(v))
	case t.Kind() == reflect.String:
		return r.text(v)
	case t.Kind() == reflect.Bool:
		return r.boolean(v, false)
	case !v.IsMap():
		return r.figure(v.Name, v, 0)
	}
	ends := r.fields(v, "min", "max")
	bounds := scenario.Range{
		Min: r.figure(v.Name, ends["min"], math.Inf(-1)),
		Max: r.figure(v.Name, ends["max"], math.Inf(1)),
	}
	hasEnd := ends["min"].Given() || ends["max"].Given()
	if !hasEnd || bounds.Min > bounds.Max {
		r.refuse(v.At(), "a range needs a min, a max, or both with the min no larger")
	}
	return bounds
}

// figure reads a number, which may have a unit if the report's field is a size or a time.
func (r *expectReader) figure(field string, v value, otherwise float64) float64 {
	if !v.Given() {
		return otherwise
	}
	if n, err := strconv.ParseFloat(r.text(v), 64); err == nil && math.Abs(n) < math.MaxInt64 {
		return n
	}
	parse := phrase.ParseWhole
	if field == "memory" {
		parse = phrase.ParseMegabytes
	} else if strings.HasSuffix(field, "Ms") {
		parse = phrase.ParseMillis
	}
	return float64(r.signed(v, parse, 0))
}
