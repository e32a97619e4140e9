package site

import (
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
	b.files["index.html"], err = prerender(b.files["index.html"], os.DirFS(b.Source))
	return err
}
