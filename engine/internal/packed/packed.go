// Package packed writes the apps of a large trace as one word, which a scenario holds under its key packedApps.
// That keeps the text the only state, at a fraction of the size and the time that YAML would take.
//
// The word is Base64 of a zlib stream of numbers. It holds only what a trace can say of an app.
package packed

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"strings"

	"github.com/yarnlab/yarnlab/engine/scenario"
)

// Key is the scenario's key.
const Key = "packedApps"

const (
	// A word has the first version, unless it holds further resources.
	plainVersion, furtherVersion = 1, 2
	// mostInflation bounds how much larger the numbers are than their stream, so that a small text costs little to read.
	mostInflation = 10
	// wholeShare is how a slow start of 1 is written.
	wholeShare = 1_000_000
)

// Line is the key with its value, as a line of YAML.
func Line(apps []scenario.App) string { return Key + ": " + Encode(apps) + "\n" }

// Length is that of the value on such a line in a text, or 0.
func Length(text string) int {
	_, rest, _ := strings.Cut(text, "\n"+Key+": ")
	word, _, _ := strings.Cut(rest, "\n")
	return len(word)
}

// Encode packs apps.
func Encode(apps []scenario.App) string {
	e := &encoder{words: map[string]int64{}}
	for range (&scenario.Scenario{Apps: apps}).FurtherResources() {
		e.hasFurther = true
	}
	if e.hasFurther {
		e.number(furtherVersion)
	} else {
		e.number(plainVersion)
	}
	e.number(int64(len(apps)))
	for i := range apps {
		e.app(&apps[i])
	}
	stream := deflate(e.data, zlib.BestSpeed)
	if len(e.data) > mostInflation*len(stream) {
		stream = deflate(e.data, zlib.HuffmanOnly) // This takes at least a bit for each byte.
	}
	return base64.RawStdEncoding.EncodeToString(stream)
}

func deflate(data []byte, level int) []byte {
	var stream bytes.Buffer
	// The levels are valid, and a buffer takes every write.
	w, _ := zlib.NewWriterLevel(&stream, level)
	_, _ = w.Write(data)
	_ = w.Close()
	return stream.Bytes()
}

type encoder struct {
	data []byte
	// words numbers the queues, users, labels and resources in the order in which they were first written.
	words        map[string]int64
	lastSubmitMs int64
	hasFurther   bool
}

func (e *encoder) number(n int64) { e.data = binary.AppendVarint(e.data, n) }

func (e *encoder) flag(is bool) bool {
	if is {
		e.number(1)
	} else {
		e.number(0)
	}
	return is
}

func (e *encoder) text(text string) {
	e.number(int64(len(text)))
	e.data = append(e.data, text...)
}

// word spells a text out only the first time.
func (e *encoder) word(text string) {
	if index, isKnown := e.words[text]; isKnown {
		e.number(index)
		return
	}
	index := int64(len(e.words))
	e.words[text] = index
	e.number(index)
	e.text(text)
}

func (e *encoder) app(app *scenario.App) {
	e.text(app.Name)
	e.word(app.Queue)
	e.word(app.User)
	e.number(app.SubmitMs - e.lastSubmitMs)
	e.lastSubmitMs = app.SubmitMs
	e.number(app.LingerMs)
	if e.flag(app.HasPriority) {
		e.number(int64(app.Priority))
	}
	if e.flag(app.Recorded != nil) {
		e.number(app.Recorded.WaitMs)
		e.number(app.Recorded.RunMs)
		e.number(int64(app.Recorded.Killed))
	}
	if e.flag(app.AM != nil) {
		e.container(app.AM)
		e.number(app.AM.StartupMs)
	}
	e.number(int64(len(app.Tasks)))
	for i := range app.Tasks {
		e.task(&app.Tasks[i])
	}
}

func (e *encoder) container(request *scenario.Request) {
	e.number(request.Size.Memory)
	e.number(request.Size.VCores)
	e.word(request.Label)
	if !e.hasFurther {
		return
	}
	for kind, n := range request.Size.Resources.All() {
		e.number(n)
		e.word(string(kind))
	}
	e.number(0) // No count is 0, so that ends the list.
}

func (e *encoder) task(task *scenario.Request) {
	e.container(task)
	e.number(int64(task.Count))
	e.number(task.DurationMs)
	e.number(int64(task.Stage))
	e.number(task.DelayMs)
	e.flag(task.Local)
	if e.flag(task.StartsEarly) {
		e.number(int64(float64(task.SlowStart*wholeShare) + 0.5))
	}
}
