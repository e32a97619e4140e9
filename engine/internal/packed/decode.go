package packed

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"unicode"

	"github.com/yarnlab/yarnlab/engine/internal/further"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// ErrDamaged is the error for any word that Encode did not write.
var ErrDamaged = errors.New(Key + " is damaged; it cannot be edited, so delete it and open the trace again")

// Decode unpacks apps, and places them all at one position.
func Decode(word string, at report.Position) ([]scenario.App, error) {
	stream, err := base64.RawStdEncoding.DecodeString(strings.TrimSpace(word))
	if err != nil {
		return nil, ErrDamaged
	}
	inflated, err := zlib.NewReader(bytes.NewReader(stream))
	if err != nil {
		return nil, ErrDamaged
	}
	data, err := io.ReadAll(io.LimitReader(inflated, mostInflation*int64(len(stream))+1))
	if err != nil {
		return nil, ErrDamaged
	}

	d := &decoder{data: data, at: at, entriesLeft: limit.TraceEntries, tasksLeft: limit.Tasks}
	d.hasFurther = d.number(plainVersion, furtherVersion) == furtherVersion
	const smallestApp = 10 // bytes
	apps := make([]scenario.App, d.number(0, min(limit.TraceApps, int64(len(data)/smallestApp))))
	names := make(map[string]bool, len(apps))
	for i := 0; i < len(apps) && !d.isDamaged; i++ {
		apps[i] = d.app()
		names[apps[i].Name] = true
	}
	if d.isDamaged || len(d.data) > 0 || len(names) < len(apps) || names[""] {
		return nil, ErrDamaged
	}
	return apps, nil
}

type decoder struct {
	data                   []byte
	at                     report.Position
	words                  []string
	lastSubmitMs           int64
	entriesLeft, tasksLeft int64
	hasFurther, isDamaged  bool
}

// number reads one that must lie within bounds. After any damage it gives 0.
func (d *decoder) number(least, most int64) int64 {
	n, size := binary.Varint(d.data)
	if d.isDamaged || size <= 0 || n < least || n > most {
		d.isDamaged = true
		return 0
	}
	d.data = d.data[size:]
	return n
}

func (d *decoder) flag() bool { return d.number(0, 1) == 1 }

func (d *decoder) millis() int64 { return d.number(0, limit.Millis) }

func (d *decoder) millisOrNever() int64 { return d.number(scenario.Never, limit.Millis) }

func (d *decoder) amount() int64 { return d.number(0, limit.Amount) }

func (d *decoder) text() string {
	length := int(d.number(0, limit.Name))
	text := string(d.data[:min(length, len(d.data))])
	d.data = d.data[len(text):]
	if len(text) < length || strings.ContainsFunc(text, unicode.IsControl) {
		d.isDamaged = true
	}
	return text
}

func (d *decoder) word() string {
	index := int(d.number(0, int64(len(d.words))))
	if index == len(d.words) {
		d.words = append(d.words, d.text())
	}
	return d.words[index]
}

func (d *decoder) app() scenario.App {
	app := scenario.App{FinishMs: scenario.Never, At: d.at, QueueAt: d.at}
	app.Name = d.text()
	app.Queue = d.word()
	app.User = d.word()
	d.isDamaged = d.isDamaged || app.User == ""
	d.lastSubmitMs += d.number(-d.lastSubmitMs, limit.Millis-d.lastSubmitMs)
	app.SubmitMs = d.lastSubmitMs
	app.LingerMs = d.millis()
	app.HasPriority = d.flag()
	if app.HasPriority {
		app.Priority = int(d.number(-limit.Amount, limit.Amount))
	}
	if d.flag() {
		app.Recorded = &scenario.Recorded{WaitMs: d.millisOrNever(), RunMs: d.millisOrNever(), Killed: int(d.amount())}
	}
	if d.flag() {
		app.AM = new(d.container())
		app.AM.StartupMs = d.millis()
	}
	const smallestTask = 9 // bytes
	entries := d.number(0, min(d.entriesLeft, int64(len(d.data)/smallestTask)))
	d.entriesLeft -= entries
	if entries > 0 {
		app.Tasks = make([]scenario.Request, entries)
	}
	stage := 0
	for i := range app.Tasks {
		app.Tasks[i] = d.task(stage)
		stage = app.Tasks[i].Stage
	}
	return app
}

func (d *decoder) container() scenario.Request {
	request := scenario.Request{Count: 1, Size: resource.Of(d.amount(), d.amount()), Label: d.word(), DurationMs: scenario.Never, At: d.at}
	for read := 0; d.hasFurther; read++ {
		n := d.amount()
		if n == 0 {
			break
		}
		name := d.word()
		d.isDamaged = d.isDamaged || read == limit.ResourceTypes || further.FaultOfName(name) != ""
		request.Size = request.Size.With(resource.Kind(name), n)
	}
	return request
}

func (d *decoder) task(leastStage int) scenario.Request {
	task := d.container()
	task.Count = int(d.number(0, d.tasksLeft))
	d.tasksLeft -= int64(task.Count)
	task.DurationMs = d.millisOrNever()
	task.Stage = int(d.number(int64(leastStage), limit.Amount))
	task.DelayMs = d.millis()
	task.Local = d.flag()
	task.StartsEarly = d.flag()
	if task.StartsEarly {
		task.SlowStart = float64(d.number(0, wholeShare)) / wholeShare
	}
	return task
}
