package generate

import (
	"fmt"
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// CapacityRace is three minutes on 1,000 nodes with 200 queues and 600 apps, at full size. The apps arrive throughout
// and ask for more than the cluster has, so that AM and user limits, reservations and preemption are all at work.
func CapacityRace(size Size) Scenario {
	s := Seeded(1, 0)
	seconds, apps := size.ofTimeline()
	teams := max(size.Cluster/5, 1)
	const leaves = 9

	var file properties
	file.set("maximum-applications", 1_000_000)
	file.set("root.queues", numbered("team", teams))
	for team := range teams {
		parent := fmt.Sprint("root.team", team)
		file.set(parent+".capacity", fmt.Sprint(s.Between(1, 4), "w"))
		file.set(parent+".queues", numbered("q", leaves))
		for leaf := range leaves {
			path := fmt.Sprint(parent, ".q", leaf)
			file.set(path+".capacity", fmt.Sprint(s.Between(1, 4), "w"))
			file.set(path+".user-limit-factor", Pick(s, 1, 4, 10))
			limit := Pick(s, [2]string{"minimum-user-limit-percent", "25"}, [2]string{"ordering-policy", "fair"},
				[2]string{"max-parallel-apps", "2"}, [2]string{"maximum-capacity", fmt.Sprint(min(100, 40/float64(teams)))})
			file.set(path+"."+limit[0], limit[1])
		}
	}
	race := Scenario{
		Pace:              string(report.HeartbeatPace),
		Conf:              map[string]any{setting.MonitorEnabled.Key: true},
		CapacityScheduler: file.xml(),
		Nodes:             []Node{{Count: 10 * size.Cluster, Memory: 65536, VCores: 32}},
		Until:             Seconds(seconds),
	}
	for i := range apps {
		race.Apps = append(race.Apps, App{
			Name: fmt.Sprint("app", i), Queue: fmt.Sprintf("root.team%d.q%d", s.Between(0, teams-1), s.Between(0, leaves-1)),
			User: fmt.Sprint("user", i%50), Submit: Seconds(i * seconds / apps), AM: &Request{Memory: 2048, VCores: 1},
			Tasks: []Request{{
				Count: s.Between(10, 140), Memory: Pick(s, 2048, 4096, 8192), VCores: 1, Duration: Seconds(s.Between(30, 120) * size.Depth / 100),
			}},
		})
	}
	return race
}

func numbered(prefix string, count int) string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprint(prefix, i)
	}
	return strings.Join(names, ",")
}
