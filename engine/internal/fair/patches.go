package fair

import (
	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// patches are the changes of Hadoop's that the reference release has, and that an older one or the scenario may lack.
type patches struct {
	activeShares, longShares, longMaximums    patch
	eachResource, freshOrder, ownUsage        patch
	victimByPolicy, localVictims              patch
	noDefaultQueue, queueRemoval, zeroMaximum patch
	quietFailure, oversizeDiagnostic          patch
	rulesWithParents, everyGroup              patch
}

// patch is the state of one switch.
type patch struct {
	on bool
	// source is for decisions to cite. It is nil for a switch that is on by default, which explains nothing.
	source *report.Setting
}

func readPatches(c *conf.Conf) patches {
	read := func(p *setting.Patch) patch {
		v := c.Patch(p)
		if v.Bool() && !v.IsSet() {
			return patch{on: true}
		}
		return patch{on: v.Bool(), source: v.Setting}
	}
	return patches{
		activeShares:       read(setting.FairActiveShares),
		longShares:         read(setting.FairLongShares),
		longMaximums:       read(setting.FairLongMaximums),
		eachResource:       read(setting.FairEachResource),
		freshOrder:         read(setting.FairFreshOrder),
		ownUsage:           read(setting.FairOwnUsage),
		victimByPolicy:     read(setting.FairVictimByPolicy),
		localVictims:       read(setting.FairLocalVictims),
		noDefaultQueue:     read(setting.FairNoDefaultQueue),
		queueRemoval:       read(setting.FairQueueRemoval),
		zeroMaximum:        read(setting.FairZeroMaximum),
		quietFailure:       read(setting.FairQuietFailure),
		oversizeDiagnostic: read(setting.OversizeDiagnostic),
		rulesWithParents:   read(setting.FairPlacementRules),
		everyGroup:         read(setting.FairEveryGroup),
	}
}
