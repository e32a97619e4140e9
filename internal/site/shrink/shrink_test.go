package shrink

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const wasmHeader = "\x00asm\x01\x00\x00\x00"

func TestSegmentsAreJoinedWithZeros(t *testing.T) {
	const custom = "\x00\x02\x01x"
	// "c" at 5, and "ab" at 1.
	const apart = "\x0b\x0e\x02" + "\x00\x41\x05\x0b\x01c" + "\x00\x41\x01\x0b\x02ab"
	const together = "\x0b\x0c\x01" + "\x00\x41\x00\x0b\x06\x00ab\x00\x00c"
	got, err := Module([]byte(wasmHeader+custom+apart+custom), Options{})
	if want := []byte(wasmHeader + custom + together + custom); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestJumpsForwardAreDirectAndJumpsBackAreNot(t *testing.T) {
	const (
		// No more locals; the stack pointer; the exit, the dispatch and three places; the br_table.
		opening = "\x00" + "\x23\x00\x21\x01" + "\x02\x40\x03\x40\x02\x40\x02\x40\x02\x40" + "\x20\x00\x0e\x02\x00\x01\x02"
		end     = "\x0b"
		closing = end + "\x00" + end + "\x41\x01" + end
	)
	places := []struct{ before, after string }{
		{"\x04\x40\x41\x02\x21\x00\x0c\x03\x0b", "\x0d\x01"},                                               // If so, to place 2.
		{"\x10\x07\x0d\x02" + "\x41\x02\x21\x00\x0c\x01", "\x10\x07\x04\x40\x41\x01\x0f\x0b" + "\x0c\x00"}, // A call, and on to place 2.
		{"\x41\x01\x21\x00\x0c\x00", "\x41\x01\x21\x00\x0c\x00"},                                           // Back to place 1.
	}
	before, after := opening, opening
	for _, place := range places {
		before += end + place.before
		after += end + place.after
	}
	got, err := rewriteCode(appendSized([]byte{1}, []byte(before+closing)))
	if want := appendSized([]byte{1}, []byte(after+closing)); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got % x, %v\nwant % x", got, err, want)
	}
}

func TestAModuleOfAnotherLayoutStopsTheBuild(t *testing.T) {
	for name, sections := range map[string]string{
		"a passive segment":      "\x0b\x04\x01\x01\x01a",
		"a section cut short":    "\x0b\x15\x03",
		"an unknown instruction": "\x0a\x05\x01\x03\x00\xfd\x0b",
		"no tables of Go's":      "\x0b\x07\x01\x00\x41\x00\x0b\x01a",
	} {
		if _, err := Module([]byte(wasmHeader+sections), Options{Anonymous: true}); !errors.Is(err, errNotFromGo) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

const probeFinds = `stack 200030000
panic true 7
nil true 7
nil receiver true 7
index true 7
division true 7
goroutines 27
reflection 42
callers 4
`

// This test is the one to trust after a change of Go's version.
func TestTheRuntimeWorksAsBefore(t *testing.T) {
	file := filepath.Join(t.TempDir(), "probe.wasm")
	build := exec.Command("go", "build", "-trimpath", "-o", file, "./testdata/probe")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatal(err, string(out))
	}
	original, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, options := range []Options{{Anonymous: false}, {Anonymous: true}} {
		module, err := Module(original, options)
		if err != nil {
			t.Fatal(err)
		}
		found, trace := runInNode(t, module)
		if found != probeFinds || !strings.HasPrefix(trace, "panic: the last words\n") {
			t.Errorf("%+v: the probe printed\n%s%s", options, found, trace)
		}
		if named := strings.Contains(trace, "probe/main.go:"); named == options.Anonymous {
			t.Errorf("%+v: the trace is\n%s", options, trace)
		}
	}
}

func runInNode(t *testing.T, module []byte) (stdout, stderr string) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "module.wasm")
	if err := os.WriteFile(file, module, 0o600); err != nil {
		t.Fatal(err)
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	runner := filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec_node.js")
	node := exec.Command("node", "--stack-size=8192", runner, file)
	// The collector overwrites what it frees, so a pointer that it missed shows.
	node.Env = []string{"GODEBUG=clobberfree=1"}
	var out, errs strings.Builder
	node.Stdout, node.Stderr = &out, &errs
	if _, panicked := errors.AsType[*exec.ExitError](node.Run()); !panicked {
		t.Fatal("node did not run the module to its panic:", errs.String())
	}
	return out.String(), errs.String()
}
