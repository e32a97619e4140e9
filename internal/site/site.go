// Package site builds the static playground from a source tree. It needs only
// Go: without the npm packages, the page keeps its plain textareas.
package site

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/andybalholm/brotli"
)

// Options says what to build.
type Options struct {
	// Source is the root of the module.
	Source string
	// Release adds what is slow to make: Brotli copies and the libraries' licences.
	Release bool
}

// Files maps a slash-separated path to its content.
type Files map[string][]byte

// manual is the folder of the site that the docs generator owns.
const manual = "docs"

// builder gathers the files of one site.
type builder struct {
	Options
	files Files
	// npmPackages holds the directory of each package that went into a script.
	npmPackages map[string]bool
}

// Build returns the files of the site. Every address in them is relative, so they work under any path.
func Build(o Options) (Files, error) {
	source, err := filepath.Abs(o.Source)
	if err != nil {
		return nil, err
	}
	o.Source = source
	b := &builder{Options: o, files: Files{}, npmPackages: map[string]bool{}}
	steps := []func() error{b.copyFiles, b.compileWasm, b.bundle, b.generate, b.bundleServiceWorker}
	if o.Release {
		steps = append(steps, b.collectLicenses, b.compress)
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return b.files, nil
}

func (b *builder) copyFiles() error {
	source := os.DirFS(b.Source)
	for _, pattern := range []string{"web/*.html", "web/*.svg", "web/*.webmanifest", "web/embed/embed.html"} {
		names, _ := fs.Glob(source, pattern) // the patterns are well formed
		for _, name := range names {
			data, err := fs.ReadFile(source, name)
			if err != nil {
				return err
			}
			b.files[path.Base(name)] = data
		}
	}
	return fs.WalkDir(source, "scenarios", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && slices.Contains([]string{".yaml", ".json"}, path.Ext(name)) {
			b.files[name], err = fs.ReadFile(source, name)
		}
		return err
	})
}

func (b *builder) compileWasm() error {
	dir, err := os.MkdirTemp("", "yarnlab")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	out := filepath.Join(dir, "yarnlab.wasm")
	if _, err := b.goTool(forWasm, WasmBuild("./wasm", out)...); err != nil {
		return err
	}
	module, err := os.ReadFile(out)
	if err != nil {
		return err
	}
	b.files["yarnlab.wasm"], err = joinDataSegments(module)
	return err
}

// inlined are the packages in which inlining pays. Everywhere else it only lengthens the download.
var inlined = []string{
	"runtime", "internal/runtime/...", "internal/abi", "internal/goarch", "math", "math/bits", "cmp",
	"./engine/resource", "./engine/internal/calc", "./engine/internal/operand", "./engine/internal/record",
	"./engine/internal/sim", "./engine/internal/capacity/preempt",
}

// WasmBuild returns the arguments with which go compiles a package as it does the page's module.
func WasmBuild(pkg, out string) []string {
	// Without the VCS stamp, a commit that leaves the page alone leaves visitors' caches alone.
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", out, "-gcflags=all=-l"}
	for _, packages := range inlined {
		args = append(args, "-gcflags="+packages+"=")
	}
	return append(args, pkg)
}

var forWasm = []string{"GOOS=js", "GOARCH=wasm"}

// goTool runs the go command in the source tree and returns what it prints.
func (b *builder) goTool(env []string, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Dir = b.Source
	cmd.Env = append(os.Environ(), env...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}

// compress adds NAME.br beside each large file, for the servers that look for one.
func (b *builder) compress() error {
	const worthwhile = 10 << 10
	for _, name := range b.files.names() {
		if len(b.files[name]) < worthwhile {
			continue
		}
		var packed bytes.Buffer
		w := brotli.NewWriterOptions(&packed, brotli.WriterOptions{Quality: brotli.BestCompression, LGWin: 24})
		_, err := w.Write(b.files[name])
		if err := errors.Join(err, w.Close()); err != nil {
			return err
		}
		b.files[name+".br"] = packed.Bytes()
	}
	return nil
}

func (f Files) names() []string { return slices.Sorted(maps.Keys(f)) }

// stamp changes whenever a file's name or content does.
func (f Files) stamp() string {
	hash := sha256.New()
	for _, name := range f.names() {
		fmt.Fprintf(hash, "%q %x\n", name, sha256.Sum256(f[name]))
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

// Write replaces the site in dir with f, and leaves the manual as it is.
func (f Files) Write(dir string) error {
	old, _ := os.ReadDir(dir) // absent on a first build
	for _, entry := range old {
		if entry.Name() == manual {
			continue
		}
		if err := os.RemoveAll(filepath.Join(dir, entry.Name())); err != nil {
			return err
		}
	}
	for name, data := range f {
		target := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(target, data, 0o644); err != nil {
			return err
		}
	}
	return nil
}
