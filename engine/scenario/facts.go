package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
)

// Facts is what the document says, whatever its layout and comments, for comparing it with another. Each value stands
// under a dotted name, such as "apps.etl.priority", "allocations.etl.maxAMShare", "qdata.queueA.used" or the key of a
// property in the capacity-scheduler.xml. The top-level keys in except are left out.
func (d *Document) Facts(except ...string) map[string]string {
	found := facts{}
	for _, top := range d.Get().Entries() {
		switch {
		case slices.Contains(except, top.Name), strings.EqualFold(top.Name, imported):
		case strings.EqualFold(top.Name, YarnSite) && d.yarnSite().root != nil:
			found.addXML(YarnSite, d.yarnSite().root)
		case strings.EqualFold(top.Name, string(d.source)) && d.source != Mock:
			found.addSource(d)
		default:
			found.addValue(top.Name, top)
		}
	}
	return found
}

// facts keeps every value of a name that is given several times, each on a line of its own.
type facts map[string]string

func (f facts) addValue(name string, v Value) {
	for _, entry := range v.Entries() {
		f.addValue(name+"."+entry.Name, entry)
	}
	for i, item := range v.Items() {
		f.addValue(name+"."+cmp.Or(item.Get("name").Text(), strconv.Itoa(i+1)), item)
	}
	if v.IsScalar() {
		// Decoding makes one value of 0.5 and 0.50.
		var decoded any
		if v.node.Decode(&decoded) != nil {
			decoded = v.Text()
		}
		f[name] += fmt.Sprintln(decoded)
	}
}

// addSource takes a source that cannot be parsed as one fact.
func (f facts) addSource(d *Document) {
	name := string(d.source)
	if d.source == QData {
		if _, err := d.qdata(); err == nil {
			f.addMatrix(d)
			return
		}
	} else if root, err := d.queueFile(d.source); err == nil {
		f.addXML(name, root)
		return
	}
	f[name] = d.SourceText()
}

func (f facts) addMatrix(d *Document) {
	for column, q := range d.Queues() {
		// A parent's cells follow from its children's when a cell is set.
		if !q.IsLeaf() {
			continue
		}
		for row := range Rows {
			f["qdata."+q.Name+"."+row.String()] = d.CellText(row, column)
		}
	}
}

func (f facts) addXML(name string, parent *xmltree.Element) {
	for _, e := range parent.Children {
		own, isNamed := e.Attr("name")
		switch {
		case e.Name == "property":
			f[childText(e, "name")] += childText(e, "value") + "\n"
		case isNamed:
			f[name+"."+own] += e.Name + "\n"
			f.addXML(name+"."+own, e)
		default:
			f[name+"."+e.Name] += strings.TrimSpace(e.Text) + "\n"
			f.addXML(name+"."+e.Name, e)
		}
	}
}

func childText(parent *xmltree.Element, name string) string {
	if e := parent.Child(name); e != nil {
		return strings.TrimSpace(e.Text)
	}
	return ""
}
