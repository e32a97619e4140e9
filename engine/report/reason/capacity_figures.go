package reason

// How the Capacity Scheduler's limits come about.
const (
	RootGuarantee         = "root-guarantee"
	NoShare               = "no-share-of-label"
	GuaranteeByPercent    = "guarantee-by-percent"
	GuaranteeByWeight     = "guarantee-by-weight"
	GuaranteeByResources  = "guarantee-by-resources"
	GuaranteeShrunk       = "guarantee-shrunk"
	GuaranteeByVector     = "guarantee-by-mixed-forms"
	GuaranteeGivenOut     = "guarantee-given-out"
	MaxByPercent          = "maximum-by-percent"
	MaxByResources        = "maximum-by-resources"
	AMLimitOfGuarantee    = "am-limit-of-guarantee"
	AMLimitOfCeiling      = "am-limit-of-reach"
	UserLimitWorking      = "user-limit-computed"
	UserLimitWorkingToMax = "user-limit-computed-to-maximum"
	UserAMLimitWorking    = "user-am-limit-computed"
)

func working(figure, text string, arithmetic ...string) Spec {
	return Spec{Kind: Computed, Phase: Allocation, Figures: []string{figure}, Text: text, Arithmetic: arithmetic}
}

func userLimitWorking(capped string) Spec {
	return working("limit", "{user} is given containers in {queue} while holding no more than {limit}.",
		"equal share = {shared}, which is what the users who ask hold and one container more, over their weights {weights} = {equalShare}",
		"floor = {percent}% of {current}, which is the guarantee or, past it, what the queue holds and one container more = {floor}",
		capped,
		"the larger of equal share and floor, at most the cap, in whole containers and times the user's weight {weight} = {limit}")
}

const (
	fractionOfParent = "{part:%} of its parent's {parentPart:%} = {absolute:%}"
	fractionOfTotal  = "{absolute:%} of {total} = {guaranteed}, rounded down"
	percentOfBase    = "{percent} × {base}, rounded up to a multiple of {minimum} = {limit}"
)

var capacityFigures = map[string]Spec{
	RootGuarantee:        working("guaranteed", "{queue} has all of its {nodes:node}: {total}."),
	NoShare:              working("guaranteed", "{queue:path} has no settings for the label {partition}, so it gets none of those nodes."),
	GuaranteeByPercent:   working("guaranteed", "{queue} is guaranteed {guaranteed}, which is {part:%} of its parent's guarantee.", fractionOfParent, fractionOfTotal),
	GuaranteeByWeight:    working("guaranteed", "{queue} is guaranteed {guaranteed}: its {written} is {part:%} of the weights under its parent.", fractionOfParent, fractionOfTotal),
	GuaranteeByResources: working("guaranteed", "{queue} is guaranteed {guaranteed}, as written."),
	GuaranteeShrunk: working("guaranteed", "{queue} is guaranteed {guaranteed} instead of {written}: it and its siblings are scaled to fit "+
		"their parent's {parentGuaranteed}."),
	GuaranteeByVector: working("guaranteed", "{queue} is guaranteed {guaranteed} of its parent's {parentGuaranteed}, for its {written}.",
		"amounts are served first, percentages divide what they leave, and weights the rest"),
	GuaranteeGivenOut: working("guaranteed", "{queue} has no guarantee for now: its parent gives the template's {written} only to as many leaves as "+
		"its own {parentGuaranteed} covers."),
	MaxByPercent: working("max", "{queue} may hold at most {max}, which is {part:%} of its parent's maximum.",
		"{absolute:%} of {total} = {max}, rounded down"),
	MaxByResources:     working("max", "{queue} may hold at most {max}: its own maximum, within its parent's {parentMax}."),
	AMLimitOfGuarantee: working("amLimit", "The AMs of {queue} may hold {limit}, which is {percent:%} of its guarantee.", percentOfBase),
	AMLimitOfCeiling: working("amLimit", "The AMs of {queue} may hold {limit}, which is {percent:%} of the {base} that it could grow to "+
		"when it was last offered a node.", percentOfBase),
	UserLimitWorking:      userLimitWorking("cap = guarantee × user limit factor {factor} = {cap}"),
	UserLimitWorkingToMax: userLimitWorking("cap = the queue's maximum, since the factor is -1 or there is no guarantee = {cap}"),
	UserAMLimitWorking: working("amLimit", "The AMs of {user} in {queue} may hold {limit}.",
		"guarantee {guaranteed} × AM share {percent} × the user's part {part} × user limit factor {factor}",
		"rounded up to whole containers, and at most the queue's {queueLimit} = {limit}"),
}
