package load

import (
	"errors"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/yarnlab/yarnlab/engine/internal/load/place"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/scenario/matrix"
)

func (l *loader) matrix(e entry) []scenario.Column {
	text := l.block(e)
	if e.value.Kind != yaml.ScalarNode {
		return nil
	}
	index := place.NewIndex("", text.Value)
	at := func(line, column int) report.Position { return text.Locate(index.Offset(line, column)) }
	m, err := matrix.Parse(text.Value)
	if fault, ok := errors.AsType[*matrix.Error](err); ok {
		l.problems.Refuse(at(fault.Line, fault.Column), "%s", fault.Message)
		return nil
	}
	columns := make([]scenario.Column, len(m.Queues))
	for i, q := range m.Queues {
		cell := func(row matrix.Row) scenario.Cell {
			c := m.Cells[row][i]
			return scenario.Cell{Amount: resource.Of(c.Memory, c.Vcores), At: at(c.Line, c.Column)}
		}
		apps := cell(matrix.Apps)
		columns[i] = scenario.Column{
			Path: q.Path, Parent: q.Parent, Abs: cell(matrix.Abs), MaxCap: cell(matrix.MaxCap), Used: cell(matrix.Used),
			Pending: cell(matrix.Pending), Reserved: cell(matrix.Reserved), Granularity: cell(matrix.Granularity),
			Apps: int(apps.Memory), AppsAt: apps.At, Subqueues: len(q.Children),
		}
	}
	return columns
}

func (l *loader) mock(e entry) scenario.MockStrings {
	f := l.fields(e, "labels", "nodes", "queues", "apps")
	part := func(name string) scenario.Text {
		if f[name].given() {
			return l.block(f[name])
		}
		at := l.at(e.key)
		if f != nil && name != "apps" {
			l.problems.Refuse(at, "mock needs its %s string", name)
		}
		return scenario.Text{Locate: func(int) report.Position { return at }}
	}
	return scenario.MockStrings{Labels: part("labels"), Nodes: part("nodes"), Queues: part("queues"), Apps: part("apps")}
}

func (l *loader) queueFile(e entry) scenario.QueueFile {
	file := scenario.QueueFile{XML: l.block(e)}
	text := strings.TrimSpace(file.XML.Value)
	switch {
	case e.value.Kind != yaml.ScalarNode:
	case !strings.Contains(text, "<"):
		l.refuse(e.value, "%s must hold the text of the XML file, not %s", e.name, phrase.Quote(text))
	case e.name == string(scenario.CapacityScheduler):
		file.Properties = l.keys.check(ExpandVariables(Properties(file.XML, l.problems), l.problems))
	}
	return file
}
