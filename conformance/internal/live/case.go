// Package live is the second judge: a whole ResourceManager from Hadoop's released jars, in a JVM of its own on
// loopback, with stand-ins for NodeManagers and AMs. It plays scenarios in real time, and holds the engine against
// what was recorded.
package live

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/generate"
	"github.com/yarnlab/yarnlab/internal/page/lesson"
	"github.com/yarnlab/yarnlab/scenarios"
)

// RecordedTimelines is how many generated timelines of the first seed are recorded.
const RecordedTimelines = 30

// Case is a scenario as JSON, at the heartbeat pace and without the keys that decide nothing.
type Case struct {
	Name     string          `json:"name"`
	Scenario json.RawMessage `json:"scenario"`
}

// NewCase reads a scenario in YAML or JSON.
func NewCase(name, text string) (Case, error) {
	keys := map[string]any{}
	if err := yaml.Unmarshal([]byte(text), &keys); err != nil {
		return Case{}, fmt.Errorf("%s: %w", name, err)
	}
	if len(keys) == 0 {
		return Case{}, fmt.Errorf("%s holds no scenario", name)
	}
	for _, key := range []string{"title", "about", "charts", "notes", "expect"} {
		delete(keys, key)
	}
	keys["pace"] = report.HeartbeatPace
	scenario, err := json.Marshal(keys)
	return Case{name, scenario}, err
}

// Generated returns timelines of a seed.
func Generated(seed uint64, first, count int) (cases []Case, err error) {
	for index := first; index < first+count; index++ {
		scenario := generate.LiveTimeline(generate.Seeded(seed, index), index)
		c, err := NewCase(fmt.Sprintf("live-%d-%d", seed, index), scenario.JSON())
		if err != nil {
			return nil, err
		}
		cases = append(cases, c)
	}
	return cases, nil
}

// Examples returns the gallery's examples and the lessons that have a scheduler's XML file.
func Examples() (cases []Case, err error) {
	// Glob fails only on a malformed pattern.
	examples, _ := fs.Glob(scenarios.FS, "*.yaml")
	lessons, _ := fs.Glob(scenarios.FS, "lessons/*.yaml")
	for _, path := range append(examples, lessons...) {
		text, err := exampleText(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		var files queueFiles
		if err := yaml.Unmarshal([]byte(text), &files); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if files == (queueFiles{}) {
			continue
		}
		c, err := NewCase("scenarios/"+path, text)
		if err != nil {
			return nil, err
		}
		cases = append(cases, c)
	}
	return cases, nil
}

func exampleText(path string) (string, error) {
	text, err := fs.ReadFile(scenarios.FS, path)
	if err != nil || !strings.HasPrefix(path, "lessons/") {
		return string(text), err
	}
	parsed, err := lesson.Parse(string(text))
	if err != nil {
		return "", err
	}
	return parsed.Scenario, nil
}

// Recorded returns the cases whose recordings the tests replay.
func Recorded() ([]Case, error) {
	timelines, err := Generated(1, 0, RecordedTimelines)
	if err != nil {
		return nil, err
	}
	examples, err := Examples()
	unjudged := func(c Case) bool { return c.Unjudged() != "" }
	return append(timelines, slices.DeleteFunc(examples, unjudged)...), err
}
