//go:build bundled

package yarnlab

import (
	"context"
	"embed"
	"io"
	"io/fs"
)

//go:embed dist/site
var dist embed.FS

// Site returns the static playground that build.sh made.
func Site(context.Context, io.Writer) (fs.FS, error) { return fs.Sub(dist, "dist/site") }
