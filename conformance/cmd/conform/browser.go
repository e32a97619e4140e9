package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/yarnlab/yarnlab/conformance/internal/judge"
	"github.com/yarnlab/yarnlab/conformance/internal/stopwatch"
	"github.com/yarnlab/yarnlab/internal/site"
)

type browserResult struct {
	Spread      stopwatch.Spread `json:"spread"`
	MemoryBytes int              `json:"memoryBytes"`
}

// timeInBrowser compiles the stopwatch to WebAssembly and runs it in the Chromium that CHROMIUM names.
func timeInBrowser(ctx context.Context, scenario string) (result browserResult, err error) {
	source, module := filepath.Join(judge.Dir, "cmd", "inbrowser"), filepath.Join(judge.Dir, "target", "inbrowser.wasm")
	compiled, err := site.Compile(site.Options{Source: "."}, "./"+source)
	if err != nil {
		return result, err
	}
	if err := errors.Join(os.MkdirAll(filepath.Dir(module), 0o755), os.WriteFile(module, compiled, 0o644)); err != nil {
		return result, err
	}
	goRoot, err := output(exec.CommandContext(ctx, "go", "env", "GOROOT"))
	if err != nil {
		return result, err
	}
	run := exec.CommandContext(ctx, "node", filepath.Join(source, "run.js"), filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"), module)
	run.Stdin = strings.NewReader(scenario)
	measured, err := output(run)
	if err != nil {
		return result, err
	}
	return result, json.Unmarshal([]byte(measured), &result)
}

func output(cmd *exec.Cmd) (string, error) {
	cmd.Stderr = os.Stderr
	text, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", cmd, err)
	}
	return strings.TrimSpace(string(text)), nil
}
