package verdict

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"os"
)

// Recording is a scenario with Hadoop's answer to it. A file of them is gzipped JSON Lines.
type Recording struct {
	Scenario json.RawMessage `json:"scenario"`
	Answer   *Answer         `json:"answer"`
}

// Save writes recordings to a file, without their timings, so that the same answers give the same file.
func Save(path string, recordings []Recording) error {
	var file bytes.Buffer
	zipped, _ := gzip.NewWriterLevel(&file, gzip.BestCompression)
	for _, recording := range recordings {
		recording.Answer.Timed = 0
		if err := json.NewEncoder(zipped).Encode(recording); err != nil {
			return err
		}
	}
	if err := zipped.Close(); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o600)
}

// Load reads a file that Save wrote.
func Load(path string) (recordings []Recording, err error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	for lines := json.NewDecoder(unzipped); lines.More(); {
		var recording Recording
		if err := lines.Decode(&recording); err != nil {
			return nil, err
		}
		recordings = append(recordings, recording)
	}
	return recordings, nil
}
