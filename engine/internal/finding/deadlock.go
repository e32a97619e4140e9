package finding

import (
	"fmt"
	"slices"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
)

// holders are the apps that hold containers in a queue, or in the cluster.
type holders struct {
	names []string
	// working says that one of them could end, and so free its room.
	working bool
	// launchers says that one of them waits for an app that cannot start.
	launchers bool
}

// deadlock finds an app that waits for room which is all held by AMs that wait themselves.
func (r *run) deadlock() *report.Finding {
	waiting, waitingNames := r.apps(idle)
	if !r.settled || len(waiting) == 0 {
		return nil
	}
	held := r.holders(waitingNames)
	for _, app := range waiting {
		scope := app.Queue
		if app.BlockedBy == report.NoRoom || app.BlockedBy == report.ClusterAMShare {
			scope = ""
		}
		h := held[scope]
		if h == nil || h.working || app.BlockedBy == report.Label {
			continue
		}
		if alone := len(h.names) == 1 && h.names[0] == app.Name; alone {
			continue
		}
		text := "every AM waits for room that AMs hold"
		if h.launchers {
			text = fmt.Sprintf("%s %s for apps that cannot start while %s", phrase.List(h.names),
				phrase.Agree(len(h.names), "waits", "wait"), phrase.Agree(len(h.names), "it runs", "they run"))
		}
		if scope != "" {
			text = "in " + scope + ", " + text
		}
		return &report.Finding{Verdict: report.Deadlocked, Queue: scope, Apps: waitingNames,
			Text: "Deadlocked at " + phrase.Time(r.changedMs) + ": " + text + "."}
	}
	return nil
}

// holders groups the apps that hold containers by queue; the empty path stands for the cluster.
func (r *run) holders(waitingNames []string) map[string]*holders {
	waits := make(map[string]bool, len(waitingNames))
	for _, name := range waitingNames {
		waits[name] = true
	}
	launches := map[string]bool{}
	childWaits := func(child int) bool { return waits[r.specs[child].Name] }
	for _, spec := range r.specs {
		launches[spec.Name] = slices.ContainsFunc(spec.WaitsFor, childWaits)
	}
	held := map[string]*holders{}
	for _, app := range r.all {
		if app.Containers == 0 {
			continue
		}
		for _, scope := range []string{"", app.Queue} {
			if held[scope] == nil {
				held[scope] = &holders{}
			}
			h := held[scope]
			h.names = append(h.names, app.Name)
			h.launchers = h.launchers || launches[app.Name]
			h.working = h.working || !launches[app.Name] && !waits[app.Name]
		}
	}
	return held
}
