package reason

// The Fair Scheduler's preemption before YARN-4752.
const (
	FairLeafNotStarved         = "fair-leaf-not-starved"
	FairLeafNoTimeout          = "fair-leaf-no-timeout"
	FairLeafClockRuns          = "fair-leaf-clock-runs"
	FairLeafStarved            = "fair-leaf-starved"
	FairLeafDeficit            = "fair-leaf-deficit"
	FairNextRound              = "fair-next-round"
	FairOlderVictim            = "fair-older-victim"
	FairOlderVictimLowest      = "fair-older-victim-lowest"
	FairOlderVictimLowestOfAll = "fair-older-victim-lowest-of-all"
	FairOlderVictimByRequest   = "fair-older-victim-by-request"
	FairLastLeafWithinShare    = "fair-last-leaf-within-share"
	FairLastAppEmpty           = "fair-last-app-empty"
	FairNoPreemptableChild     = "fair-no-preemptable-child"
	FairNoLeafOver             = "fair-no-leaf-over"
	FairMarkLapsed             = "fair-mark-lapsed"
)

var olderVictimWorking = []string{
	"the starved queues are still owed {sum}",
	"net of marks {queue} keeps {used}, over its fair share of {share}",
}

var fairOlderPreemption = map[string]Spec{
	FairLeafNotStarved: {
		Kind: Spared, Phase: Amount, Figures: []string{"marked", "killed", "starvation"}, Comparison: "used >= target",
		Text:       "{queue} preempts nothing for its fair share: it holds {used}, and is starved only below {target}.",
		Arithmetic: []string{"target = the smaller of its demand and fair share {share} × threshold {threshold} = {target}"},
	},
	FairLeafNoTimeout: {
		Kind: Spared, Phase: Amount, Figures: []string{"marked", "killed", "starvation"}, Comparison: "used < target",
		Text: "{queue} holds {used}, short of {target}, but has no fair-share timeout, so it never preempts for that.",
	},
	FairLeafClockRuns: {
		Kind: Spared, Phase: Amount, Figures: []string{"marked", "killed", "starvation"}, Comparison: "waited <= timeout",
		Text:       "{queue} has been below {target} for {waited}, and may preempt once that exceeds {timeout}.",
		Arithmetic: clockWorking,
	},
	FairLeafStarved: {
		Kind: Starved, Phase: Amount, Figures: []string{"starvation"}, Comparison: "waited > timeout",
		Text:       "{queue} is starved: it has been below {target}, the threshold of its fair share, for {waited}.",
		Arithmetic: clockWorking,
	},
	FairLeafDeficit: {
		Kind: Starved, Phase: Amount, Figures: []string{"starvation"},
		Text:       "{queue} may take back {deficit}: all that it wants of its share or its minimum.",
		Arithmetic: []string{"deficit = the larger of {ofMin} short of its minimum and {ofShare} short of its fair share = {deficit}"},
	},
	FairNextRound: {
		Kind: Spared, Phase: Snapshot, Figures: []string{"marked", "killed"},
		Text: "The older preemption last ran at {last}, and marks or kills nothing until {next}.",
	},
	FairOlderVictim: {
		Kind: Selected, Phase: Selection, Figures: []string{"marked", "killed"}, Comparison: "used > share",
		Text:       "{app} gives up {containers} on {node}: {queue} is last in line at each level of the tree, and its {policy} policy puts {app} last.",
		Arithmetic: olderVictimWorking,
	},
	FairOlderVictimLowest: {
		Kind: Selected, Phase: Selection, Figures: []string{"marked", "killed"}, Comparison: "used > share",
		Text:       "{app} gives up {containers} on {node}: {queue} is last in line at each level of the tree, and priority {priority} makes {app} its lowest app.",
		Arithmetic: olderVictimWorking,
	},
	FairOlderVictimLowestOfAll: {
		Kind: Selected, Phase: Selection, Figures: []string{"marked", "killed"}, Comparison: "used > share",
		Text:       "{app} gives up {containers} on {node}: priority {priority} makes it the lowest app of all queues that are over their share.",
		Arithmetic: olderVictimWorking,
	},
	FairOlderVictimByRequest: {
		Kind: Selected, Phase: Selection, Figures: []string{"marked", "killed"}, Comparison: "used > share",
		Text: "{app} gives up {containers} on {node}: of all queues that are over their share, " +
			"it is the latest app with containers of the least urgent request priority, {rank}.",
		Arithmetic: []string{
			"the starved queues are still owed {sum}",
			"{queue} holds {used}, marked containers included, over its fair share of {share}",
		},
	},
	FairLastLeafWithinShare: {
		Kind: Spared, Phase: Selection, Figures: []string{"marked", "killed"}, Comparison: "used <= share",
		Text: "The search for a victim ends at {queue}, which is last in line but keeps {used}, within its share of {share}.",
	},
	FairLastAppEmpty: {
		Kind: Spared, Phase: Selection, Figures: []string{"marked", "killed"},
		Text: "The search for a victim ends at {app}, which is last in line in {queue} but has no container left to mark.",
	},
	FairNoPreemptableChild: {
		Kind: Spared, Phase: Selection, Figures: []string{"marked", "killed"},
		Text: "The search for a victim ends at {queue}, none of whose children allows preemption.",
	},
	FairNoLeafOver: {
		Kind: Spared, Phase: Selection, Figures: []string{"marked", "killed"},
		Text: "No queue that allows preemption is over its share and has a container left to mark.",
	},
	FairMarkLapsed: {
		Kind: Spared, Phase: Mark, Figures: []string{"doomed"},
		Text: "{app} keeps {containers} on {node}, which the starved queues no longer need. The older preemption never withdraws such a mark, nor acts on it.",
	},
}
