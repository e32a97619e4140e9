package link

import (
	"fmt"
	"strconv"

	"github.com/yarnlab/yarnlab/engine/phrase"
)

// MostStepsPastEnd bounds how far past a scenario's end a picture follows a link's step.
const MostStepsPastEnd = 600

// Open returns the view that an address shows: its own scenario or an example, at the place that it names. A step
// that is given as a time is left to StepOf. example returns the view that an example opens with.
func Open(address string, example func(name string) (View, error)) (View, error) {
	params := Params(address)
	if params.Get("example") == "" {
		v, err := Decode(address)
		return v.At(address), err
	}
	v, err := example(params.Get("example"))
	if err != nil {
		return View{}, err
	}
	if params.Has("before") {
		before, err := example(params.Get("before"))
		if err != nil {
			return View{}, err
		}
		v.Baseline = before.Text
		v.Vars = map[string]string{"tab": "compare"}
	}
	return v.At(address), nil
}

// StepOf reads an index, or a time such as "45s", and returns the index of the step that it falls in.
func StepOf(step string, intervalMs int64) (int, error) {
	if index, err := strconv.Atoi(step); err == nil {
		return max(index, 0), nil
	}
	ms, err := phrase.ParseMillis(step)
	if err != nil {
		return 0, fmt.Errorf("step takes an index or a time: %w", err)
	}
	return int(ms / intervalMs), nil
}
