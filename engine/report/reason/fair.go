package reason

var fair = merge(fairShares, fairAllocation, fairOlderAllocation, fairPreemption, fairOlderPreemption)

// How the Fair Scheduler's shares and AM limits come about.
const (
	FairShareOfRoot      = "fair-share-of-root"
	FairShareByWeight    = "fair-share-by-weight"
	FairShareAmongAll    = "fair-share-among-all"
	FairShareAtMin       = "fair-share-at-minimum"
	FairShareAtMax       = "fair-share-at-maximum"
	FairShareZeroWeight  = "fair-share-zero-weight"
	FairSteadyByWeight   = "fair-steady-by-weight"
	FairSteadyAtMin      = "fair-steady-at-minimum"
	FairSteadyAtMax      = "fair-steady-at-maximum"
	FairSteadyZeroWeight = "fair-steady-zero-weight"
	FairShareOverflow    = "fair-share-after-overflow"
	FairSteadyOverflow   = "fair-steady-after-overflow"
	FairShareIdle        = "fair-share-idle"
	FairAppShareByWeight = "fair-app-share-by-weight"
	FairAppShareFirst    = "fair-app-share-first"
	FairAppShareLater    = "fair-app-share-later"
	FairAppSharePriority = "fair-app-share-by-priority"
	FairAMLimit          = "fair-am-limit"
	FairAMLimitNoVCores  = "fair-am-limit-free-vcores"
	FairAMLimitNoShare   = "fair-am-limit-free-room"
	FairAMUnlimited      = "fair-am-unlimited"
	FairClusterAMLimit   = "fair-cluster-am-limit"
)

const (
	rateWorking    = "a search finds that {rate:unit} per unit of weight divides the {total:unit} of {parent}, within each child's minimum and maximum"
	overflowText   = "{parent} divides only {total:unit} of its {whole:unit}, because the sum of its children's maximums overflows."
	standInWorking = "where the share is 0, the cluster's free room stands in for it, up to the queue's maximum"
	amLimitWorking = "limit = {base} × {factor} = {limit}, rounded up"
)

var fairShares = map[string]Spec{
	FairShareOfRoot: {
		Kind: Computed, Phase: Shares, Figures: []string{"fairShare", "steadyFairShare"},
		Text: "The share of {queue} is the whole cluster, {total}.",
	},
	FairShareByWeight: {
		Kind: Computed, Phase: Shares, Figures: []string{"fairShare"},
		Text:       "{queue} has a fair share of {share:unit}: its weight's part of the {total:unit} that {parent} divides among its active children.",
		Arithmetic: []string{rateWorking, "share = weight {weight} × {rate} = {share:unit}, rounded down"},
	},
	FairShareAmongAll: {
		Kind: Computed, Phase: Shares, Figures: []string{"fairShare"},
		Text:       "{queue} has a fair share of {share:unit}: its weight's part of the {total:unit} that {parent} divides among its children, busy or idle.",
		Arithmetic: []string{rateWorking, "share = weight {weight} × {rate} = {share:unit}, rounded down"},
	},
	FairShareOverflow: {
		Kind: Computed, Phase: Shares, Figures: []string{"fairShare"}, Comparison: "total < whole",
		Text:       "{queue} has a fair share of {share:unit}: " + overflowText,
		Arithmetic: []string{rateWorking, "share = weight {weight} × {rate} = {share:unit}, rounded down"},
	},
	FairSteadyOverflow: {
		Kind: Computed, Phase: Shares, Figures: []string{"steadyFairShare"}, Comparison: "total < whole",
		Text:       "{queue} has a steady share of {share:unit}: " + overflowText,
		Arithmetic: []string{rateWorking, "share = weight {weight} × {rate} = {share:unit}, rounded down"},
	},
	FairShareAtMin: {
		Kind: Computed, Phase: Shares, Figures: []string{"fairShare"},
		Text:       "{queue} has a fair share of {share:unit}, its minimum, which is more than its weight would give it.",
		Arithmetic: []string{rateWorking, "weight {weight} × {rate} is below the minimum, {share:unit}"},
	},
	FairShareAtMax: {
		Kind: Computed, Phase: Shares, Figures: []string{"fairShare"},
		Text:       "{queue} has a fair share of {share:unit}, its maximum.",
		Arithmetic: []string{rateWorking, "weight {weight} × {rate} reaches the maximum, {share:unit}"},
	},
	FairShareZeroWeight: {
		Kind: Computed, Phase: Shares, Figures: []string{"fairShare"},
		Text: "{queue} has weight {weight}, so its fair share is just its minimum, {share:unit}.",
	},
	FairSteadyByWeight: {
		Kind: Computed, Phase: Shares, Figures: []string{"steadyFairShare"},
		Text:       "{queue} has a steady share of {share:unit}: its weight's part of the {total:unit} that {parent} divides among its children, busy or idle.",
		Arithmetic: []string{rateWorking, "share = weight {weight} × {rate} = {share:unit}, rounded down"},
	},
	FairSteadyAtMin: {
		Kind: Computed, Phase: Shares, Figures: []string{"steadyFairShare"},
		Text:       "{queue} has a steady share of {share:unit}, its minimum, which is more than its weight would give it.",
		Arithmetic: []string{rateWorking, "weight {weight} × {rate} is below the minimum, {share:unit}"},
	},
	FairSteadyAtMax: {
		Kind: Computed, Phase: Shares, Figures: []string{"steadyFairShare"},
		Text:       "{queue} has a steady share of {share:unit}, its maximum.",
		Arithmetic: []string{rateWorking, "weight {weight} × {rate} reaches the maximum, {share:unit}"},
	},
	FairSteadyZeroWeight: {
		Kind: Computed, Phase: Shares, Figures: []string{"steadyFairShare"},
		Text: "{queue} has weight {weight}, so its steady share is just its minimum, {share:unit}.",
	},
	FairShareIdle: {
		Kind: Computed, Phase: Shares, Figures: []string{"fairShare"},
		Text: "{queue} has no runnable app, so its fair share is 0, whatever its minimum.",
	},
	FairAppShareByWeight: {
		Kind: Computed, Phase: Shares, Figures: []string{"fairShare"},
		Text:       "{app} has a fair share of {share:unit}: its part of the {total:unit} that {queue} divides among {apps:app}, whatever they ask for.",
		Arithmetic: []string{"share = weight {weight} × {rate:unit} per unit of weight = {share:unit}, rounded down"},
	},
	FairAppShareFirst: {
		Kind: Computed, Phase: Shares, Figures: []string{"fairShare"},
		Text: "{app} is the earliest app of the fifo queue {queue}, so it has the whole share, {share}.",
	},
	FairAppShareLater: {
		Kind: Computed, Phase: Shares, Figures: []string{"fairShare"},
		Text: "{app} has a fair share of {share}, because the fifo queue {queue} gives its share to its earliest app, {first}.",
	},
	FairAppSharePriority: {
		Kind: Computed, Phase: Shares, Figures: []string{"fairShare"}, Comparison: "share <= left",
		Text:       "{app}, of priority {priority}, has a fair share of {share}: what it demands, as far as the apps ahead of it leave any.",
		Arithmetic: []string{"share = the smaller of demand {demand} and the {left} left of the queue's share = {share}"},
	},
	FairAMLimit: {
		Kind: Computed, Phase: Shares, Figures: []string{"amLimit"},
		Text:       "AMs in {queue} may hold {limit}, which is {factor:%} of its fair share.",
		Arithmetic: []string{amLimitWorking},
	},
	FairAMLimitNoVCores: {
		Kind: Computed, Phase: Shares, Figures: []string{"amLimit"},
		Text:       "AMs in {queue} may hold {limit}: {factor:%} of its fair share of memory and, as it has no share of vcores, of those that are free.",
		Arithmetic: []string{standInWorking, amLimitWorking},
	},
	FairAMLimitNoShare: {
		Kind: Computed, Phase: Shares, Figures: []string{"amLimit"},
		Text:       "AMs in {queue} may hold {limit}: its fair share is 0, so Hadoop takes {factor:%} of the room that is free.",
		Arithmetic: []string{standInWorking, amLimitWorking},
	},
	FairAMUnlimited: {
		Kind: Computed, Phase: Shares, Figures: []string{"amLimit"},
		Text: "{queue} has no AM limit of its own, because its maxAMShare is -1.",
	},
	FairClusterAMLimit: {
		Kind: Computed, Phase: Shares, Figures: []string{"amLimit"},
		Text:       "All AMs together may hold {limit}, which is {factor:%} of the cluster.",
		Arithmetic: []string{"limit = cluster {base} × {factor} = {limit}, rounded down"},
	},
}
