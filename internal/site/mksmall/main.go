// Mksmall rewrites a WebAssembly module in place, so that it compresses better.
package main

import (
	"log"
	"os"

	"github.com/yarnlab/yarnlab/internal/site"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: mksmall MODULE")
	}
	if err := rewrite(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func rewrite(path string) error {
	module, err := os.ReadFile(path) //nolint:gosec // The build names the file.
	if err != nil {
		return err
	}
	module, err = site.JoinDataSegments(module)
	if err != nil {
		return err
	}
	return os.WriteFile(path, module, 0o644) //nolint:gosec // The build names the file.
}
