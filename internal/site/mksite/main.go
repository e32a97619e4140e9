// Mksite builds the static playground. Run it from the root of the module.
package main

import (
	"flag"
	"log"
	"os"
	"runtime/debug"

	"github.com/yarnlab/yarnlab/internal/site"
)

func main() {
	out := flag.String("o", "dist/site", "the `directory` to replace")
	release := flag.Bool("release", false, "add Brotli copies and the libraries' licences, and drop the names in stack traces")
	flag.Parse()
	log.SetFlags(0)
	// Drawing the frames makes much garbage and keeps little.
	debug.SetGCPercent(400)

	files, err := site.Build(site.Options{Source: ".", Release: *release, Previous: os.DirFS(*out)})
	if err == nil {
		err = files.Write(*out)
	}
	if err != nil {
		log.Fatal(err)
	}
}
