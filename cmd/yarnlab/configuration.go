package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
)

const (
	capacityFile = "capacity-scheduler.xml"
	fairFile     = "fair-scheduler.xml"
	siteFile     = "yarn-site.xml"
)

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// readConfiguration is readFiles, where a folder stands for Hadoop's files in it.
func readConfiguration(cmd *cobra.Command, names ...string) (files []engine.File, err error) {
	for _, name := range names {
		var more []engine.File
		if isFolder(name) {
			more, err = readFolder(cmd, name)
		} else {
			more, err = readFiles(cmd, []string{name})
		}
		if err != nil {
			return nil, err
		}
		files = append(files, more...)
	}
	return files, nil
}

func readFolder(cmd *cobra.Command, folder string) ([]engine.File, error) {
	var names []string
	for _, base := range []string{capacityFile, fairFile, siteFile, "resource-types.xml", "nodes.json"} {
		name := filepath.Join(folder, base)
		if _, err := os.Stat(name); err == nil {
			names = append(names, name)
		}
	}
	files, err := readFiles(cmd, names)
	if err != nil {
		return nil, err
	}
	find := func(base string) int { return slices.Index(names, filepath.Join(folder, base)) }
	capacity, fair, site := find(capacityFile), find(fairFile), find(siteFile)
	switch {
	case capacity < 0 && fair < 0:
		return nil, fmt.Errorf("%s holds neither %s nor %s", folder, capacityFile, fairFile)
	case capacity < 0 || fair < 0:
		return files, nil
	case site >= 0 && namesFairScheduler(files[site].Text):
		// Hadoop ships a capacity-scheduler.xml, so a Fair cluster's folder often has both.
		return slices.Delete(files, capacity, capacity+1), nil
	}
	return slices.Delete(files, fair, fair+1), nil
}

// namesFairScheduler reports whether a yarn-site.xml names the Fair Scheduler's class outside its comments.
func namesFairScheduler(site string) bool {
	for site != "" {
		text, rest, _ := strings.Cut(site, "<!--")
		if strings.Contains(text, ".fair.FairScheduler") {
			return true
		}
		_, site, _ = strings.Cut(rest, "-->")
	}
	return false
}

// companions is the flag --with, for commands whose arguments leave no place for further files.
type companions struct {
	names []string
	files []engine.File
}

func (c *companions) register(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&c.names, "with", nil, "put this `FILE` beside the queues, such as yarn-site.xml or the reply of /nodes")
}

// read returns the files of the named configuration, and the companions.
func (c *companions) read(cmd *cobra.Command, name string) ([]engine.File, error) {
	files, err := readConfiguration(cmd, name)
	if err == nil && c.files == nil {
		c.files, err = readFiles(cmd, c.names)
	}
	return append(files, c.files...), err
}
