// Package standalone packs the playground and one scenario or course into an HTML file that needs nothing else.
package standalone

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"
)

// Page is what the file shows.
type Page struct {
	Title string
	// Attributes are those of its yarn-lab element.
	Attributes map[string]string
	// Picture is an SVG, shown until the engine has started and wherever scripts do not run.
	Picture []byte
	// Playground is the address that the page links back to, if any.
	Playground string
}

// Write writes the page, with the files that it needs from site.
func Write(w io.Writer, site fs.FS, page Page) error {
	script, scriptErr := fs.ReadFile(site, "standalone.js")
	style, styleErr := fs.ReadFile(site, "frame.css")
	files, filesErr := pack(site, "yarnlab.wasm", "worker.js", "editor.js")
	if err := errors.Join(scriptErr, styleErr, filesErr); err != nil {
		return err
	}
	attributes := g.Map(slices.Sorted(maps.Keys(page.Attributes)), func(name string) g.Node {
		return g.Attr(name, page.Attributes[name])
	})
	picture := "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(page.Picture)
	return h.Doctype(h.HTML(h.Lang("en"),
		h.Head(head(page.Title, script, style)),
		h.Body(h.Class("exported"),
			h.Main(
				h.H1(g.Text(page.Title)),
				g.El("yarn-lab", h.Loading("eager"), attributes, h.Img(h.Src(picture), h.Alt("A chart of the scenario"))),
			),
			h.Script(h.ID("yarnlab-files"), h.Type("application/json"), g.Raw(string(files))),
			h.Script(h.Data("playground", page.Playground), g.Raw(string(script))),
		),
	)).Render(w)
}

// head allows the one script and the one style sheet, which it holds.
func head(title string, script, style []byte) g.Node {
	// The browser itself keeps the file off the network.
	policy := fmt.Sprintf("default-src 'none'; script-src %s 'wasm-unsafe-eval' blob:; style-src %s; "+
		"worker-src blob:; connect-src data:; img-src data:", hashSource(script), hashSource(style))
	return g.Group{
		h.Meta(h.Charset("utf-8")),
		h.Meta(g.Attr("http-equiv", "Content-Security-Policy"), h.Content(policy)),
		h.Meta(h.Name("viewport"), h.Content("width=device-width, initial-scale=1")),
		h.TitleEl(g.Text(title)),
		h.StyleEl(g.Raw(string(style))),
	}
}

// pack returns a JSON object of the named files, gzipped and in base64.
func pack(site fs.FS, names ...string) ([]byte, error) {
	packed := map[string][]byte{}
	for _, name := range names {
		data, err := fs.ReadFile(site, name)
		if err != nil {
			return nil, err
		}
		var out bytes.Buffer
		w := gzip.NewWriter(&out)
		_, err = w.Write(data)
		if err := errors.Join(err, w.Close()); err != nil {
			return nil, err
		}
		packed[name] = out.Bytes()
	}
	return json.Marshal(packed)
}

func hashSource(inline []byte) string {
	sum := sha256.Sum256(inline)
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
