package main

import (
	"runtime/debug"

	"github.com/yarnlab/yarnlab/engine"
)

// release names the archives too: build.sh reads it from --version.
const release = "0.1.0"

// buildVersion is what --version prints after "yarnlab version".
func buildVersion() string {
	detail := "Hadoop " + engine.Hadoop
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			if s.Key == "vcs.revision" {
				detail += ", commit " + s.Value[:min(len(s.Value), 12)]
			}
		}
	}
	return release + " (" + detail + ")"
}
