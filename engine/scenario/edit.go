package scenario

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/edit"
	"github.com/yarnlab/yarnlab/engine/internal/matrix"
	"github.com/yarnlab/yarnlab/engine/internal/propertyfile"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Each edit returns the document's new text. It rewrites only the bytes that it must, so comments, layout, line
// endings and the choice of block, flow or JSON style survive.

// The values that an edit can write, besides strings, numbers and truth values.
type (
	// Map is a list of Field, written as a map whose keys keep their order.
	Map = edit.Map
	// Field is a Key with its Value.
	Field = edit.Field
	// List is a list of values.
	List = edit.List
)

// Set puts a value at a path, creating the maps that lead to it.
func (d *Document) Set(value any, path ...any) (string, error) {
	return edit.Set(d.text, value, path...)
}

// Append adds a value to the end of the list at a path, creating the list if there is none.
func (d *Document) Append(value any, path ...any) (string, error) {
	return edit.Append(d.text, value, path...)
}

// Remove deletes the key or list item at a path, if it is there. A map that is left empty goes with its last key.
func (d *Document) Remove(path ...any) (string, error) { return edit.Remove(d.text, path...) }

// SetPatch switches a patch on or off.
func (d *Document) SetPatch(name string, on bool) (string, error) { return d.Set(on, "patches", name) }

// SetProperty sets one of Hadoop's properties where it takes effect: in the place whose value counts, or if it has
// none, in the capacity-scheduler.xml if it is the Capacity Scheduler's own, or else in the yarn-site.xml. Without
// that file it goes in conf.
func (d *Document) SetProperty(key, value string) (string, error) {
	root, err := d.queueFile(CapacityScheduler)
	if err == nil && d.fileDecides(key) {
		file := edit.NewMarkup(d.SourceText(), root)
		return d.Set(file.WithProperty(key, value), string(CapacityScheduler))
	}
	site := d.yarnSite()
	if site.root == nil || d.Get("conf", key).IsScalar() || isProposal(key) {
		return d.Set(value, "conf", key)
	}
	file := edit.NewMarkup(site.text.Value, site.root)
	return d.Set(file.WithProperty(key, propertyfile.WithoutUnit(key, value)), YarnSite)
}

// SetQueueElement sets an element of the allocation file: in the queue of that full path, which it declares if need
// be, or at the top level if the path is empty.
func (d *Document) SetQueueElement(path, name, value string) (string, error) {
	file, err := d.allocationFile()
	if err != nil {
		return "", err
	}
	return d.Set(file.WithQueueElement(path, name, value), string(Allocations))
}

// SetUserElement sets an element of a user in the allocation file.
func (d *Document) SetUserElement(user, name, value string) (string, error) {
	file, err := d.allocationFile()
	if err != nil {
		return "", err
	}
	return d.Set(file.WithUserElement(user, name, value), string(Allocations))
}

// SetCell writes a cell of the matrix, valid or not, and redoes the sums of its ancestors.
func (d *Document) SetCell(row Row, column int, value string) (string, error) {
	qdata, err := matrix.SetCell(d.SourceText(), row, column, value)
	if err != nil {
		return "", err
	}
	return d.Set(qdata, string(QData))
}

// AddColumn gives the queue in a column of the matrix one more child.
func (d *Document) AddColumn(parent int) (string, error) {
	return d.reshape(matrix.AddQueue(d.SourceText(), parent))
}

// RemoveColumn removes the queue in a column of the matrix, with the queues below it and their settings.
func (d *Document) RemoveColumn(column int) (string, error) {
	return d.reshape(matrix.RemoveQueue(d.SourceText(), column))
}

// reshape writes a changed matrix. Queues are named after their columns, so their settings move along with them.
func (d *Document) reshape(changed matrix.Reshaped, err error) (string, error) {
	if err != nil {
		return "", err
	}
	text, err := d.Set(changed.Text, string(QData))
	if err != nil {
		return "", err
	}
	// All old keys go before any new one is written, since one queue may take the name of another.
	var moved Map
	for _, property := range d.Get("conf").Entries() {
		known, args := setting.Find(property.Name)
		if known == nil || !strings.Contains(known.Key, "<queue>") {
			continue
		}
		path, isRenamed := changed.Renamed[args[0]]
		if !isRenamed {
			continue
		}
		text, err = edit.Remove(text, "conf", property.Name)
		if err != nil {
			return "", err
		}
		if path != "" {
			args[0] = path
			moved = append(moved, Field{Key: known.Name(args...), Value: property.Text()})
		}
	}
	for _, field := range moved {
		text, err = edit.Set(text, field.Value, "conf", field.Key)
		if err != nil {
			return "", err
		}
	}
	return text, nil
}
