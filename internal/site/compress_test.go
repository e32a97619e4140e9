package site

import (
	"bytes"
	"io"
	"testing"
	"testing/fstest"

	"github.com/andybalholm/brotli"
)

func TestOnlyAChangedFileIsCompressedAgain(t *testing.T) {
	old, changed := bytes.Repeat([]byte("old "), 5000), bytes.Repeat([]byte("new "), 5000)
	// A copy of the lowest quality can be told from one that the build makes.
	var earlier bytes.Buffer
	w := brotli.NewWriterLevel(&earlier, brotli.BestSpeed)
	if _, err := w.Write(old); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	previous := fstest.MapFS{"same.br": {Data: earlier.Bytes()}, "changed.br": {Data: earlier.Bytes()}}
	b := &builder{Options: Options{Previous: previous}, files: Files{"same": old, "changed": changed, "small": nil}}
	if err := b.compress(); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(b.files["same.br"], earlier.Bytes()) {
		t.Error("the unchanged file was compressed again")
	}
	unpacked, err := io.ReadAll(brotli.NewReader(bytes.NewReader(b.files["changed.br"])))
	if err != nil || !bytes.Equal(unpacked, changed) {
		t.Error("the changed file's copy is stale:", err)
	}
	if _, has := b.files["small.br"]; has {
		t.Error("a small file has a copy")
	}
}

func TestTooLargeAModuleFailsARelease(t *testing.T) {
	for size, fails := range map[int]bool{2_400_000: false, 2_400_001: true} {
		b := &builder{files: Files{"yarnlab.wasm.br": make([]byte, size)}}
		if err := b.checkDownload(); (err != nil) != fails {
			t.Errorf("%d bytes: got %v", size, err)
		}
	}
}
