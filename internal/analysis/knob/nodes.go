package knob

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// Nodes is the number of all nodes. Turning it keeps the proportions between their kinds.
var Nodes = Knob{Key: "nodes"}

// nodeKind is the entries of nodes that differ only in name and count.
type nodeKind struct {
	fields scenario.Map
	key    string
	count  int64
}

// NodesOf gives Nodes the value that it has in a text.
func NodesOf(text string) Position {
	_, total := nodeKinds(scenario.Read(text))
	return Position{Nodes, strconv.FormatInt(total, 10)}
}

func nodeKinds(document *scenario.Document) (kinds []*nodeKind, total int64) {
	nodes := document.Get("nodes")
	items := nodes.Items()
	if nodes.IsMap() {
		items = []scenario.Value{nodes}
	}
	for _, item := range items {
		count, err := phrase.ParseWhole(item.Get("count").Text())
		if err != nil {
			count = 1
		}
		fields := fieldsOf(item, "name", "count")
		key := fmt.Sprint(fields)
		i := slices.IndexFunc(kinds, func(kind *nodeKind) bool { return kind.key == key })
		if i < 0 {
			i = len(kinds)
			kinds = append(kinds, &nodeKind{fields: fields, key: key})
		}
		kinds[i].count += count
		total += count
	}
	return kinds, total
}

func fieldsOf(item scenario.Value, except ...string) (fields scenario.Map) {
	for _, entry := range item.Entries() {
		switch {
		case slices.Contains(except, strings.ToLower(entry.Name)), !entry.Given():
		case entry.IsMap():
			fields = append(fields, scenario.Field{Key: entry.Name, Value: fieldsOf(entry)})
		default:
			fields = append(fields, scenario.Field{Key: entry.Name, Value: entry.Text()})
		}
	}
	return fields
}

// setNodes writes one entry for each kind of node. The nodes lose their names, unless there is only one entry.
func setNodes(document *scenario.Document, value string) (string, error) {
	if len(document.Get("nodes").Items()) == 1 {
		return document.Set(value, "nodes", 0, "count")
	}
	wanted, err := phrase.ParseWhole(value)
	if err != nil || wanted < 0 || wanted >= unlimited {
		return "", errors.New(phrase.Quote(value) + " is not a number of nodes")
	}
	kinds, total := nodeKinds(document)
	if total <= 0 {
		return "", errors.New("the scenario has no nodes to take as a pattern")
	}
	var entries scenario.List
	var had, given int64
	for _, kind := range kinds {
		// Rounding the running sum makes the counts add up.
		had += kind.count
		count := (wanted*had+total/2)/total - given
		given += count
		entries = append(entries, append(scenario.Map{{Key: "count", Value: strconv.FormatInt(count, 10)}}, kind.fields...))
	}
	return document.Set(entries, "nodes")
}
