//go:build js

// Edge serves yarnlab's API as a Cloudflare Worker. The platform serves the site's files.
package main

import (
	"runtime/debug"

	"github.com/syumai/workers"

	"github.com/yarnlab/yarnlab/internal/site/server"
)

// softMemoryLimit makes the collector thorough well before the platform's 128 MB.
const softMemoryLimit = 32 << 20

func main() {
	debug.SetMemoryLimit(softMemoryLimit)
	workers.Serve(server.New(nil, server.Edge))
}
