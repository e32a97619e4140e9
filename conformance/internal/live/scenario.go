package live

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// longestMs bounds what is played.
const longestMs = 3_600_000

// scenario is the judge's own reading of a scenario file, so that a fault in the engine's loader shows too.
type scenario struct {
	Hadoop     setting.Release
	queueFiles `yaml:",inline"`
	Format     int `yaml:"yarnlab"`
	Pace       string
	Patches    map[string]bool
	Conf       map[string]string
	Nodes      []nodeEntry
	Apps       []appEntry
	Events     []eventEntry
	Until      *millis
}

type queueFiles struct {
	CapacityScheduler string `yaml:"capacityScheduler"`
	Allocations       string
}

type nodeEntry struct {
	Name, Label   string
	Count, VCores *int
	Memory        megabytes
	Resources     map[string]int64
	Exclusive     *bool
}

type appEntry struct {
	Name, Queue, User string
	Count, Priority   *int
	Groups            []string
	Submit, Finish    *millis
	WaitsFor          []string `yaml:"waitsFor"`
	AM                *requestEntry
	Tasks             []requestEntry
}

type requestEntry struct {
	Count, VCores     *int
	Memory            megabytes
	Resources         map[string]int64
	Label             string
	Duration, Startup *millis
	Local             bool
}

type eventEntry struct {
	queueFiles  `yaml:",inline"`
	At          millis
	Conf        map[string]string
	AddNodes    []nodeEntry `yaml:"addNodes"`
	RemoveNodes []string    `yaml:"removeNodes"`
}

type (
	millis    int64
	megabytes int64
)

func (m *millis) UnmarshalYAML(node *yaml.Node) error {
	value, err := phrase.ParseMillis(node.Value)
	*m = millis(value)
	return err
}

func (m *megabytes) UnmarshalYAML(node *yaml.Node) error {
	value, err := phrase.ParseMegabytes(node.Value)
	*m = megabytes(value)
	return err
}

func valueOr[T any](value *T, absent T) T {
	if value == nil {
		return absent
	}
	return *value
}

// Unjudged says why a ResourceManager cannot judge the case. It is empty if one can.
func (c Case) Unjudged() string {
	if _, err := c.read(); err != nil {
		return err.Error()
	}
	return ""
}

func (c Case) read() (*scenario, error) {
	s := &scenario{}
	decoder := yaml.NewDecoder(bytes.NewReader(c.Scenario))
	decoder.KnownFields(true)
	err := decoder.Decode(s)
	switch {
	case s.queueFiles == queueFiles{}:
		return nil, errors.New("it has neither capacityScheduler nor allocations")
	case err != nil:
		return nil, fmt.Errorf("the stand-ins cannot play all of it: %w", err)
	case s.Hadoop != "" && s.Hadoop != setting.Reference:
		return nil, fmt.Errorf("it is for Hadoop %s, and this judge runs %s", s.Hadoop, setting.Reference)
	case len(s.Apps) == 0:
		return nil, errors.New("it has no apps")
	case valueOr(s.Until, 0) > longestMs:
		return nil, errors.New("it lasts more than an hour, and this judge plays in real time")
	}
	if proposal := s.proposal(); proposal != "" {
		return nil, fmt.Errorf("it uses %s, which is not as released", proposal)
	}
	return s, nil
}

var priorityPolicy = regexp.MustCompile(`(?i)>\s*priority\s*<`)

// proposal names a switch or setting that released Hadoop does not have.
func (s *scenario) proposal() string {
	for _, patch := range setting.Patches() {
		if on, given := s.Patches[patch.Name]; given && on != setting.Reference.Has(patch) {
			return fmt.Sprintf("%s: %t", patch.Name, on)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(s.Conf)) {
		evenly := strings.HasSuffix(key, ".preempt_evenly") && strings.EqualFold(s.Conf[key], "true")
		if evenly || strings.HasPrefix(key, "yarnlab.") {
			return key
		}
	}
	if priorityPolicy.MatchString(s.Allocations) {
		return "the priority policy"
	}
	return ""
}
