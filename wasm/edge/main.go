//go:build js

// Edge serves yarnlab's API as a Cloudflare Worker. The platform serves the site's files.
package main

import (
	"github.com/syumai/workers"

	"github.com/yarnlab/yarnlab/internal/server"
)

func main() { workers.Serve(server.New(nil, server.Edge)) }
