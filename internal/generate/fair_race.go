package generate

import (
	"fmt"
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
)

// FairRace is three minutes on 1,000 nodes with 200 queues and 600 apps, at full size. The apps arrive throughout and
// ask for more than the cluster has, so that AM limits, reservations and preemption are all at work.
func FairRace(size Size) Scenario {
	s := Seeded(1, 0)
	seconds, apps := size.ofTimeline()
	teams := max(size.Cluster/5, 1)
	const leaves = 9

	var file strings.Builder
	file.WriteString("<allocations>\n" + xmlElement("defaultFairSharePreemptionTimeout", 10) + xmlElement("defaultMinSharePreemptionTimeout", 5))
	for team := range teams {
		fmt.Fprintf(&file, "\n<queue name=\"team%d\">%s", team, xmlElement("weight", s.Between(1, 4)))
		for leaf := range leaves {
			limit := Pick(s, "", xmlElement("minResources", "65536 mb, 16 vcores"), xmlElement("maxResources", "1048576 mb, 400 vcores"),
				xmlElement("maxRunningApps", 2), xmlElement("schedulingPolicy", "fifo"))
			fmt.Fprintf(&file, "\n<queue name=\"q%d\">%s%s</queue>", leaf, xmlElement("weight", s.Between(1, 4)), limit)
		}
		file.WriteString("</queue>")
	}
	race := Scenario{
		Pace:        string(report.HeartbeatPace),
		Conf:        map[string]any{fairPrefix + "preemption": true, fairPrefix + "assignmultiple": true},
		Allocations: file.String() + "\n</allocations>\n",
		Nodes:       []Node{{Count: 10 * size.Cluster, Memory: 65536, VCores: 32}},
		Until:       Seconds(seconds),
	}
	for i := range apps {
		app := App{
			Name: fmt.Sprint("app", i), Queue: fmt.Sprintf("root.team%d.q%d", s.Between(0, teams-1), s.Between(0, leaves-1)),
			User: fmt.Sprint("user", i%50), Submit: Seconds(i * seconds / apps), AM: &Request{Memory: 2048, VCores: 1},
		}
		app.Tasks = []Request{{
			Count: s.Between(10, 100), Memory: Pick(s, 2048, 4096, 8192), VCores: 1, Duration: Seconds(s.Between(30, 120) * size.Depth / 100),
		}}
		race.Apps = append(race.Apps, app)
	}
	return race
}
