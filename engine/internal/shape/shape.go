// Package shape turns the way that MapReduce and Spark describe a job into an AM and tasks.
package shape

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/scenario"
)

// The defaults of mapred-default.xml.
const (
	MapReduceAMMemory = 1536
	TaskMemory        = 1024
	SlowStart         = 0.05
)

// MapReduce lists the maps, whose requests name their data's nodes, and then the reduces. Those are asked for once a
// share of the maps has ended, and hold their containers until the rest have.
func MapReduce(maps, reduces []scenario.Request, slowStart float64) []scenario.Request {
	tasks := slices.Concat(maps, reduces)
	for i := range tasks {
		task := &tasks[i]
		if i < len(maps) {
			task.Stage = 1
			task.Local = true
		} else {
			task.Stage = 2
			task.StartsEarly = len(maps) > 0
			task.SlowStart = slowStart
		}
	}
	return tasks
}
