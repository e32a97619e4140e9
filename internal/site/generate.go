package site

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"os"

	"github.com/yarnlab/yarnlab/internal/site/reference"
)

// generate adds the files that Go code writes.
func (b *builder) generate() (err error) {
	b.files["scenario.schema.json"], err = json.MarshalIndent(reference.JSONSchema(), "", "  ")
	if err != nil {
		return err
	}
	index := withIconInline(b.files["index.html"], b.files["icon.svg"])
	b.files["index.html"], err = prerender(index, os.DirFS(b.Source))
	return err
}

// withIconInline spares a request at every step: Chromium fetches a linked icon again whenever the address changes.
func withIconInline(index, icon []byte) []byte {
	inline := `href="data:image/svg+xml;base64,` + base64.StdEncoding.EncodeToString(icon) + `"`
	return bytes.Replace(index, []byte(`href="icon.svg"`), []byte(inline), 1)
}
