// Package site builds the static playground from a source tree. It needs only
// Go: without the npm packages, the page keeps its plain textareas.
package site

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Options says what to build.
type Options struct {
	// Source is the root of the module.
	Source string
	// Release adds what is slow to make, Brotli copies and the libraries' licences, and takes the names out of the
	// module's stack traces.
	Release bool
	// Previous, if set, is an earlier build. Its Brotli copies serve for the files that have not changed.
	Previous fs.FS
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
	// recorded has the file of frames for each embed of the gallery, by its attributes.
	recorded map[string]string
}

// Build returns the files of the site. Every address in them is relative, so they work under any path.
func Build(o Options) (Files, error) {
	source, err := filepath.Abs(o.Source)
	if err != nil {
		return nil, err
	}
	o.Source = source
	b := &builder{Options: o, files: Files{}, npmPackages: map[string]bool{}}
	steps := []func() error{b.copyFiles, b.compileWasm, b.record, b.bundle, b.generate, b.bundleServiceWorker}
	if o.Release {
		steps = append(steps, b.collectLicenses, b.compress, b.checkDownload)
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
