// Package frames records what a playground shows of a scenario, so that a browser can play it without the engine.
//
// A Recording is a table of frames and of the moves between them. Both come from the page's own state and panels,
// driven through package headless, so the script that plays it, web/frames, knows no rule of either.
package frames

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"github.com/yarnlab/yarnlab/internal/page"
)

// Format changes whenever a script could no longer play the recordings of the format before.
const Format = 1

// MostBytes bounds a recording's file, so that with its script and page it stays under 200 kB.
const MostBytes = 150_000

// pageURL stands for the address of the full playground, which only the script knows.
const pageURL = "yarnlab:page"

// Recording is the file that web/frames/recording.js reads. Numbers in it are indexes of its lists.
type Recording struct {
	Format int `json:"frames"`
	// Text is the scenario, and Attributes are those of the element that it was recorded for.
	Text       string            `json:"text"`
	Attributes map[string]string `json:"attributes"`

	// Markup lists each region's contents as runs of Pieces: a first piece, a count, a first piece, a count.
	Pieces []string `json:"pieces"`
	Markup [][]int  `json:"markup"`
	// Shell is the markup around an embed's regions.
	Shell int `json:"shell"`
	// Regions names the parts of a frame. Panes has the pane of each that may be left out of the usual embed.
	Regions []string          `json:"regions"`
	Panes   map[string]string `json:"panes"`

	// Events names the moves of a frame, each as its action, argument and value with a space after the first two.
	Events []string `json:"events"`
	Keys   []Keys   `json:"keys"`
	TickMs int64    `json:"tickMs"`
	// Times gives the step for each way in which the attribute step may name it.
	Times map[string]int `json:"times"`

	// Scenes are positions without a step: the frames of one differ only in time.
	Scenes  []page.Position `json:"scenes"`
	Results []page.Result   `json:"results"`
	// Frames opens with the one to show first.
	Frames []*Frame `json:"list"`
}

// Frame is one position as it is drawn.
type Frame struct {
	Scene   int  `json:"scene"`
	Step    int  `json:"step"`
	Playing bool `json:"playing,omitempty"`
	Result  int  `json:"result"`
	// Markup has an entry for each of the recording's Regions.
	Markup []int `json:"markup"`
	// Moves has, for each of the recording's Events, the frame that it leads to, or NeedsEngine.
	Moves []int `json:"moves"`
}

// NeedsEngine is the move that leads to no recorded frame.
const NeedsEngine = -1

// Keys holds the actions of the keys that are pressed inside an element which matches a selector.
type Keys struct {
	Within  string            `json:"within"`
	Actions map[string]string `json:"actions"`
}

// ErrTooLarge says that even a few frames of a scenario pass MostBytes.
var ErrTooLarge = fmt.Errorf("even a few of this scenario's frames pass the limit of %d kB; embed it with src", MostBytes/1000)

// Record returns a Recording as gzipped JSON. start opens an embed or, without Embed, an example on the full page; site
// holds scenarios/. A run that is long or large is recorded at fewer steps, and says so.
func Record(site fs.FS, start page.Start) ([]byte, error) {
	r, err := newRecorder(site, start)
	if err != nil {
		return nil, err
	}
	steps := r.driver.State.Result.Steps
	if steps > mostSteps {
		steps, err = r.stepsThatFit()
		if err != nil {
			return nil, err
		}
	}
	for {
		data, err := encode(r.record(steps))
		if err != nil {
			return nil, err
		}
		if len(data) <= MostBytes {
			return data, nil
		}
		if steps <= fewestSteps {
			return nil, ErrTooLarge
		}
		steps = max(min(steps*MostBytes/len(data), steps*3/4), fewestSteps)
	}
}

// stepsThatFit guesses from a few frames how many of a long run to draw, since each of them is slow to reach.
func (r *recorder) stepsThatFit() (int, error) {
	few, err := encode(r.record(fewestSteps))
	if err != nil {
		return 0, err
	}
	if len(few) > MostBytes {
		return 0, ErrTooLarge
	}
	// Later frames share much with the first few, and cost about a third as much.
	more := 3 * fewestSteps * (MostBytes - len(few)) / len(few)
	return min(fewestSteps+more, sampledSteps), nil
}

// encode packs the file itself, since a host may serve it as it is.
func encode(r *Recording) ([]byte, error) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(r)
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
}

// Read is the reverse of Record.
func Read(data []byte) (*Recording, error) {
	var r Recording
	unpacked, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		err = json.NewDecoder(unpacked).Decode(&r)
	}
	if err != nil {
		return nil, fmt.Errorf("yarnlab frames did not write this file: %w", err)
	}
	return &r, nil
}
