// Package headless plays a playground with no browser: the page's state and
// the worker's session, joined directly. The build and the tests use it.
package headless

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/link"
	"github.com/yarnlab/yarnlab/internal/page/panel"
)

// Driver is one playground. Each of its methods returns when all work is done.
type Driver struct {
	State *page.State
	// Regions holds the markup on the page, and Flags the attributes of its root.
	Regions, Flags map[string]string
	XML            string
	// Effects are those of the last action.
	Effects page.Effects
	// Result is the last one that the worker sent.
	Result page.Result

	session *panel.Session
}

// New returns a playground with no document, whose site holds scenarios/.
func New(site fs.FS, options page.Options) *Driver {
	return &Driver{
		State:   page.New(options, nil, time.Now),
		Regions: map[string]string{},
		session: panel.NewSession(func(path string) (string, error) {
			if site == nil {
				return "", fs.ErrNotExist
			}
			data, err := fs.ReadFile(site, path)
			return string(data), err
		}),
	}
}

// Open returns the full page showing text.
func Open(site fs.FS, text string) *Driver {
	d := New(site, page.Options{})
	d.State.Open(link.View{Text: text}, "")
	d.Settle()
	return d
}

// Do sends an action with its argument and, optionally, its value.
func (d *Driver) Do(action, arg string, value ...string) {
	d.Send(page.Event{Action: action, Arg: arg, Value: strings.Join(value, "")})
}

// Send sends an event.
func (d *Driver) Send(e page.Event) {
	d.State.Update(e)
	d.Settle()
}

// Settle lets the worker catch up with the state.
func (d *Driver) Settle() {
	for {
		request, isDue := d.State.Next()
		switch {
		case isDue:
			d.receive(d.session.Handle(request))
		case d.session.Busy():
			d.receive(d.session.Work())
		default:
			return
		}
	}
}

func (d *Driver) receive(reply page.Reply) {
	d.State.Receive(reply)
	maps.Copy(d.Regions, reply.Regions)
	if reply.Flags != nil {
		d.Flags = reply.Flags
	}
	if reply.Result != nil {
		d.Result = *reply.Result
	}
	if reply.XML != nil {
		d.XML = reply.XML.Text
	}
	if reply.View != nil {
		d.Effects = reply.Effects
	}
}

// DrawOnly saves the time of drawing any but the chosen regions. nil chooses all.
func (d *Driver) DrawOnly(regions func(name string) bool) { d.session.DrawOnly(regions) }

// IntervalMs is the time between the steps of the last good run.
func (d *Driver) IntervalMs() int64 { return d.session.IntervalMs() }

// HTML returns the markup of all regions.
func (d *Driver) HTML() string {
	var all strings.Builder
	for _, name := range slices.Sorted(maps.Keys(d.Regions)) {
		all.WriteString(d.Regions[name])
	}
	return all.String()
}
