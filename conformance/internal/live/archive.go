package live

import (
	"context"
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/yarnlab/yarnlab/conformance/internal/judge"
)

// archivePath is where the JVM's class-data archive of a release is kept. It holds only for the same jars.
func archivePath(build judge.Build) string {
	return filepath.Join(build.Target, fmt.Sprintf("resourcemanager-%08x.jsa", crc32.ChecksumIEEE([]byte(build.Jars))))
}

// ensureArchive saves the classes that a ResourceManager loads, parsed and verified, so that the next ones start sooner.
// A JVM that finds no archive, or another JVM's, starts without it.
func ensureArchive(ctx context.Context, build judge.Build) error {
	if _, err := os.Stat(archivePath(build)); err == nil {
		return nil
	}
	list := filepath.Join(build.Target, "resourcemanager.classes")
	m, err := StartManager(ctx, build, Setup{Allocations: "<allocations/>"}, "-XX:DumpLoadedClassList="+list)
	if err != nil {
		return err
	}
	m.Close()
	dump := exec.CommandContext(ctx, "java", "-Xshare:dump", "-XX:+UseSerialGC", "-XX:SharedClassListFile="+list,
		"-XX:SharedArchiveFile="+archivePath(build), "-cp", build.Jars)
	if output, err := dump.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output[max(0, len(output)-500):])
	}
	return nil
}
