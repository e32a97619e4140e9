package generate

import (
	"fmt"
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Replay sizes a long run of a busy cluster with 50 queues, at the heartbeat pace.
type Replay struct {
	Nodes, Apps, Seconds int
	// MeanTasks is the mean number of an app's tasks, a multiple of 8.
	MeanTasks int
}

// The replays that the engine's speed is stated for.
var (
	Day  = Replay{Nodes: 1000, Apps: 20_000, Seconds: 24 * 3600, MeanTasks: 80}
	Week = Replay{Nodes: 10_000, Apps: 35_000, Seconds: 7 * 24 * 3600, MeanTasks: 240}
)

// Tenth is a tenth of the replay's length, with apps at the same rate.
func (r Replay) Tenth() Replay {
	r.Apps /= 10
	r.Seconds /= 10
	return r
}

const (
	replayTeams, replayLeaves = 10, 5
	// A quarter of the apps come together, in the first minute of each burstSeconds, as scheduled jobs do.
	burstSeconds = 48 * 60
)

// Capacity is the replay under the Capacity Scheduler, with preemption.
func (r Replay) Capacity() Scenario {
	s := Seeded(1, 0)
	var file properties
	file.set("maximum-applications", 1_000_000)
	file.set("root.queues", numbered("team", replayTeams))
	for team := range replayTeams {
		parent := fmt.Sprint("root.team", team)
		file.set(parent+".capacity", fmt.Sprint(s.Between(1, 4), "w"))
		file.set(parent+".queues", numbered("q", replayLeaves))
		for leaf := range replayLeaves {
			path := fmt.Sprint(parent, ".q", leaf)
			file.set(path+".capacity", fmt.Sprint(s.Between(1, 4), "w"))
			file.set(path+".user-limit-factor", Pick(s, 4, 10, 20))
			file.set(path+".minimum-user-limit-percent", Pick(s, 25, 100))
			file.set(path+".ordering-policy", Pick(s, "fifo", "fair"))
		}
	}
	replay := r.workload()
	replay.Conf = map[string]any{setting.MonitorEnabled.Key: true}
	replay.CapacityScheduler = file.xml()
	return replay
}

// Fair is the replay under the Fair Scheduler, with preemption.
func (r Replay) Fair() Scenario {
	s := Seeded(1, 0)
	var file strings.Builder
	file.WriteString("<allocations>\n" + xmlElement("defaultFairSharePreemptionTimeout", 30))
	for team := range replayTeams {
		fmt.Fprintf(&file, "\n<queue name=\"team%d\">%s", team, xmlElement("weight", s.Between(1, 4)))
		for leaf := range replayLeaves {
			limit := Pick(s, "", "", xmlElement("minResources", "65536 mb, 16 vcores"), xmlElement("maxRunningApps", r.Nodes/100+2))
			fmt.Fprintf(&file, "\n<queue name=\"q%d\">%s%s</queue>", leaf, xmlElement("weight", s.Between(1, 4)), limit)
		}
		file.WriteString("</queue>")
	}
	replay := r.workload()
	replay.Conf = map[string]any{fairPrefix + "preemption": true, fairPrefix + "assignmultiple": true}
	replay.Allocations = file.String() + "\n</allocations>\n"
	return replay
}

// workload is the nodes and the apps. At the day's rate of apps to nodes, it uses over half of the cluster on average
// and all of it after each burst.
func (r Replay) workload() Scenario {
	s := Seeded(2, 0)
	replay := Scenario{
		Pace:  string(report.HeartbeatPace),
		Nodes: []Node{{Count: r.Nodes, Memory: 65536, VCores: 32}},
		Until: Seconds(r.Seconds),
	}
	for i := range r.Apps {
		second := i * r.Seconds / r.Apps
		if i%4 == 0 {
			second = second/burstSeconds*burstSeconds + s.Between(0, 59)
		}
		queue := s.Between(0, replayTeams*replayLeaves-1)
		replay.Apps = append(replay.Apps, App{
			Name: fmt.Sprint("app", i), Queue: fmt.Sprintf("root.team%d.q%d", queue/replayLeaves, queue%replayLeaves),
			User: fmt.Sprint("user", 2*queue+s.Between(0, 3)), Submit: Seconds(second), AM: &Request{Memory: 2048, VCores: 1},
			Tasks: []Request{{
				Count:  s.Between(r.MeanTasks/8, 15*r.MeanTasks/8),
				Memory: Pick(s, 2048, 4096, 8192), VCores: 1, Duration: Seconds(s.Between(60, 740)),
			}},
		})
	}
	return replay
}
