package site

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"sync"

	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/frames"
	"github.com/yarnlab/yarnlab/internal/page/panel"
	"github.com/yarnlab/yarnlab/internal/view/catalog"
)

// pageFrames is the recording of the first page. Those of embeds are in the folder embedFrames.
const (
	pageFrames  = "first.frames"
	embedFrames = "frames/"
)

// recording is one file of frames.
type recording struct {
	file  string
	start page.Start
	// names are the attributes that call for it, as web/embed/recorded.js spells them.
	names []string
}

// record adds the frames of the first page and of the gallery's embeds.
func (b *builder) record() error {
	source := os.DirFS(b.Source)
	all, err := recordings(source)
	if err != nil {
		return err
	}
	contents := make([][]byte, len(all))
	failures := make([]error, len(all))
	var work sync.WaitGroup
	for i, r := range all {
		work.Go(func() {
			contents[i], failures[i] = frames.Record(source, r.start)
		})
	}
	work.Wait()
	b.recorded = map[string]string{}
	for i, r := range all {
		if failures[i] != nil {
			failures[i] = fmt.Errorf("%s: %w", r.file, failures[i])
		}
		b.files[r.file] = contents[i]
		for _, name := range r.names {
			b.recorded[name] = r.file
		}
	}
	return errors.Join(failures...)
}

func recordings(site fs.FS) ([]recording, error) {
	entries, err := examples(site)
	if err != nil {
		return nil, err
	}
	all := []recording{{file: pageFrames, start: page.Start{Example: entries[0].Name}}}
	for _, e := range entries {
		all = append(all, embedOf(e.Name, "example="+e.Name))
		if e.After == "" {
			continue
		}
		all = append(all, embedOf(e.After, "example="+e.After), embedOf(e.After+"-over-before", "example="+e.After+"&before="+e.Name))
		switched, err := switchedOn(site, e)
		if err != nil {
			return nil, err
		}
		all = append(all, switched...)
	}
	return all, nil
}

func embedOf(name, address string) recording {
	start := page.Start{Options: page.Options{Embed: true}, Link: address}
	return recording{file: embedFrames + name + ".frames", start: start, names: []string{address}}
}

// switchedOn has a comparison for each patch or property in which an example differs from its fixed twin.
func switchedOn(site fs.FS, e catalog.Entry) (all []recording, err error) {
	before, beforeErr := fs.ReadFile(site, "scenarios/"+e.Name+".yaml")
	after, afterErr := fs.ReadFile(site, "scenarios/"+e.After+".yaml")
	if err := errors.Join(beforeErr, afterErr); err != nil {
		return nil, err
	}
	for _, entry := range changedSettings(scenario.Read(string(before)), scenario.Read(string(after))) {
		short := entry.Name[strings.LastIndex(entry.Name, ".")+1:]
		r := embedOf(e.Name+"-with-"+strconv.Itoa(len(all)+1), "example="+e.Name)
		r.start.Compare = entry.Name + "=" + entry.Text()
		r.names = nil
		for _, change := range sameChanges(string(before), r.start.Compare, short+"="+entry.Text(), entry.Name) {
			r.names = append(r.names, r.start.Link+"&compare="+change)
		}
		if r.names != nil {
			all = append(all, r)
		}
	}
	return all, nil
}

// changedSettings returns the patches and properties that after sets anew.
func changedSettings(before, after *scenario.Document) (changed []scenario.Value) {
	for _, section := range []string{"patches", "conf"} {
		for _, entry := range after.Get(section).Entries() {
			if entry.Text() != before.Get(section, entry.Name).Text() {
				changed = append(changed, entry)
			}
		}
	}
	return changed
}

// sameChanges returns those values of the attribute compare that change a text as the first one does.
func sameChanges(text string, changes ...string) (same []string) {
	want, _ := panel.Compared(text, changes[0]) // If it is refused, none is the same.
	for _, change := range changes {
		if got, err := panel.Compared(text, change); err == nil && got == want {
			same = append(same, change)
		}
	}
	return same
}
