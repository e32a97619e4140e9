package site

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/yarnlab/yarnlab/internal/site/shrink"
)

const moduleFile = "yarnlab.wasm"

// largestDownload is the most bytes that a release's module may have with Brotli.
const largestDownload = 2_400_000

var forWasm = []string{"GOOS=js", "GOARCH=wasm"}

// inlined are the packages in which inlining pays. Everywhere else it only lengthens the download.
var inlined = []string{
	"runtime", "internal/runtime/...", "internal/abi", "internal/goarch", "math", "math/bits", "cmp",
	"./engine/resource", "./engine/internal/calc", "./engine/internal/operand", "./engine/internal/record",
	"./engine/internal/sim", "./engine/internal/capacity/preempt",
}

// Compile makes a WebAssembly module of a package, as the page's module is made.
func Compile(o Options, pkg string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "yarnlab")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	out := filepath.Join(dir, moduleFile)
	b := &builder{Options: o}
	if _, err := b.goTool(forWasm, WasmBuild(pkg, out)...); err != nil {
		return nil, err
	}
	module, err := os.ReadFile(out)
	if err != nil {
		return nil, err
	}
	return shrink.Module(module, shrink.Options{Anonymous: o.Release})
}

// WasmBuild returns the arguments with which Compile runs go.
func WasmBuild(pkg, out string) []string {
	// Without the VCS stamp, a commit that leaves the page alone leaves visitors' caches alone.
	// The tag is for the edge worker, to which the platform speaks no HTTP/2.
	args := []string{
		"build", "-trimpath", "-buildvcs=false", "-tags=nethttpomithttp2", "-ldflags=-s -w", "-o", out, "-gcflags=all=-l",
	}
	for _, packages := range inlined {
		args = append(args, "-gcflags="+packages+"=")
	}
	return append(args, pkg)
}

func (b *builder) compileWasm() (err error) {
	b.files[moduleFile], err = Compile(b.Options, "./wasm")
	return err
}

func (b *builder) checkDownload() error {
	size := len(b.files[moduleFile+".br"])
	if size > largestDownload {
		return fmt.Errorf("%s has %d bytes with Brotli, and may have %d; see docs/contributing.md", moduleFile, size, largestDownload)
	}
	return nil
}
