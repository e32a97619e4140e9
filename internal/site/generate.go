package site

import (
	"os"

	"github.com/yarnlab/yarnlab/internal/play/prerender"
)

// generate adds the files that Go code writes.
func (b *builder) generate() (err error) {
	b.files["index.html"], err = prerender.Page(b.files["index.html"], os.DirFS(b.Source))
	return err
}
