// Mkwasm compiles a package to WebAssembly as the page's module is compiled. Run it from the root of the module.
package main

import (
	"log"
	"os"

	"github.com/yarnlab/yarnlab/internal/site"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: mkwasm PACKAGE FILE")
	}
	module, err := site.Compile(site.Options{Source: "."}, os.Args[1])
	if err == nil {
		err = os.WriteFile(os.Args[2], module, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
