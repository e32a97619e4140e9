// Mkzip packs a directory's files for Windows, since few build machines have a zip program.
package main

import (
	"archive/zip"
	"errors"
	"log"
	"os"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: mkzip ARCHIVE DIRECTORY")
	}
	file, err := os.Create(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	archive := zip.NewWriter(file)
	if err := errors.Join(archive.AddFS(os.DirFS(os.Args[2])), archive.Close(), file.Close()); err != nil {
		log.Fatal(err)
	}
}
