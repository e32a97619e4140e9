package reason

// Why the Fair Scheduler preempts, or does not.
const (
	FairPreemptionOff    = "fair-preemption-off"
	FairBelowUtilization = "fair-below-utilization"
	FairAppNotStarved    = "fair-app-not-starved"
	FairAppNoTimeout     = "fair-app-no-timeout"
	FairAppClockRuns     = "fair-app-clock-runs"
	FairAppStarved       = "fair-app-starved"
	FairScanStopped      = "fair-scan-stopped"
	FairCheckLater       = "fair-check-later"
	FairMinNoTimeout     = "fair-min-no-timeout"
	FairMinClockRuns     = "fair-min-clock-runs"
	FairMinStarved       = "fair-min-starved"
	FairMinPart          = "fair-min-part"
	FairMinExcess        = "fair-min-excess"
	FairMinPassed        = "fair-min-passed"
	FairMinPassedPart    = "fair-min-passed-part"
	FairRequestTooLarge  = "fair-request-too-large"
	FairNamedNodeFails   = "fair-named-node-fails"
	FairNoNodeHelps      = "fair-no-node-helps"
	FairRoomExists       = "fair-room-exists"
	FairNotAllowed       = "fair-preemption-not-allowed"
	FairVictim           = "fair-victim"
	FairVictimByRank     = "fair-victim-by-rank"
	FairVictimAM         = "fair-victim-am"
	FairMarked           = "fair-marked"
	FairMarkWaits        = "fair-mark-waits"
	FairKilled           = "fair-killed"
	FairAMKilled         = "fair-am-killed"
	FairKilledWithAM     = "fair-killed-with-am"
)

const preempted = "Container preempted by scheduler"

var (
	clockWorking  = []string{"it holds {used}, and last had enough at {since}", "it has waited {waited}, and the timeout is {timeout}"}
	markWorking   = []string{"due = marked {marked} + wait {wait} = {due}"}
	victimWorking = []string{
		"{for} needs {size:both} on one node",
		"{app} keeps {kept}, {keptLevel:%} of the cluster, and must keep its own fair share of {share}, {shareLevel:%}",
	}
)

var fairPreemption = map[string]Spec{
	FairPreemptionOff: {
		Kind: Spared, Phase: Snapshot, Figures: []string{"marked", "killed"},
		Text: "Preemption is off, so apps that wait get only the room that others give up.",
	},
	FairBelowUtilization: {
		Kind: Spared, Phase: Snapshot, Figures: []string{"marked", "killed"}, Comparison: "use <= threshold",
		Text:       "Nothing is preempted while the cluster's use, {use:%}, is not above {threshold:%}.",
		Arithmetic: []string{"use = the larger part of {total:both} that {used:both} takes up = {use:%}"},
	},
	FairAppNotStarved: {
		Kind: Spared, Phase: Amount, Figures: []string{"marked", "killed", "starvation"}, Comparison: "usedLevel >= targetLevel",
		Text: "{app} preempts nothing: it holds {used}, and is starved only below {target}.",
		Arithmetic: []string{
			"target = the smaller of its demand and fair share {share} × threshold {threshold} = {target}",
			"it holds {usedLevel:%} of the cluster, and the target is {targetLevel:%}",
		},
	},
	FairAppNoTimeout: {
		Kind: Spared, Phase: Amount, Figures: []string{"marked", "killed", "starvation"}, Comparison: "used < target",
		Text: "{app} holds {used}, short of {target}, but {queue} has no fair-share timeout, so it never preempts for that.",
	},
	FairAppClockRuns: {
		Kind: Spared, Phase: Amount, Figures: []string{"marked", "killed", "starvation"}, Comparison: "waited < timeout",
		Text:       "{app} has been below {target} for {waited}, and may preempt after {timeout}.",
		Arithmetic: clockWorking,
	},
	FairAppStarved: {
		Kind: Starved, Phase: Amount, Figures: []string{"starvation"}, Comparison: "waited >= timeout",
		Text:       "{app} is starved: it has been below {target}, the defended part of its fair share, for {waited}.",
		Arithmetic: clockWorking,
	},
	FairScanStopped: {
		Kind: Spared, Phase: Amount, Figures: []string{"marked", "killed", "starvation"},
		Text: "{app} is short of its share but is not checked: Hadoop's scan of {queue} stops at {ahead}, which comes first and is not starved yet.",
	},
	FairCheckLater: {
		Kind: Spared, Phase: Amount, Figures: []string{"marked", "killed", "starvation"},
		Text:       "Victims were last sought for {app} at {last}, and it is not checked again until {next}.",
		Arithmetic: []string{"next = {last} + the wait before a kill + the wait before the next check = {next}"},
	},
	FairMinNoTimeout: {
		Kind: Spared, Phase: Amount, Figures: []string{"starvation"}, Comparison: "used < target",
		Text: "{queue} holds {used}, short of the {target} that it wants of its minimum, but it has no min-share timeout, so it never preempts for that.",
	},
	FairMinClockRuns: {
		Kind: Spared, Phase: Amount, Figures: []string{"starvation"}, Comparison: "waited <= timeout",
		Text:       "{queue} has been below the {target} that it wants of its minimum for {waited}, and its timeout is {timeout}.",
		Arithmetic: clockWorking,
	},
	FairMinStarved: {
		Kind: Starved, Phase: Amount, Figures: []string{"starvation"}, Comparison: "waited >= timeout",
		Text:       "{queue} is starved: it has been below the {target} that it wants of its minimum for {waited}.",
		Arithmetic: clockWorking,
	},
	FairMinPart: {
		Kind: Starved, Phase: Amount, Figures: []string{"starvation"}, Comparison: "part = wants",
		Text:       "{app} may preempt {part} toward the minimum of {queue}.",
		Arithmetic: []string{"the queue still lacks {short}, and the app wants {wants} beyond its own starvation"},
	},
	FairMinExcess: {
		Kind: Starved, Phase: Amount, Figures: []string{"starvation"}, Comparison: "part <= wants",
		Text:       "{app} may preempt {part} toward the minimum of {queue}: when an app wants more than its queue lacks, Hadoop gives it the difference.",
		Arithmetic: []string{"it wants {wants} - the queue lacks {short} = {part}"},
	},
	FairMinPassed: {
		Kind: Starved, Phase: Amount, Figures: []string{"starvation"}, Comparison: "target <= used",
		Text: "{queue} has its minimum and still counts as short of it: Hadoop takes any shortfall but 0 for starvation, " +
			"and lets that of a further resource go below 0.",
		Arithmetic: []string{"it wants {target} of its minimum - it holds {used} = {short}"},
	},
	FairMinPassedPart: {
		Kind: Starved, Phase: Amount, Figures: []string{"starvation"},
		Text:       "{app} may preempt {part} toward the minimum of {queue}, more than it wants: Hadoop subtracts a shortfall that is below 0.",
		Arithmetic: []string{"it wants {wants} - the queue lacks {short} = {part}"},
	},
	FairRequestTooLarge: {
		Kind: Spared, Phase: Selection, Figures: []string{"marked", "killed"}, Comparison: "size >= starvation",
		Text: "Nothing is preempted for {app}'s containers of {size}, because it is starved of only {starvation}.",
	},
	FairNamedNodeFails: {
		Kind: Spared, Phase: Selection, Figures: []string{"marked", "killed"},
		Text: "Nothing more is preempted for {app}'s containers of {size}: the request names nodes, so Hadoop searches only the one " +
			"whose name comes first in hash order, and {node} has too little to give up.",
	},
	FairNoNodeHelps: {
		Kind: Spared, Phase: Selection, Figures: []string{"marked", "killed"},
		Text: "No node has enough containers that may be preempted to make room for {app}'s container of {size}.",
		Arithmetic: []string{
			"{notAllowed:container} in queues that do not allow preemption",
			"{ams:AM} that may not be preempted",
			"{withinShare:container} whose loss would put their app below its own fair share",
			"{spare:container} of apps that could spare some, but too few on any one node",
		},
	},
	FairRoomExists: {
		Kind: Spared, Phase: Selection, Figures: []string{"marked", "killed"}, Comparison: "size <= free",
		Text: "Nothing is preempted for {app}: {node} already has room for {size}, so something else holds the app back.",
	},
	FairNotAllowed: {
		Kind: Spared, Phase: Selection, Figures: []string{"marked", "killed", "preemptable"}, Comparison: "used > share",
		Text: "{queue} holds {used}, over its fair share of {share}, but does not allow preemption.",
	},
	FairVictim: {
		Kind: Selected, Phase: Selection, Figures: []string{"marked", "killed"}, Comparison: "keptLevel >= shareLevel",
		Text:       "{app} gives up {containers} on {node} for {for}: the newest on the first node where enough can be spared.",
		Arithmetic: victimWorking,
	},
	FairVictimByRank: {
		Kind: Selected, Phase: Selection, Figures: []string{"marked", "killed"}, Comparison: "keptLevel >= shareLevel",
		Text:       "{app}, of priority {priority}, gives up {containers} on {node} for {for}: it ranks lowest of the apps that can make the room.",
		Arithmetic: victimWorking,
	},
	FairVictimAM: {
		Kind: Selected, Phase: Selection, Figures: []string{"marked", "killed"}, Comparison: "keptLevel >= shareLevel",
		Text:       "{app} gives up its AM on {node} for {for}, because no node can make the room with fewer AMs.",
		Arithmetic: victimWorking,
	},
	FairMarked: {
		Kind: Marked, Phase: Mark, Figures: []string{"marked", "doomed"},
		Text:       "{app} is asked to give up {containers} on {node} for {for}, and has until {due}.",
		Arithmetic: markWorking,
	},
	FairMarkWaits: {
		Kind: Marked, Phase: Mark, Figures: []string{"doomed"},
		Text:       "{app} was asked at {marked} to give up {containers} on {node} for {for}, with time until {due}.",
		Arithmetic: markWorking,
	},
	FairKilled: {
		Kind: Killed, Phase: Kill, Figures: []string{"killed"}, Comparison: "now >= due",
		Text:       "{app} loses {containers} on {node}, marked at {marked}, to make room for {for}.",
		Arithmetic: []string{"now {now} ≥ due {due}"},
		Diagnostic: preempted,
	},
	FairAMKilled: {
		Kind: Killed, Phase: Kill, Figures: []string{"killed", "state"}, Comparison: "now >= due",
		Text:       "{app} loses its AM on {node} to make room for {for}, and with it every container; it starts over.",
		Arithmetic: []string{"now {now} ≥ due {due}"},
		Diagnostic: preempted,
	},
	FairKilledWithAM: {
		Kind: Killed, Phase: Kill, Figures: []string{"killed"},
		Text: "{app} loses {containers} on {node}, marked at {marked} for {for}, together with its AM.",
	},
}
