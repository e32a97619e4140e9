package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"

	"github.com/spf13/cobra"
)

// checkedOutput remembers that a write has failed, so that no command needs to check each line that it prints.
type checkedOutput struct {
	out io.Writer
	// failure is atomic because an interrupted command may still be writing while the program ends.
	failure atomic.Pointer[error]
}

// Write writes nothing after a failure, so that the output has no hole.
func (c *checkedOutput) Write(data []byte) (int, error) {
	if err := c.err(); err != nil {
		return 0, err
	}
	n, err := c.out.Write(data)
	if err != nil {
		c.failure.Store(&err)
	}
	return n, err
}

func (c *checkedOutput) err() error {
	if failure := c.failure.Load(); failure != nil {
		return *failure
	}
	return nil
}

// checkOutput refuses a file for --output that is one of the inputs, under whatever name.
func checkOutput(cmd *cobra.Command, output string, inputs ...string) error {
	target, err := os.Stat(output)
	isFile := err == nil && target.Mode().IsRegular()
	if !isFile {
		return nil
	}
	for _, name := range inputs {
		if input := statInput(cmd, name); input != nil && os.SameFile(input, target) {
			return fmt.Errorf("--output would overwrite %s, which is an input; choose another name", output)
		}
	}
	return nil
}

// statInput returns nil for what is no file.
func statInput(cmd *cobra.Command, name string) fs.FileInfo {
	if stdin, isFile := cmd.InOrStdin().(*os.File); isFile && name == "-" {
		info, _ := stdin.Stat()
		return info
	}
	info, _ := os.Stat(name)
	return info
}

// writeOutput writes to the file that --output names, or else to standard output.
func writeOutput(cmd *cobra.Command, output string, data []byte) error {
	if output == "" {
		_, err := cmd.OutOrStdout().Write(data)
		return err
	}
	// A device or a pipe, such as /dev/stdout, has nothing to keep and must not be replaced.
	if info, err := os.Stat(output); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(output, data, 0)
	}
	return replaceFiles(newContent{output, data})
}

// newContent is what a file is to hold.
type newContent struct {
	name string
	data []byte
}

// replaceFiles replaces or makes each file in one step, and none until all are ready. A link stays a link, and a file
// keeps its owner and permissions.
func replaceFiles(files ...newContent) error {
	targets := make([]string, len(files))
	drafts := make([]string, len(files))
	defer func() {
		for _, draft := range drafts {
			_ = os.Remove(draft) // One that took its file's place is gone already.
		}
	}()
	for i, file := range files {
		target, err := filepath.EvalSymlinks(file.name)
		if errors.Is(err, fs.ErrNotExist) {
			target = file.name
		} else if err != nil {
			return err
		}
		targets[i] = target
		drafts[i], err = writeBeside(target, file.data)
		if err != nil {
			return fmt.Errorf("cannot write %s, so nothing was changed: %w", file.name, withoutPath(err))
		}
	}
	for i := range files {
		if err := os.Rename(drafts[i], targets[i]); err != nil {
			return err
		}
	}
	return nil
}

// writeBeside writes a draft in the folder of the file that it is to become, and returns its name.
func writeBeside(target string, data []byte) (string, error) {
	old, err := os.Stat(target)
	exists := err == nil
	permissions := fs.FileMode(0o666)
	if exists {
		permissions = old.Mode().Perm()
	}
	mayWrite := !exists || old.Mode().IsRegular() && permissions&0o200 != 0
	if !mayWrite {
		return "", errors.New("it is no file that may be written")
	}

	// os.CreateTemp would make a new file private, whatever the umask says.
	name := filepath.Join(filepath.Dir(target), ".yarnlab-"+rand.Text())
	draft, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, permissions)
	if err != nil {
		return "", err
	}
	_, err = draft.Write(data)
	if exists {
		err = errors.Join(err, keepOwner(draft, old), draft.Chmod(permissions))
	}
	return name, errors.Join(err, draft.Sync(), draft.Close())
}

// withoutPath leaves out the name of a draft, which means nothing to the user.
func withoutPath(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}
