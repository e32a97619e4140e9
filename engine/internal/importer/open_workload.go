package importer

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/held"
	"github.com/yarnlab/yarnlab/engine/internal/packed"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// A scenario keeps no copy of a workload's file. Its own nodes and apps stand for that when further files are opened.

func isWorkloadFile(f held.File) bool {
	return f.Kind == string(workloadKind) || f.Kind == string(nodesKind)
}

func (o *opening) brings(kind Kind) bool {
	return slices.ContainsFunc(o.newer, func(in *input) bool { return in.kind == kind })
}

func (o *opening) bringsApps() bool {
	return o.brings(workloadKind) || slices.ContainsFunc(o.newer, func(in *input) bool { return in.workload == nil && isAppsReply(in) })
}

// heldWorkload is the workload that was opened before, as a file. There is none if newer apps take its place.
func (o *opening) heldWorkload() []File {
	i := slices.IndexFunc(o.record.Files, isWorkloadFile)
	w := &Workload{document: o.document}
	if i < 0 || o.bringsApps() || !w.hasApps() && (!w.hasNodes() || o.brings(nodesKind)) {
		return nil
	}
	return []File{{Name: cmp.Or(o.record.Files[i].Name, o.record.Files[i].Kind), Workload: w}}
}

// takesOfWorkload decides for the keys that a workload gives whether the fresh import's count. isDecided is false
// where no workload has a say.
func (o *opening) takesOfWorkload(key string, fresh *scenario.Document) (takes, isDecided bool) {
	holdsApps := slices.ContainsFunc(o.record.Files, func(f held.File) bool { return f.Kind == string(workloadKind) })
	switch key {
	case "apps", packed.Key, "until":
		return o.bringsApps(), holdsApps || o.brings(workloadKind)
	case "nodes":
		// Nodes that a trace only implies are better than made-up ones, but not than the user's.
		return true, o.brings(workloadKind) && !fresh.IsStarter(key) && o.document.IsStarter(key)
	}
	return false, false
}
