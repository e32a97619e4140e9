//go:build !bundled

package yarnlab

import (
	"context"
	"embed"
	"io"
	"io/fs"

	"github.com/yarnlab/yarnlab/internal/site/cache"
)

//go:embed go.mod go.sum engine internal scenarios wasm web
var sources embed.FS

// Site returns the static playground. Its first call on a machine compiles the
// playground into the user's cache with their Go, and says so on progress.
func Site(ctx context.Context, progress io.Writer) (fs.FS, error) {
	return cache.Site(ctx, sources, progress)
}
