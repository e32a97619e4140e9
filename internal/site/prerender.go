package site

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/headless"
	"github.com/yarnlab/yarnlab/internal/page/shell"
	"github.com/yarnlab/yarnlab/internal/view/catalog"
)

const placeholder = `<div id="yarnlab"></div>`

// prerender draws the first example into index.html, so that the page opens on
// an answer while its module is still on the way. site holds scenarios/.
func prerender(index []byte, site fs.FS) ([]byte, error) {
	if !bytes.Contains(index, []byte(placeholder)) {
		return nil, errors.New("index.html lacks " + placeholder)
	}
	entries, err := examples(site)
	if err != nil {
		return nil, err
	}
	name := entries[0].Name
	d := headless.New(site, page.Options{})
	d.Do("example", "", name)
	if !d.State.Result.OK {
		return nil, fmt.Errorf("the first example, %s, does not run: %v", name, d.State.Result.Problems)
	}
	root := h.Div(h.ID("yarnlab"), h.Class("yarnlab"),
		h.Data("example", name), h.Data("source", d.Flags["source"]), g.Attr("data-busy"), g.Attr("data-loading"),
		shell.Page(shell.Content{Regions: d.Regions, Text: d.State.Text, XML: d.XML}))
	return bytes.Replace(index, []byte(placeholder), []byte(shell.HTML(root)), 1), nil
}

// examples returns at least one.
func examples(site fs.FS) ([]catalog.Entry, error) {
	list, err := fs.ReadFile(site, catalog.Examples)
	if err != nil {
		return nil, err
	}
	entries, err := catalog.Parse(string(list))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", catalog.Examples, err)
	}
	if len(entries) == 0 {
		return nil, errors.New(catalog.Examples + " lists no example")
	}
	return entries, nil
}
