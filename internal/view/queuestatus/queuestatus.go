// Package queuestatus writes a queue of a report as Hadoop's `yarn queue -status` prints it.
package queuestatus

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// Of describes the queue that has this path, or this short name if only one has.
func Of(step *report.Step, name string) (string, error) {
	q, err := find(step, name)
	if err != nil {
		return "", err
	}
	const heading = "Queue Information : \n"
	switch {
	case q.Fair != nil:
		return heading + fairQueue(q), nil
	case q.Capacity != nil:
		return heading + capacityQueue(q, q.Status), nil
	}
	return heading + capacityQueue(q, impliedStatus(step, q)), nil
}

func find(step *report.Step, name string) (*report.Queue, error) {
	byPath := map[string]*report.Queue{}
	var paths, known []string
	for _, q := range step.Queues {
		if q.Partition == "" {
			byPath[q.Path] = q
			paths = append(paths, q.Path)
			known = append(known, q.Path, scenario.ShortName(q.Path))
		}
	}
	// The Fair Scheduler reads a name as a path from the root.
	if q := byPath["root."+name]; q != nil && q.Fair != nil && byPath[name] == nil {
		return q, nil
	}
	switch matches := scenario.MatchQueues(paths, name); len(matches) {
	case 0:
		return nil, fmt.Errorf("there is no queue %s%s", name, phrase.Hint(name, known))
	case 1:
		return byPath[matches[0]], nil
	default:
		return nil, fmt.Errorf("several queues are named %s; give a full path, such as %s", name, matches[0])
	}
}

// impliedStatus works a status out for a matrix or a mock, which give amounts and no settings.
func impliedStatus(step *report.Step, q *report.Queue) report.QueueStatus {
	parent := q
	for _, other := range step.Queues {
		if other.Partition == "" && other.Path+"."+scenario.ShortName(q.Path) == q.Path {
			parent = other
		}
	}
	part := func(a, of resource.Amount) float32 {
		if of.Memory == 0 {
			return 0
		}
		return float32(a.Memory) / float32(of.Memory)
	}
	return report.QueueStatus{
		State: "RUNNING", Capacity: part(q.Guaranteed, parent.Guaranteed), MaxCapacity: part(q.Max, parent.Max),
		UsedCapacity: part(q.Used, q.Guaranteed), Weight: -1, MaxParallelApps: math.MaxInt32, Labels: "*",
	}
}

func capacityQueue(q *report.Queue, s report.QueueStatus) string {
	// Java's pattern #.00 writes no 0 before the point.
	number := func(n float32) string { return strings.TrimPrefix(strconv.FormatFloat(float64(n), 'f', 2, 64), "0") }
	return "Scheduler Name : CapacityScheduler\nQueue Name : " + scenario.ShortName(q.Path) + "\nQueue Path : " + q.Path + "\n" +
		line("State", s.State) +
		line("Capacity", number(s.Capacity*100)+"%") +
		line("Current Capacity", number(s.UsedCapacity*100)+"%") +
		line("Maximum Capacity", number(s.MaxCapacity*100)+"%") +
		line("Weight", number(s.Weight)) +
		line("Maximum Parallel Apps", strconv.Itoa(s.MaxParallelApps)) +
		line("Default Node Label expression", cmp.Or(s.DefaultLabel, "<DEFAULT_PARTITION>")) +
		line("Accessible Node Labels", s.Labels) +
		line("Preemption", phrase.Enabled(!q.PreemptionDisabled)) +
		line("Intra-queue Preemption", phrase.Enabled(!q.IntraQueuePreemptionDisabled))
}

func fairQueue(q *report.Queue) string {
	amount := func(a resource.Amount) string { return fmt.Sprintf("<memory : %d, vCores:%d>", a.Memory, a.VCores) }
	return "Scheduler Name : FairScheduler\nQueue Name : " + q.Path + "\n" +
		line("Weight", strconv.FormatFloat(float64(q.Weight), 'f', 2, 64)) +
		line("State", "RUNNING") +
		line("MinResource", amount(q.Min)) +
		line("MaxResource", amount(q.Max)) +
		line("ReservedResource", amount(q.Reserved)) +
		line("SteadyFairShare", amount(q.SteadyFairShare)) +
		line("Queue Preemption", phrase.Enabled(q.Preemptable))
}

func line(name, value string) string { return "\t" + name + " : " + value + "\n" }
