package reference

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/setting"
)

var update = flag.Bool("update", false, "rewrite the manual's generated pages")

func TestTheManualsPagesAreCurrent(t *testing.T) {
	fidelity, err := os.ReadFile("../../../docs/fidelity.md")
	if err != nil {
		t.Fatal(err)
	}
	for file, page := range map[string]string{
		"../../../docs/settings.md": Page(),
		"../../../docs/reasons.md":  ReasonsPage(),
		"../../../docs/fidelity.md": WithReleases(string(fidelity)),
	} {
		if *update {
			if err := os.WriteFile(file, []byte(page), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		written, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(string(written), page); diff != "" {
			t.Errorf("run: go test ./internal/site/reference -update\n%s", diff)
		}
	}
}

func TestPatternsMatchTheirKeys(t *testing.T) {
	for _, p := range setting.All() {
		key := placeholder.ReplaceAllString(strings.ReplaceAll(p.Key, "<queue>", "root.a.b"), "x")
		if matcher := regexp.MustCompile(pattern(p.Key)); !matcher.MatchString(key) {
			t.Errorf("%s does not match %s", matcher, key)
		}
	}
	if regexp.MustCompile(pattern(setting.QueueMaximumAMPercent.Key)).MatchString(setting.MaximumAMPercent.Key) {
		t.Error("a queue's property matches the cluster's")
	}
}

func validator(t *testing.T) func(text []byte) error {
	t.Helper()
	data, err := json.Marshal(JSONSchema())
	var document any
	if err != nil || json.Unmarshal(data, &document) != nil {
		t.Fatal("the schema is not JSON:", err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("scenario.schema.json", document); err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("scenario.schema.json")
	return func(text []byte) error {
		var value any
		if err := yaml.Unmarshal(text, &value); err != nil {
			return err
		}
		return schema.Validate(value)
	}
}

func TestEveryExampleFitsTheSchema(t *testing.T) {
	validate := validator(t)
	names, _ := filepath.Glob("../../../scenarios/*.yaml")
	if len(names) == 0 {
		t.Fatal("no examples")
	}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err == nil {
			err = validate(text)
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTheSchemaRefusesSlips(t *testing.T) {
	validate := validator(t)
	for _, text := range []string{
		"title: no source", "{qdata: a, allocations: b}", "{qdata: a, colour: red}",
		"{qdata: a, patches: {YARN-1: true}}", "{allocations: a, apps: [{am: {count: 2}}]}",
	} {
		if validate([]byte(text)) == nil {
			t.Errorf("%s fits", text)
		}
	}
}

// everyKey is a scenario for each source key that together use every key of the schema.
var everyKey = []string{`
yarnlab: 1
title: t
about: a
hadoop: 3.4.2
pace: heartbeat
defaults: production
patches: {cluster-am-share: true}
conf: {}
assumed: {}
yarnSite: <configuration/>
imported: {}
packedApps: eJxjYgAAAAYAAw
allocations: <allocations/>
nodes: [{name: n, count: 1, memory: 8g, vcores: 8, resources: {yarn.io/gpu: 1}, label: gpu, exclusive: false}]
apps:
  - {name: b}
  - {name: a, count: 1, queue: q, user: u, groups: [g], priority: 1, submit: 0s, finish: 9s, waitsFor: [b],
     am: {memory: 1024, vcores: 1, label: gpu, startup: 2s, running: true, node: n},
     tasks: [{count: 1, local: true, memory: 1024, vcores: 1, duration: 3s, label: gpu}]}
events: [{at: 1s, conf: {}, allocations: <allocations/>, addNodes: [{name: m, memory: 1024}]}, {at: 2s, removeNodes: [m]}]
until: 3s
notes: [{at: 1s, text: t}]
expect: [{at: 0s, cluster: {}, queues: {}, apps: {}}]`,
	`{yarnlab: 1, capacityScheduler: <configuration/>, events: [{at: 1s, capacityScheduler: <configuration/>}]}`,
	`
allocations: <allocations/>
apps:
  - {every: 1h, count: 2, linger: 1s, recorded: {wait: 1s, run: 2s, killed: 0},
     tasks: [{memory: 1g}, {memory: 1g, stage: 2, delay: 1s, slowStart: 5%}],
     child: {mapreduce: {maps: {count: 2}, reduces: [{count: 1}]}}}
  - spark: {executors: 2, executorMemory: 1g, executorMemoryOverhead: 1g, executorCores: 2, deployMode: client,
            executorResources: {yarn.io/gpu: 1}}
  - spark: {minExecutors: 1, maxExecutors: 2, idleTimeout: 1s, stages: [{tasks: 4}],
            driverMemory: 1g, driverMemoryOverhead: 1g, driverCores: 2, driverResources: {yarn.io/gpu: 1}}`,
	`{yarnlab: 1, mock: {labels: a, nodes: b, queues: c, apps: d}}`,
	`{yarnlab: 1, qdata: "9 9\n9 9\n0 0\n0 0\n0 0\n0 0\n-1 1\n1 0", amContainers: true, charts: [apps]}`,
}

func TestTheSchemaAndTheEngineKnowTheSameKeys(t *testing.T) {
	validate := validator(t)
	for _, text := range everyKey {
		if err := validate([]byte(text)); err != nil {
			t.Error(err)
		}
		if _, err := engine.Parse(text); err != nil {
			t.Error(err)
		}
	}
	all := strings.Join(everyKey, "")
	var visit func(*Schema)
	visit = func(s *Schema) {
		if s.Items != nil {
			s = s.Items
		}
		for key, child := range s.Properties {
			if !strings.Contains(all, key+":") {
				t.Errorf("no scenario of this test has the key %s", key)
			}
			if key != "patches" {
				visit(child)
			}
		}
	}
	visit(scenarioSchema())
}
