package site

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/yarnlab/yarnlab/internal/page/frames"
	"github.com/yarnlab/yarnlab/internal/site/reference"
)

// script is one bundle: its name in the site and its entry under web/.
type script struct {
	name, entry string
	format      api.Format
	// constants are the values of the global names that web/globals.d.ts declares.
	constants map[string]any
}

func (b *builder) bundle() error {
	editor := "editor/editor.js"
	if _, err := os.Stat(filepath.Join(b.Source, "node_modules")); err != nil {
		editor = "editor/plain.js"
	}
	embedCSS, err := b.esbuild(script{name: "embed.css", entry: "embed/embed.css"})
	if err != nil {
		return err
	}
	hints := map[string]any{"YARNLAB_HINTS": reference.EditorHints()}
	loader := map[string]any{
		"YARNLAB_CSS": string(embedCSS), "YARNLAB_FRAMES": b.recorded, "YARNLAB_FRAMES_FORMAT": frames.Format,
		"YARNLAB_WASM_BYTES": len(b.files["yarnlab.wasm"]),
	}
	for _, s := range []script{
		{name: "style.css", entry: "style.css"},
		{name: "app.js", entry: "app.js", format: api.FormatESModule, constants: loader},
		{name: "worker.js", entry: "worker.js", format: api.FormatIIFE},
		{name: "editor.js", entry: editor, format: api.FormatESModule, constants: hints},
		{name: "yarnlab.js", entry: "embed/yarnlab.js", format: api.FormatIIFE, constants: loader},
		{name: "standalone.js", entry: "embed/standalone.js", format: api.FormatIIFE, constants: loader},
		{name: "course.js", entry: "learn/course.js", format: api.FormatIIFE, constants: loader},
		{name: "frame.js", entry: "embed/frame.js", format: api.FormatIIFE},
		{name: "frame.css", entry: "embed/frame.css"},
	} {
		if err := b.addScript(s); err != nil {
			return err
		}
	}
	return nil
}

// bundleServiceWorker comes after every file that the service worker is to keep.
func (b *builder) bundleServiceWorker() error {
	// Offline, an embed that finds no frames has the engine.
	kept := slices.DeleteFunc(b.files.names(), func(name string) bool { return strings.HasPrefix(name, embedFrames) })
	return b.addScript(script{name: "sw.js", entry: "sw.js", format: api.FormatIIFE,
		constants: map[string]any{"YARNLAB_BUILD": b.files.stamp(), "YARNLAB_FILES": kept}})
}

func (b *builder) addScript(s script) (err error) {
	b.files[s.name], err = b.esbuild(s)
	return err
}

var npmPackage = regexp.MustCompile(`node_modules/(?:@[^/"]+/)?[^/"]+`)

func (b *builder) esbuild(s script) ([]byte, error) {
	define := map[string]string{}
	for name, value := range s.constants {
		literal, err := json.Marshal(value)
		if err != nil {
			return nil, err
		}
		define[name] = string(literal)
	}
	result := api.Build(api.BuildOptions{
		AbsWorkingDir:     b.Source,
		EntryPoints:       []string{"./web/" + s.entry},
		Outfile:           s.name,
		Format:            s.format,
		Define:            define,
		Plugins:           []api.Plugin{{Name: "yarnlab", Setup: b.resolveImports}},
		Bundle:            true,
		Metafile:          true,
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,
	})
	if len(result.Errors) > 0 {
		return nil, errors.New(strings.Join(api.FormatMessages(result.Errors, api.FormatMessagesOptions{}), ""))
	}
	for _, dir := range npmPackage.FindAllString(result.Metafile, -1) {
		b.npmPackages[dir] = true
	}
	return result.OutputFiles[0].Contents, nil
}

func (b *builder) resolveImports(build api.PluginBuild) {
	// The runtime support must come from the Go that compiles the module.
	build.OnResolve(api.OnResolveOptions{Filter: `^go:wasm_exec$`}, func(api.OnResolveArgs) (api.OnResolveResult, error) {
		root, err := b.goTool(nil, "env", "GOROOT")
		return api.OnResolveResult{Path: filepath.Join(root, "lib", "wasm", "wasm_exec.js")}, err
	})
	// wasm_exec.js writes through the global fs, which an embed hands back to the host page, so it gets a binding of its own.
	build.OnLoad(api.OnLoadOptions{Filter: `wasm_exec\.js$`}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		source, err := os.ReadFile(args.Path)
		return api.OnLoadResult{Contents: new(string(source) + "\nvar fs = globalThis.fs;")}, err
	})
	// The editor is a bundle of its own, fetched only when it is wanted.
	build.OnResolve(api.OnResolveOptions{Filter: `^\./editor/editor\.js$`}, func(api.OnResolveArgs) (api.OnResolveResult, error) {
		return api.OnResolveResult{Path: "./editor.js", External: true}, nil
	})
}
