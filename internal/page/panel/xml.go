package panel

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario/edit"
	"github.com/yarnlab/yarnlab/engine/scenario/xmltree"
	"github.com/yarnlab/yarnlab/engine/setting"
	"github.com/yarnlab/yarnlab/internal/page"
)

// mostLinkedBytes bounds the files whose lines light up with their queues, which costs a little on every edit.
const mostLinkedBytes = 64 << 10

func setXML(f *frame, e page.Event) (err error) {
	// Ending in a line break keeps it a literal block, whose lines are the editor's.
	f.Text, err = edit.Set(f.Text, strings.TrimSuffix(e.Value, "\n")+"\n", f.outline().source)
	return err
}

func (f *frame) xmlPane() *page.XMLPane {
	o := f.outline()
	pane, b := &page.XMLPane{Text: o.scalar(o.source)}, o.block
	for _, p := range gutter(f.problems()) {
		if at, inside := b.inner(report.Position{Line: p.Line, Column: p.Column}); inside {
			p.Line, p.Column = at.Line, at.Column
			pane.Problems = append(pane.Problems, p)
		}
	}
	if len(pane.Text) <= mostLinkedBytes && o.xmlFile() != nil {
		pane.Lines = f.queueLines(pane.Text)
	}
	return pane
}

// queueLines finds each queue's opening tag in an allocation file, or its properties in a capacity-scheduler.xml.
func (f *frame) queueLines(text string) map[string][]int {
	file, lines := f.outline().xmlFile(), map[string][]int{}
	add := func(path string, e *xmltree.Element) {
		lines["queue:"+path] = append(lines["queue:"+path], 1+strings.Count(text[:e.Start], "\n"))
	}
	for _, path := range f.queuePaths(false) {
		if e := queueElement(file, path); e != nil && e != file {
			add(path, e)
		}
	}
	for _, e := range file.Children {
		if name := lastChild(e, func(c *xmltree.Element) bool { return c.Name == "name" }); name != nil {
			if p, args := setting.Find(strings.TrimSpace(name.Text)); p != nil && strings.Contains(p.Key, "<queue>") {
				add(args[0], name)
			}
		}
	}
	return lines
}

// xmlFile is nil for a source that is not XML, and for a faulty file, which the run reports.
func (o *outline) xmlFile() *xmltree.Element {
	if o.xml == nil && (o.source == "allocations" || o.source == "capacityScheduler") {
		o.xml, _ = xmltree.Parse(o.scalar(o.source))
	}
	return o.xml
}

// queueElement finds a queue in an allocation file, which may leave out the root's own element. "" is the file itself.
func queueElement(file *xmltree.Element, path string) *xmltree.Element {
	at := file
	for i, name := range strings.FieldsFunc(path, func(r rune) bool { return r == '.' }) {
		next := lastChild(at, func(e *xmltree.Element) bool {
			named, _ := e.Attr("name")
			return (e.Name == "queue" || e.Name == "pool") && strings.TrimSpace(named) == name
		})
		if next != nil || i > 0 {
			at = next
		}
	}
	return at
}

func lastChild(parent *xmltree.Element, matches func(*xmltree.Element) bool) *xmltree.Element {
	if parent != nil {
		for _, e := range slices.Backward(parent.Children) {
			if matches(e) {
				return e
			}
		}
	}
	return nil
}

func elementText(parent *xmltree.Element, name string) string {
	if e := lastChild(parent, func(e *xmltree.Element) bool { return e.Name == name }); e != nil {
		return strings.TrimSpace(e.Text)
	}
	return ""
}
