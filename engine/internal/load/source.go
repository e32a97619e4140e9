package load

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// readSource reads the key that describes the queues.
func (l *loader) readSource(source, amContainers value) {
	s := l.scenario
	switch s.Source {
	case scenario.QData:
		s.Matrix = l.matrix(source)
		s.AMContainers = l.boolean(amContainers, false)
	case scenario.Mock:
		s.Mock = l.mock(source)
	default:
		s.Queues = l.queueFile(source)
	}
	if amContainers.Given() && s.Source != scenario.QData {
		l.refuse(amContainers.KeyAt(), "amContainers goes only with qdata")
	}
}

func (l *loader) matrix(qdata value) []scenario.Column {
	if !l.isBlock(qdata) {
		return nil
	}
	columns, fault := l.document.Columns()
	if fault != nil {
		l.problems.Refuse(fault.Position, "%s", fault.Message)
	}
	return columns
}

func (l *loader) mock(mock value) scenario.MockStrings {
	parts := l.fields(mock, "labels", "nodes", "queues", "apps")
	part := func(name string) scenario.Text {
		if parts[name].Given() {
			return l.block(parts[name])
		}
		at := mock.KeyAt()
		if parts != nil && name != "apps" {
			l.problems.Refuse(at, "mock needs its %s string", name)
		}
		return scenario.Text{Locate: func(int) report.Position { return at }}
	}
	return scenario.MockStrings{Labels: part("labels"), Nodes: part("nodes"), Queues: part("queues"), Apps: part("apps")}
}

func (l *loader) queueFile(source value) scenario.QueueFile {
	file := scenario.QueueFile{XML: l.block(source)}
	text := strings.TrimSpace(file.XML.Value)
	switch {
	case !source.IsScalar():
	case !strings.Contains(text, "<"):
		l.refuse(source.At(), "%s must hold the text of the XML file, not %s", source.Name, phrase.Quote(text))
	case source.Name == string(scenario.CapacityScheduler):
		written := l.withoutFinal(Properties(file.XML, l.problems))
		l.layOver(written)
		file.Properties = l.keys.check(l.expand(written))
	}
	return file
}
