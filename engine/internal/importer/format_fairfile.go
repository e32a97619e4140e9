package importer

import "github.com/yarnlab/yarnlab/engine/scenario"

func isFairFile(in *input) bool {
	found := in.parsed()
	return found.syntax == xmlSyntax && found.tree != nil
}

func writeFairFile(j *job, in *input) {
	cluster := j.beginConfiguration(in, scenario.Allocations, nil)
	j.copyXML(scenario.Allocations, in)
	j.workload(in, cluster, fairOutline(in.parsed().tree))
}
