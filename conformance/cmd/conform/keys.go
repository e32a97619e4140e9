package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/conformance/internal/judge"
	"github.com/yarnlab/yarnlab/conformance/internal/keys"
	"github.com/yarnlab/yarnlab/engine"
)

const keysFile = "engine/internal/realkey/keys.bin"

func keysCommand() *cobra.Command {
	var list bool
	cmd := &cobra.Command{
		Use:   "keys [JAR...]",
		Short: "Write " + keysFile + " from the property names in the release's jars",
		RunE: func(cmd *cobra.Command, jars []string) error {
			if len(jars) == 0 {
				build, err := judge.Compile(cmd.Context(), judge.Dir, engine.Hadoop)
				if err != nil {
					return err
				}
				jars = filepath.SplitList(build.Jars)
			}
			names, err := keys.InJars(jars)
			if err != nil {
				return err
			}
			if list {
				_, err := fmt.Fprintln(cmd.OutOrStdout(), strings.Join(names, "\n"))
				return err
			}
			return os.WriteFile(keysFile, keys.Hashes(names), 0o644) //nolint:gosec // It is a source file.
		},
	}
	cmd.Flags().BoolVar(&list, "list", false, "print the names instead")
	return cmd
}
