package site

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"sync"

	"github.com/andybalholm/brotli"
)

// compress adds NAME.br beside each large file, for the servers that look for one.
func (b *builder) compress() error {
	names := slices.DeleteFunc(b.files.names(), b.gainsLittle)
	// The module takes longer than all the others together, so the largest starts first.
	slices.SortFunc(names, func(x, y string) int { return len(b.files[y]) - len(b.files[x]) })
	copies := make([][]byte, len(names))
	errs := make([]error, len(names))
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	var all sync.WaitGroup
	for n, name := range names {
		cores <- struct{}{}
		all.Go(func() {
			copies[n], errs[n] = b.brotliCopy(name)
			<-cores
		})
	}
	all.Wait()
	for n, name := range names {
		b.files[name+".br"] = copies[n]
	}
	return errors.Join(errs...)
}

// gainsLittle is true of a small file, and of frames, which are compressed already.
func (b *builder) gainsLittle(name string) bool {
	const worthwhile = 10 << 10
	return len(b.files[name]) < worthwhile || path.Ext(name) == ".frames"
}

func (b *builder) brotliCopy(name string) ([]byte, error) {
	if packed, ok := b.previousCopy(name); ok {
		return packed, nil
	}
	var packed bytes.Buffer
	w := brotli.NewWriterOptions(&packed, brotli.WriterOptions{Quality: brotli.BestCompression, LGWin: 24})
	_, err := w.Write(b.files[name])
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
}

// previousCopy returns the previous build's Brotli copy of a file, if that unpacks to the file as it is now.
func (b *builder) previousCopy(name string) (packed []byte, ok bool) {
	if b.Previous == nil {
		return nil, false
	}
	packed, err := fs.ReadFile(b.Previous, name+".br")
	if err != nil {
		return nil, false
	}
	unpacked, err := io.ReadAll(brotli.NewReader(bytes.NewReader(packed)))
	return packed, err == nil && bytes.Equal(unpacked, b.files[name])
}
