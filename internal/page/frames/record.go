package frames

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/headless"
	"github.com/yarnlab/yarnlab/internal/page/panel"
	"github.com/yarnlab/yarnlab/internal/page/shell"
)

// recorder visits every position that the recorded events lead to.
type recorder struct {
	driver *headless.Driver
	start  page.Start
	// text is the scenario as it was given, and opening the position that start leads to.
	text    string
	opening page.Position

	out    *Recording
	pool   *pool
	events []page.Event
	// mostSteps bounds how many of the scenario's own steps are recorded.
	mostSteps int
	lengths   map[run]int
	steps     map[run][]int
	// The indexes of what is recorded, by its JSON.
	scenes, results map[string]int
	frames          map[frameKey]int
	charts          map[chartsKey]int
	// outcomes has where time goes from the end of a run, which takes the whole of a longer one to find.
	outcomes map[moveKey]page.Position
	// pending lists the frames that are yet to be drawn.
	pending []int
}

type frameKey struct{ scene, step int }

type moveKey struct {
	text, action string
	step         int
	playing      bool
}

// chartsKey holds what the charts are drawn from, of all that a recorded event can change.
type chartsKey struct {
	text, baseline, selection string
	step                      int
	settle, lightsPhase       bool
}

func newRecorder(site fs.FS, start page.Start) (*recorder, error) {
	if start.Embed {
		start.PageURL = pageURL
	}
	d := headless.New(site, start.Options)
	d.State.Start(start)
	d.Settle()
	if notice := d.State.Notice; notice != nil && notice.Error {
		return nil, errors.New(notice.Text)
	}
	if result := d.State.Result; !result.OK {
		return nil, errors.New(result.Problems[0].Message)
	}
	if start.Embed && d.Flags["source"] != "" {
		return nil, errors.New("an open editor needs the engine, so it cannot be recorded")
	}
	r := &recorder{driver: d, start: start, text: d.State.Text, opening: d.State.Position(), lengths: map[run]int{}, outcomes: map[moveKey]page.Position{}}
	if start.Compare != "" {
		r.text = d.State.Baseline
	}
	return r, nil
}

// record draws at most so many of the run's own steps, and a few that the story needs.
func (r *recorder) record(steps int) *Recording {
	r.pool = newPool()
	r.mostSteps = steps
	r.steps = map[run][]int{}
	r.scenes = map[string]int{}
	r.results = map[string]int{}
	r.frames = map[frameKey]int{}
	r.charts = map[chartsKey]int{}
	r.events = r.eventsToRecord()
	r.out = &Recording{
		Format: Format, Text: r.text, Attributes: r.attributes(), Regions: slices.Sorted(maps.Keys(r.driver.Regions)),
		Keys: keys(), TickMs: r.driver.State.Tick().Milliseconds(), Times: map[string]int{},
	}
	for _, e := range r.events {
		r.out.Events = append(r.out.Events, e.Action+" "+e.Arg+" "+e.Value)
	}
	if r.start.Embed {
		r.out.Shell = r.pool.add(shell.HTML(shell.Embed()))
	}
	if len(r.start.Panes) == 0 {
		r.out.Panes = panel.UsualRegions()
	}
	r.frameAt(r.opening)
	for last := r.out.Frames[0]; len(r.pending) > 0; {
		index := r.takePendingNear(last)
		r.draw(index)
		last = r.out.Frames[index]
	}
	r.out.Pieces = r.pool.pieces
	r.out.Markup = r.pool.markup
	return r.out
}

func (r *recorder) attributes() map[string]string {
	all := map[string]string{
		"panes": strings.Join(r.start.Panes, " "), "compare": r.start.Compare, "step": strconv.Itoa(r.opening.Step), "select": r.start.Selection,
	}
	maps.DeleteFunc(all, func(_, value string) bool { return value == "" })
	return all
}

// takePendingNear stays with one run, and in it near one moment, for as long as it can. Any other is played anew.
func (r *recorder) takePendingNear(last *Frame) int {
	distance := func(index int) int {
		f := r.out.Frames[index]
		steps := max(f.Step-last.Step, last.Step-f.Step)
		here, there := &r.out.Scenes[last.Scene], &r.out.Scenes[f.Scene]
		if here.Text != there.Text || here.Baseline != there.Baseline || here.Settle != there.Settle {
			return math.MaxInt
		}
		return steps
	}
	nearest := slices.MinFunc(r.pending, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
	r.pending = slices.DeleteFunc(r.pending, func(index int) bool { return index == nearest })
	return nearest
}

// frameAt returns the index of a position's frame. A paused frame is followed by the same one during play.
func (r *recorder) frameAt(p page.Position) int {
	scene := p
	scene.Step = 0
	scene.Playing = false
	key := frameKey{intern(r.scenes, &r.out.Scenes, scene), p.Step}
	index, known := r.frames[key]
	if !known {
		index = len(r.out.Frames)
		r.frames[key] = index
		r.pending = append(r.pending, index)
		r.out.Frames = append(r.out.Frames, &Frame{Scene: key.scene, Step: p.Step}, &Frame{Scene: key.scene, Step: p.Step, Playing: true})
	}
	if p.Playing {
		return index + 1
	}
	return index
}

// intern returns the index of a value in a list, to which it is added if it is new.
func intern[T any](indexes map[string]int, list *[]T, value T) int {
	key, _ := json.Marshal(value) // Strings and numbers always marshal.
	index, known := indexes[string(key)]
	if !known {
		index = len(*list)
		indexes[string(key)] = index
		*list = append(*list, value)
	}
	return index
}

// draw fills in a paused frame, and the one after it.
func (r *recorder) draw(index int) {
	paused, playing := r.out.Frames[index], r.out.Frames[index+1]
	steps := r.stepsOf(r.positionOf(paused))
	charts := r.drawWithCharts(r.positionOf(paused))
	r.capture(paused, charts, steps)
	markup := r.driver.Regions["finding"] + r.driver.Regions["tabs"]
	result := r.driver.State.Result
	for _, name := range namesOf(paused.Step, r.driver.IntervalMs()) {
		r.out.Times[name] = paused.Step
	}
	r.show(r.positionOf(playing), func(region string) bool { return region == "stepper" })
	r.capture(playing, charts, steps)
	for _, f := range []*Frame{paused, playing} {
		for _, e := range r.events {
			f.Moves = append(f.Moves, r.move(r.positionOf(f), result, markup, e))
		}
	}
}

// drawWithCharts draws a position, and returns the index of its charts. Those take most of the time, so positions
// that differ only in their open tab share them.
func (r *recorder) drawWithCharts(p page.Position) int {
	key := chartsKey{p.Text, p.Baseline, p.Selection, p.Step, p.Settle, p.Vars["tab"] == "phases"}
	index, known := r.charts[key]
	r.show(p, func(region string) bool { return region != "charts" || !known })
	if !known {
		index = r.pool.add(r.driver.Regions["charts"])
		r.charts[key] = index
	}
	return index
}

func (r *recorder) positionOf(f *Frame) page.Position {
	p := r.out.Scenes[f.Scene]
	p.Step = f.Step
	p.Playing = f.Playing
	return p
}

// show draws the chosen regions of a position, or with nil all of them.
func (r *recorder) show(p page.Position, regions func(name string) bool) {
	r.driver.DrawOnly(regions)
	r.driver.State.Resume(p, r.driver.Result)
	r.driver.Settle()
}

func noRegion(string) bool { return false }

func (r *recorder) capture(f *Frame, charts int, steps []int) {
	f.Result = intern(r.results, &r.out.Results, r.driver.State.Result)
	for _, name := range r.out.Regions {
		if name == "charts" {
			f.Markup = append(f.Markup, charts)
			continue
		}
		markup := r.driver.Regions[name]
		if name == "stepper" && markup != "" {
			markup += shell.HTML(sampleNote(steps, r.driver.State.Result.Steps))
		}
		f.Markup = append(f.Markup, r.pool.add(markup))
	}
}

// move returns the frame that an event leads to.
func (r *recorder) move(from page.Position, result page.Result, markup string, e page.Event) int {
	if !isOffered(e, from, markup) {
		return NeedsEngine
	}
	to, held := r.hold(r.outcome(from, result, e), e)
	if !held {
		return NeedsEngine
	}
	return r.frameAt(to)
}

// outcome returns the position that the page goes to. It calls on the worker only where the page would have to.
func (r *recorder) outcome(from page.Position, result page.Result, e page.Event) page.Position {
	state := r.driver.State
	state.Resume(from, result)
	state.Update(e)
	to := state.Position()
	switch {
	case state.Opening():
		return r.outcomeOfRun(from, e)
	case to.Settle && !from.Settle && !r.endsUnrecorded(from):
		key := moveKey{from.Text, e.Action, from.Step, from.Playing}
		if _, known := r.outcomes[key]; !known {
			r.outcomes[key] = r.outcomeOfRun(from, e)
		}
		to.Step = r.outcomes[key].Step
		to.Playing = r.outcomes[key].Playing
	}
	return to
}

func (r *recorder) outcomeOfRun(from page.Position, e page.Event) page.Position {
	r.show(from, noRegion)
	r.driver.Send(e)
	return r.driver.State.Position()
}

// namesOf lists a step's index, and the usual spellings of its time.
func namesOf(step int, intervalMs int64) []string {
	ms := int64(step) * intervalMs
	names := []string{strconv.Itoa(step), phrase.ShortTime(ms)}
	for unit, size := range map[string]int64{"m": 60_000, "h": 3_600_000} {
		if ms%size == 0 {
			names = append(names, strconv.FormatInt(ms/size, 10)+unit)
		}
	}
	return names
}
