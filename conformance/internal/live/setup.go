package live

import (
	"encoding/xml"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/setting"
)

// Setup is what a ResourceManager is started with.
type Setup struct {
	// One of CapacityScheduler and Allocations holds the text of a queue file, and so chooses the scheduler.
	CapacityScheduler, Allocations string
	// Conf is yarn-site.xml, except that its yarn.scheduler.capacity keys override the queue file.
	// The keys that LeftOut lists are not passed on.
	Conf map[string]string
	// Labels turns node labels on.
	Labels bool
	// Hosts are the names of nodes, which resolve to loopback. No other name resolves.
	Hosts []string
	// Groups holds the groups of each user.
	Groups map[string][]string
}

// Only keys that concern scheduling are passed on. Others could name a store, a service or a file elsewhere.
var (
	passedPrefixes = []string{
		"yarn.scheduler.capacity.", "yarn.scheduler.fair.", "yarn.scheduler.minimum-", "yarn.scheduler.maximum-",
		"yarn.scheduler.increment-", "yarn.resource-types", "yarn.cluster.max-application-priority", "yarn.node-labels.enabled",
		"yarn.resourcemanager.monitor.", "yarn.resourcemanager.scheduler.monitor.", "yarn.resourcemanager.node-labels.am.",
		"yarn.resourcemanager.nodemanagers.heartbeat-", "yarn.app.mapreduce.am.scheduler.",
	}
	fileSuffixes = []string{".allocation.file", "-json-file"}
)

func passed(key string) bool {
	return slices.ContainsFunc(passedPrefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) }) &&
		!slices.ContainsFunc(fileSuffixes, func(suffix string) bool { return strings.HasSuffix(key, suffix) })
}

// LeftOut lists the keys of Conf that the ResourceManager is not given.
func (s Setup) LeftOut() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.Conf)), passed)
}

// files returns the text of each configuration file of a ResourceManager, by name.
func (s Setup) files(m *Manager) (map[string]string, error) {
	site := s.site(m)
	overrides := map[string]string{}
	for key, value := range s.Conf {
		switch {
		case !passed(key):
		case strings.HasPrefix(key, setting.CapacityPrefix):
			overrides[key] = value
		default:
			site[key] = value
		}
	}
	files := map[string]string{"core-site.xml": configurationOf(s.core()).text()}
	if s.Allocations != "" {
		site["yarn.resourcemanager.scheduler.class"] = "org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler"
		files["fair-scheduler.xml"] = s.Allocations
	} else {
		queues, err := overridden(s.CapacityScheduler, overrides)
		if err != nil {
			return nil, fmt.Errorf("capacity-scheduler.xml: %w", err)
		}
		files["capacity-scheduler.xml"] = queues
	}
	files["yarn-site.xml"] = configurationOf(site).text()
	return files, nil
}

func (s Setup) site(m *Manager) map[string]string {
	data := "file://" + filepath.ToSlash(m.dataDir())
	site := map[string]string{
		"yarn.resourcemanager.hostname":         loopback,
		"yarn.resourcemanager.bind-host":        loopback,
		"yarn.node-attribute.fs-store.root-dir": data + "/node-attributes",
		// Dozens of ResourceManagers run side by side, and each would start 150 threads.
		"yarn.resourcemanager.client.thread-count":                  "4",
		"yarn.resourcemanager.scheduler.client.thread-count":        "4",
		"yarn.resourcemanager.resource-tracker.client.thread-count": "4",
	}
	if s.Labels {
		site["yarn.node-labels.enabled"] = "true"
	}
	site["yarn.node-labels.fs-store.root-dir"] = data + "/node-labels"
	maps.Copy(site, m.addresses)
	return site
}

func (s Setup) core() map[string]string {
	mappings := []string{"dr.who="}
	for _, user := range slices.Sorted(maps.Keys(s.Groups)) {
		mappings = append(mappings, user+"="+strings.Join(s.Groups[user], ","))
	}
	return map[string]string{
		"hadoop.user.group.static.mapping.overrides": strings.Join(mappings, ";"),
		"hadoop.security.group.mapping":              "org.apache.hadoop.security.NullGroupsMapping",
	}
}

type configuration struct {
	XMLName    xml.Name   `xml:"configuration"`
	Properties []property `xml:"property"`
}

type property struct {
	Name  string `xml:"name"`
	Value string `xml:"value"`
}

func configurationOf(values map[string]string) configuration {
	var c configuration
	for _, key := range slices.Sorted(maps.Keys(values)) {
		c.Properties = append(c.Properties, property{key, values[key]})
	}
	return c
}

func (c configuration) text() string {
	// Marshalling fails only on a type that XML cannot hold.
	text, _ := xml.MarshalIndent(c, "", "  ")
	return xml.Header + string(text) + "\n"
}

// overridden writes a queue file anew, with the overrides last. That drops any include, which Hadoop would fetch.
func overridden(file string, overrides map[string]string) (string, error) {
	var c configuration
	if err := xml.Unmarshal([]byte(file), &c); err != nil {
		return "", err
	}
	c.Properties = append(c.Properties, configurationOf(overrides).Properties...)
	return c.text(), nil
}
