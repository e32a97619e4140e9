package scenario

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/edit"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/report"
)

// SettingAt finds the setting whose value starts at a place: a property's key, or an element's name and its queue.
func (d *Document) SettingAt(at report.Position) (s report.Setting, found bool) {
	if d.settingsAt == nil {
		d.indexSettings()
	}
	s, found = d.settingsAt[at]
	return s, found
}

func (d *Document) indexSettings() {
	d.settingsAt = map[report.Position]report.Setting{}
	add := func(key string) {
		if s := d.Property(key); s.Origin == report.Written {
			d.settingsAt[s.At] = s
		}
	}
	for _, entry := range d.Get("conf").Entries() {
		add(entry.Name)
	}
	for key := range d.fileProperties() {
		add(key)
	}
	for key := range d.yarnSite().properties {
		add(key)
	}
	if root, err := d.queueFile(Allocations); err == nil {
		d.indexElements(root, "")
	}
}

// indexElements indexes the settings of a queue, or of the file's top level if the path is empty, and those below.
func (d *Document) indexElements(holder *xmltree.Element, path string) {
	for _, e := range holder.Children {
		name, _ := e.Attr("name")
		name = strings.TrimSpace(name)
		switch {
		case !edit.IsQueue(e):
			s := d.element(e)
			s.Queue = path
			d.settingsAt[s.At] = s
		case path != "":
			d.indexElements(e, path+"."+name)
		case name == "root":
			d.indexElements(e, name)
		default:
			d.indexElements(e, "root."+name)
		}
	}
}

// element is the setting that an element of the allocation file gives.
func (d *Document) element(e *xmltree.Element) report.Setting {
	inner := d.SourceText()[e.InnerStart:e.InnerEnd]
	start := e.InnerEnd - len(strings.TrimLeft(inner, " \t\r\n"))
	return report.Setting{Key: e.Name, Value: strings.TrimSpace(e.Text), Origin: report.Written, At: d.locateInSource(start)}
}
