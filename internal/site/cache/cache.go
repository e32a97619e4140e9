// Package cache builds the playground on first use, for a program that came
// from plain "go install" and so holds sources in place of a site.
package cache

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
)

// Site returns the site that sources build, from the user's cache if it is there.
func Site(ctx context.Context, sources fs.FS, progress io.Writer) (fs.FS, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	key, err := fingerprint(sources)
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(cache, "yarnlab", "site-"+key)
	if !exists(dir) {
		fmt.Fprintf(progress, "Compiling the playground into %s. This happens once.\n", dir)
		if err := build(ctx, sources, dir, progress); err != nil {
			return nil, fmt.Errorf("cannot compile the playground: %w", err)
		}
	}
	return os.DirFS(dir), nil
}

func exists(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "index.html"))
	return err == nil
}

func fingerprint(sources fs.FS) (string, error) {
	hash := sha256.New()
	err := fs.WalkDir(sources, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(sources, name)
		fmt.Fprintf(hash, "%q %x\n", name, sha256.Sum256(data))
		return err
	})
	return fmt.Sprintf("%.8x", hash.Sum(nil)), err
}

// build works beside dir and renames at the end, so that an interrupted build leaves no half site.
func build(ctx context.Context, sources fs.FS, dir string, progress io.Writer) error {
	if _, err := exec.LookPath("go"); err != nil {
		return errors.New(`this program came from "go install" and needs go on PATH once; one from "./build.sh install" does not`)
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return err
	}
	work, err := os.MkdirTemp(filepath.Dir(dir), "build-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	if err := os.CopyFS(work, sources); err != nil {
		return err
	}
	// -trimpath lets Go's build cache serve a directory that it has never seen.
	cmd := exec.CommandContext(ctx, "go", "run", "-trimpath", "./internal/site/mksite", "-o", "site")
	cmd.Dir = work
	cmd.Stderr = progress
	cmd.Env = append(os.Environ(), "GOWORK=off", "GOOS=", "GOARCH=")
	if err := cmd.Run(); err != nil {
		return err
	}
	// Another yarnlab may have finished first, which is as good.
	if err := os.Rename(filepath.Join(work, "site"), dir); err != nil && !exists(dir) {
		return err
	}
	return nil
}
