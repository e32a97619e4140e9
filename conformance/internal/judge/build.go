package judge

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Build is the judges' classes, compiled against a release of Hadoop.
type Build struct {
	Hadoop string
	// Target is Maven's folder for the release.
	Target string
	// Jars is the class path of the release alone.
	Jars string
}

// Classes is the folder of the judges' own classes.
func (b Build) Classes() string { return filepath.Join(b.Target, "classes") }

// Classpath has the judges' classes before the release's jars.
func (b Build) Classpath() string {
	return b.Classes() + string(filepath.ListSeparator) + b.Jars
}

// Compile builds the Maven project in dir against a release of Hadoop, if it is out of date.
func Compile(ctx context.Context, dir, hadoop string) (Build, error) {
	target := filepath.Join(dir, "target", hadoop)
	listing := filepath.Join(target, "classpath")
	if built, err := os.Stat(listing); err != nil || changedSince(dir, built) {
		// Maven leaves an unchanged listing alone, and its time is the record of the last build.
		_ = os.Remove(listing)
		maven := exec.CommandContext(ctx, "mvn", "-q", "-B", "-f", dir, "-Dhadoop.version="+hadoop, "compile")
		maven.Stdout = os.Stderr
		maven.Stderr = os.Stderr
		if err := maven.Run(); err != nil {
			return Build{}, fmt.Errorf("building the judge for Hadoop %s, which needs Maven and Java 17: %w", hadoop, err)
		}
	}
	jars, err := os.ReadFile(listing)
	return Build{Hadoop: hadoop, Target: target, Jars: strings.TrimSpace(string(jars))}, err
}

func changedSince(dir string, built fs.FileInfo) (changed bool) {
	for _, root := range []string{"pom.xml", "src"} {
		_ = filepath.Walk(filepath.Join(dir, root), func(_ string, info fs.FileInfo, err error) error {
			changed = changed || err != nil || info.ModTime().After(built.ModTime())
			return nil
		})
	}
	return changed
}
