package live

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
)

// Recording is what a ResourceManager did with a case.
type Recording struct {
	Case
	Hadoop string `json:"hadoop"`
	// UntilMs is the last time that can be compared.
	UntilMs int64 `json:"untilMs"`
	// LateMs is the longest that a stand-in was behind its time.
	LateMs int64 `json:"lateMs"`
	// Apps holds each app's changes, in order.
	Apps map[string][]Change `json:"apps"`
}

// Change is an app's figures from a time on.
type Change struct {
	Ms int64 `json:"ms"`
	// State is empty before the app is submitted.
	State      report.State `json:"state"`
	Containers int          `json:"containers"`
	Killed     int          `json:"killed"`
}

// Recordings holds recordings by the name of their case. Its file is JSON Lines.
type Recordings map[string]Recording

// Load reads a file that Save wrote.
func Load(path string) (Recordings, error) {
	recordings := Recordings{}
	text, err := os.ReadFile(path)
	if err != nil {
		return recordings, err
	}
	for line := range bytes.Lines(text) {
		var recording Recording
		if err := json.Unmarshal(line, &recording); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, len(recordings)+1, err)
		}
		recordings[recording.Name] = recording
	}
	return recordings, nil
}

// Save writes the recordings in the order of their names.
func (r Recordings) Save(path string) error {
	var file bytes.Buffer
	lines := json.NewEncoder(&file)
	for _, name := range slices.Sorted(maps.Keys(r)) {
		if err := lines.Encode(r[name]); err != nil {
			return err
		}
	}
	return os.WriteFile(path, file.Bytes(), 0o600)
}

// Of returns the recording of a case, unless there is none or the case has changed since.
func (r Recordings) Of(c Case) (recording Recording, current bool) {
	recording = r[c.Name]
	return recording, bytes.Equal(recording.Scenario, c.Scenario)
}

// Kills counts the containers that the ResourceManager preempted.
func (r Recording) Kills() (kills int) {
	for _, changes := range r.Apps {
		if len(changes) > 0 {
			kills += changes[len(changes)-1].Killed
		}
	}
	return kills
}
