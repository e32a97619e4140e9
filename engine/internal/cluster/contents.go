package cluster

import "github.com/yarnlab/yarnlab/engine/report"

// contents lists what lies on the node: its containers, oldest first, and then its reservation.
func (n *Node) contents() *report.Contents {
	runs := make([]*report.Run, len(n.Runs), len(n.Runs)+1)
	for i, run := range n.Runs {
		runs[i] = run.report()
	}
	if app := n.ReservedFor; app != nil {
		runs = append(runs, app.describe(n.ReservedGroup, report.Containers{Count: 1}))
		runs[len(runs)-1].Reserved = true
	}
	return &report.Contents{Runs: runs}
}

// report returns the run's last entry, unless it has since grown or been split.
func (r *Run) report() *report.Run {
	ids := report.Containers{First: r.FirstID, Count: r.Count}
	if r.reported == nil || r.reported.Containers != ids {
		r.reported = r.App.describe(r.Group, ids)
	}
	return r.reported
}

func (a *App) describe(group *Group, ids report.Containers) *report.Run {
	return &report.Run{App: a.Name, Queue: a.Queue, Containers: ids, Size: group.Size, AM: group.IsAM()}
}

// nextRequest is the first of the app's requests that wants a container.
func (a *App) nextRequest() report.Request {
	if a.Waiting == 0 {
		return report.Request{}
	}
	for _, g := range a.Requests() {
		if g.Wanted() > 0 {
			return report.Request{Count: g.Wanted(), Size: g.Size, Label: g.Spec.Label, AM: g.IsAM()}
		}
	}
	return report.Request{}
}
