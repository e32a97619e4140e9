package site

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// collectLicenses writes licenses.txt: the terms of every library in the site and the program.
func (b *builder) collectLicenses() error {
	root, err := b.goTool(nil, "env", "GOROOT")
	if err != nil {
		return err
	}
	dirs := map[string]string{"Go": root}
	for pkg, env := range map[string][]string{"./wasm": forWasm, "./cmd/yarnlab": {"GOOS=windows"}} {
		modules, err := b.goTool(env, "list", "-deps", "-f", "{{with .Module}}{{.Path}} {{.Dir}}{{end}}", pkg)
		if err != nil {
			return err
		}
		for line := range strings.SplitSeq(modules, "\n") {
			if name, dir, ok := strings.Cut(line, " "); ok {
				dirs[name] = dir
			}
		}
	}
	for dir := range b.npmPackages {
		dirs[strings.TrimPrefix(dir, "node_modules/")] = filepath.Join(b.Source, dir)
	}
	var out bytes.Buffer
	for _, name := range slices.Sorted(maps.Keys(dirs)) {
		fmt.Fprintf(&out, "==== %s\n\n", name)
		entries, err := os.ReadDir(dirs[name])
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if !strings.HasPrefix(entry.Name(), "LICEN") && !strings.HasPrefix(entry.Name(), "NOTICE") {
				continue
			}
			text, err := os.ReadFile(filepath.Join(dirs[name], entry.Name()))
			if err != nil {
				return err
			}
			fmt.Fprintf(&out, "%s\n", text)
		}
	}
	b.files["licenses.txt"] = out.Bytes()
	return nil
}
