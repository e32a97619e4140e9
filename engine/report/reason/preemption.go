package reason

// The Capacity Scheduler's preemption policy. {when} is empty in the main computation of ideal shares, and a phrase
// such as " when balancing" in the others.
var preemption = merge(preemptionShares, preemptionAmounts, preemptionVictims, preemptionWithinQueue, preemptionMarks, testbed)

var (
	extraFigures  = []string{"untouchableExtra", "preemptableExtra"}
	idealFigure   = []string{"ideal"}
	excessFigure  = []string{"toBePreempted"}
	markedFigure  = []string{"marked"}
	extraWorking  = "extra = used {used} - guaranteed {guaranteed} = {extra}"
	idealWorkings = []string{
		"it starts at {start}: what it uses, up to its guarantee plus any untouchable extra",
		"after {offers:offer} of what its parent has left it is at {ideal}",
	}
)

func idealSpec(text, comparison, bound string) Spec {
	return Spec{
		Kind: Computed, Phase: Shares, Figures: idealFigure, Comparison: comparison,
		Text:       "{queue}'s ideal share{when} is {ideal}" + text,
		Arithmetic: append(idealWorkings[:2:2], bound),
	}
}

func offerSpec(rounding string) Spec {
	return Spec{
		Kind: Computed, Phase: Shares, Figures: idealFigure,
		Text: "In round {round} of the sharing{when}, {queue} is first in need: it is offered {offered} and takes {accepted}, reaching {ideal}.",
		Arithmetic: []string{
			"its parent has {pool} left, and it has {weight:%} of the guarantees of the queues that want more",
			"offer = {pool} × {weight}, " + rounding + " = {offered}",
		},
	}
}

// How the preemption policy comes to each queue's extra and ideal share.
const (
	MonitorOff            = "monitor-off"
	RoundAllowance        = "round-allowance"
	UsageRounded          = "usage-rounded"
	PendingPastUserLimits = "pending-past-user-limits"
	NoExtra               = "no-extra"
	ExtraPreemptable      = "extra-preemptable"
	ExtraUntouchable      = "extra-untouchable"
	ParentExtra           = "parent-extra"
	ParentExtraHidden     = "parent-extra-hidden"
	RootIdeal             = "root-ideal"
	IdealOffer            = "ideal-offer"
	IdealOfferUncut       = "ideal-offer-uncut"
	IdealNoOffer          = "ideal-no-offer"
	IdealMeetsDemand      = "ideal-meets-demand"
	IdealAtMaximum        = "ideal-at-maximum"
	IdealNotBalanced      = "ideal-not-balanced"
	IdealNothingLeft      = "ideal-nothing-left"
	IdealUnentitled       = "ideal-unentitled"
)

var preemptionShares = map[string]Spec{
	MonitorOff: {
		Kind: Spared, Phase: Snapshot, Figures: []string{"ideal", "toBePreempted", "untouchableExtra", "preemptableExtra"},
		Text: "The preemption policy does not run, so nothing is ever taken back.",
	},
	RoundAllowance: {
		Kind: Computed, Phase: Snapshot,
		Text:       "One round may select at most {allowance}, which is {fraction:%} of the cluster.",
		Arithmetic: []string{"allowance = cluster {cluster} × {fraction} = {allowance}, rounded down"},
	},
	UsageRounded: {
		Kind: Computed, Phase: Snapshot, Figures: []string{"used"},
		Text:       "Without YARN-3849 the policy sees {queue} as using {seen}, though it uses {used}.",
		Arithmetic: []string{"{used} of {total} is {fraction} as a 32-bit float", "{total} × that float = {seen}, rounded down"},
	},
	PendingPastUserLimits: {
		Kind: Computed, Phase: Snapshot, Figures: idealFigure, Comparison: "pending > usable",
		Text: "Without YARN-3769 the policy counts all {pending} that {queue} asks for, though its limits would let in only {usable}.",
	},
	NoExtra: {
		Kind: Computed, Phase: Extras, Figures: extraFigures,
		Text: "{queue} has no extra: it uses {used} of its guaranteed {guaranteed}.",
	},
	ExtraPreemptable: {
		Kind: Computed, Phase: Extras, Figures: extraFigures, Arithmetic: []string{extraWorking},
		Text: "{queue} uses {extra} beyond its guarantee, and all of that may be preempted.",
	},
	ExtraUntouchable: {
		Kind: Computed, Phase: Extras, Figures: extraFigures, Arithmetic: []string{extraWorking},
		Text: "{queue} uses {extra} beyond its guarantee, which is untouchable because its preemption is disabled.",
	},
	ParentExtra: {
		Kind: Computed, Phase: Extras, Figures: extraFigures,
		Text: "{queue} uses {extra} beyond its guarantee and its children can give up {children}, " +
			"so {preemptable} is preemptable and {untouchable} untouchable.",
		Arithmetic: []string{
			extraWorking, "its children's preemptable extras add up to {children}",
			"preemptable = the smaller of {children} and {extra} = {preemptable}",
			"untouchable = {extra} - {children}, or 0 if that is less = {untouchable}",
		},
	},
	ParentExtraHidden: {
		Kind: Computed, Phase: Extras, Figures: extraFigures,
		Text: "{queue} uses {extra} beyond its guarantee, {untouchable} of it untouchable; " +
			"without YARN-3885 it passes up no preemptable extra.",
		Arithmetic: []string{
			extraWorking, "its children's preemptable extras add up to {children}",
			"untouchable = {extra} - {children}, or 0 if that is less = {untouchable}",
			"preemptable stays {preemptable}, so its own parent sees nothing to take below it",
		},
	},
	RootIdeal: {
		Kind: Computed, Phase: Shares, Figures: []string{"ideal", "toBePreempted"},
		Text: "{queue}'s ideal share{when} is its guarantee, {ideal}, which is shared out from there down.",
	},
	IdealOffer:      offerSpec("rounded and cut to what is still left"),
	IdealOfferUncut: offerSpec("rounded, whatever those tied with it take"),
	IdealNoOffer: {
		Kind: Computed, Phase: Shares, Figures: idealFigure,
		Text: "{queue}'s guarantee of {guaranteed} has none of one resource, so without YARN-11073 it is offered none of it{when}, however much is spare.",
		Arithmetic: []string{
			"its capacity is {capacity:%} of {total}, rounded down",
			"each resource is offered in proportion to the guarantees of it",
		},
	},
	IdealMeetsDemand: idealSpec(", which covers all that it uses and asks for.",
		"ideal >= bound", "it uses and asks for {bound}"),
	IdealAtMaximum: idealSpec(": it wants more, but has reached its maximum.",
		"ideal >= bound", "its maximum is {bound}"),
	IdealNotBalanced: idealSpec(": it wants more, but only balancing takes a leaf past both its guarantee and what it uses.",
		"ideal >= bound", "the larger of its guarantee and what it uses is {bound}"),
	IdealNothingLeft: idealSpec(" of the {bound} that it wants: no more of its parent's share falls to it.",
		"ideal < bound", "it uses and asks for {bound}"),
	IdealUnentitled: {
		Kind: Computed, Phase: Shares, Figures: idealFigure,
		Text: "{queue}'s ideal share{when} stays {ideal}: it has no guarantee, and the queues that do leave nothing of {parent}'s share.",
	},
}

var toTakeWorkings = []string{
	"it uses {used}, past the end of its dead zone at {edge}",
	"to take = {toBePreempted} × natural termination {factor}, rounded = {toTake}",
}

const keepWorking = "it may keep {keep}: its ideal share, or as much of its guarantee as it wants if that is more"

// How much the preemption policy means to take from each queue.
const (
	BelowIdeal         = "below-ideal"
	WithinGuarantee    = "within-guarantee"
	WithinIdeal        = "within-ideal"
	OverIdeal          = "over-ideal"
	OverIdealScaled    = "over-ideal-scaled"
	PreemptionDisabled = "preemption-disabled"
	DeadZone           = "dead-zone"
	ToTake             = "to-take"
	LeftToFinish       = "left-to-finish"
)

var preemptionAmounts = map[string]Spec{
	BelowIdeal: {
		Kind: Starved, Phase: Amount, Figures: excessFigure, Comparison: "used < ideal",
		Text: "{queue} is owed room{when}: it uses {used} of its ideal share of {ideal}.",
	},
	WithinGuarantee: {
		Kind: Spared, Phase: Amount, Figures: excessFigure, Comparison: "used <= guaranteed",
		Text: "{queue} loses nothing{when}: it uses {used}, within its guarantee of {guaranteed}.",
	},
	WithinIdeal: {
		Kind: Spared, Phase: Amount, Figures: excessFigure, Comparison: "used <= ideal",
		Text:       "{queue} keeps what it has borrowed{when}: no queue has a better claim to it.",
		Arithmetic: []string{"it uses {used} against a guarantee of {guaranteed}", "its ideal share is {ideal}"},
	},
	OverIdeal: {
		Kind: Computed, Phase: Amount, Figures: excessFigure, Comparison: "used > keep",
		Text:       "{queue} uses {toBePreempted} more than its ideal share{when}.",
		Arithmetic: []string{keepWorking, "to be preempted = used {used} - {keep} = {toBePreempted}"},
	},
	OverIdealScaled: {
		Kind: Computed, Phase: Amount, Figures: excessFigure, Comparison: "needed > allowance",
		Text: "{queue} is over its ideal share{when}, and this round's allowance has room for {toBePreempted} of that.",
		Arithmetic: []string{
			keepWorking, "it and its siblings are {needed} over, and the round may take {allowance}: a scale of {scale}",
			"to be preempted = (used {used} - {keep}) × {scale} = {toBePreempted}, rounded down",
		},
	},
	PreemptionDisabled: {
		Kind: Spared, Phase: Amount, Figures: []string{"toBePreempted", "preemptionDisabled"}, Comparison: "used > guaranteed",
		Text: "{queue} uses {used} against a guarantee of {guaranteed}, but loses nothing: its preemption is disabled.",
	},
	DeadZone: {
		Kind: Spared, Phase: Amount, Comparison: "used <= edge",
		Text: "{queue} is over its ideal share{when} but loses nothing: it uses {used}, and its dead zone ends at {edge}.",
		Arithmetic: []string{
			"end of the dead zone = guaranteed {guaranteed} × (1 + {fraction}) = {edge}, rounded down",
			"it uses {used}, so the {toBePreempted} to be preempted is ignored",
		},
	},
	ToTake: {
		Kind: Computed, Phase: Amount, Comparison: "used > edge", Arithmetic: toTakeWorkings,
		Text: "This round aims to take {toTake} from {queue}{when}.",
	},
	LeftToFinish: {
		Kind: Spared, Phase: Amount, Comparison: "toTake <= 0", Arithmetic: toTakeWorkings,
		Text: "{queue} is left to shrink by itself{when}: {factor:%} of its excess of {toBePreempted} rounds to nothing.",
	},
}

func chosenSpec(why string) Spec {
	return Spec{
		Kind: Selected, Phase: Selection, Figures: markedFigure, Comparison: "wanted > 0",
		Text:       "The policy chooses {containers} of {app}{when}: " + why,
		Arithmetic: []string{"{wanted} was still wanted from {queue}", "each container is {size}"},
	}
}

// NameOrder stands among the figures of the decisions which say that the order of names decided who lost a container.
const NameOrder = "nameOrder"

const nameOrderWorking = "queues and labels go by the Java hashes of their names: the same on every run, but neither the file's order nor the alphabet's"

// Which containers the preemption policy chooses, and which it spares.
const (
	ChosenAsNewest        = "chosen-as-newest"
	ChosenInTurn          = "chosen-in-turn"
	ChosenReservation     = "chosen-reservation"
	ChosenAsGuest         = "chosen-as-guest"
	PolicyFails           = "policy-fails"
	PolicyMissesQueue     = "policy-misses-queue"
	ChosenAM              = "chosen-am"
	AMsSpared             = "ams-spared"
	AllowanceSpent        = "allowance-spent"
	FirstByNameOrder      = "first-by-name-order"
	SparedByNameOrder     = "spared-by-name-order"
	ConservativeDRF       = "conservative-drf"
	OneResourceMet        = "one-resource-met"
	NothingMoreToTake     = "nothing-more-to-take"
	ChosenForReservation  = "chosen-for-reservation"
	ReservationNotCleared = "reservation-not-cleared"
	ChosenByQueuePriority = "chosen-by-queue-priority"
	ReservationTooYoung   = "reservation-too-young"
	PrioritySatisfied     = "priority-satisfied"
	PriorityCannotClear   = "priority-cannot-clear"
	ReservationMoved      = "reservation-moved"
)

var preemptionVictims = map[string]Spec{
	ChosenAsNewest:    chosenSpec("{queue} must shrink, and its last app in line gives up its newest containers first."),
	ChosenInTurn:      chosenSpec("{queue} must shrink, and its apps take turns to give up one container each."),
	ChosenReservation: chosenSpec("{queue} must shrink, and an app's reservations go before its running containers."),
	ChosenAsGuest:     chosenSpec("{queue} must shrink, and containers that did not ask for the label {partition} go first."),
	PolicyFails: {
		Kind: Spared, Phase: Selection,
		Text: "Nothing is preempted anywhere: without YARN-11801 the policy fails on {queue}, a parent that has no queues yet.",
		Arithmetic: []string{
			"the policy takes it for a leaf and throws a NullPointerException, which ends the round",
			"that stops once it has a queue, or if its preemption is disabled",
		},
	},
	PolicyMissesQueue: {
		Kind: Spared, Phase: Selection,
		Text: "Nothing is preempted anywhere: without YARN-8709 the policy still looks for {deleted}, which was once in need and has been deleted.",
		Arithmetic: []string{
			"intra-queue preemption throws when it does not find the queue, which ends the round",
			"that stops if the queue comes back, or if intra-queue preemption is turned off",
		},
	},
	ChosenAM: {
		Kind: Selected, Phase: Selection, Figures: markedFigure, Comparison: "ams > spared",
		Text:       "The policy chooses {app}'s application master{when}: {queue} must still shrink and has nothing else to give.",
		Arithmetic: []string{"{wanted} was still wanted", "the queue's AMs hold {ams}, and only {spared} of that is spared"},
	},
	AMsSpared: {
		Kind: Spared, Phase: Selection, Comparison: "ams <= spared",
		Text:       "{queue}'s application masters are spared: they hold {ams}, within the {spared} kept for them.",
		Arithmetic: []string{"kept for AMs = guaranteed {guaranteed} × {fraction} = {spared}, rounded down"},
	},
	AllowanceSpent: {
		Kind: Spared, Phase: Selection, Comparison: "size > allowance",
		Text: "{wanted} more is wanted from {queue}, but {app}'s next container of {size} does not fit the {allowance} left of this round's allowance.",
	},
	FirstByNameOrder: {
		Kind: Computed, Phase: Selection, Figures: []string{NameOrder}, Comparison: "size > allowance",
		Text: "The order of names decided who loses containers: Hadoop comes to {queue} before {later}, and the round's allowance does not cover both.",
		Arithmetic: []string{
			nameOrderWorking, "{queue} gives up {spent}",
			"when {later}'s next container of {size} is reached, only {allowance} of the allowance is left",
		},
	},
	SparedByNameOrder: {
		Kind: Spared, Phase: Selection, Figures: []string{NameOrder}, Comparison: "size > allowance",
		Text: "{app} keeps a container because of the order of names: Hadoop comes to {earlier} before {queue}, and too little of the round's allowance is left.",
		Arithmetic: []string{
			nameOrderWorking, "those ahead of {queue} give up {spent}",
			"its next container of {size} does not fit the {allowance} that is left, and would have been chosen had it come first",
		},
	},
	ConservativeDRF: {
		Kind: Spared, Phase: Selection, Comparison: "wanted > 0",
		Text: "{wanted} more is wanted from {queue}, but conservative DRF stops as soon as one resource is no longer wanted.",
	},
	OneResourceMet: {
		Kind: Spared, Phase: Selection, Comparison: "wanted > 0",
		Text: "{wanted} more is wanted from {queue}, but without YARN-8292 the policy stops once it wants exactly none of one resource.",
	},
	NothingMoreToTake: {
		Kind: Spared, Phase: Selection, Comparison: "wanted > 0",
		Text: "{wanted} more is wanted from {queue}, but it has no other container that may be taken and would help.",
	},
	ChosenForReservation: {
		Kind: Selected, Phase: Selection, Figures: markedFigure, Comparison: "reserved <= room",
		Text:       "The policy chooses {containers} of {app} on {node}: {queue} must shrink, and that lets {for}'s reservation start there.",
		Arithmetic: []string{"the reservation is for {reserved}, and the node has {free} free", "with all that is chosen there it has {room}"},
	},
	ReservationNotCleared: {
		Kind: Spared, Phase: Selection, Comparison: "reserved > room",
		Text: "Nothing is cleared for {app}'s reservation of {reserved}: what may be taken on {node} would leave only {room} free.",
	},
	ChosenByQueuePriority: {
		Kind: Selected, Phase: Selection, Figures: markedFigure, Comparison: "higher > lower",
		Text: "The policy chooses {containers} of {app} on {node}: {claimant} outranks {queue}, is under its guarantee, and has a reservation there.",
		Arithmetic: []string{
			"where their paths part, the priorities are {higher} and {lower}",
			"{for}'s reservation is for {reserved}, and the node has {free} free",
		},
	},
	ReservationTooYoung: {
		Kind: Spared, Phase: Selection, Comparison: "age < delay",
		Text: "{app}'s reservation on {node} is {age} old, and displaces queues of lower priority only at {delay}.",
	},
	PrioritySatisfied: {
		Kind: Spared, Phase: Selection, Comparison: "held >= guaranteed",
		Text: "{app}'s reservation on {node} displaces nothing: {queue} has or is promised {held} against a guarantee of {guaranteed}.",
	},
	PriorityCannotClear: {
		Kind: Spared, Phase: Selection,
		Text: "{app}'s reservation of {reserved} displaces nothing: {node} has {free} free, and too little there may be taken from queues of lower priority.",
	},
	ReservationMoved: {
		Kind: Admitted, Phase: Selection,
		Text: "{app}'s reservation moves from {from} to {node}, where room can be cleared for it.",
	},
}

// Preemption among the apps of one queue.
const (
	IntraQueueDisabled       = "intra-queue-disabled"
	IntraQueueUnseen         = "intra-queue-unseen"
	IntraQueueBelowThreshold = "intra-queue-below-threshold"
	IntraQueueInOrder        = "intra-queue-in-order"
	IntraQueueLimitSpent     = "intra-queue-limit-spent"
	IntraQueueNoDonor        = "intra-queue-no-donor"
	OwedWithinQueue          = "owed-within-queue"
	ChosenWithinQueue        = "chosen-within-queue"
	UserLimitSpared          = "user-limit-spared"
)

var preemptionWithinQueue = map[string]Spec{
	IntraQueueDisabled: {
		Kind: Spared, Phase: Selection, Figures: []string{"intraQueuePreemptionDisabled"},
		Text: "{queue}'s apps do not preempt each other: intra-queue preemption is disabled there.",
	},
	IntraQueueUnseen: {
		Kind: Spared, Phase: Selection,
		Text:       "{queue}'s apps do not preempt each other: the policy looks only at queues that it found in need while sharing.",
		Arithmetic: []string{"it sees {pending} pending there; what a user's limit would not let in does not count"},
	},
	IntraQueueBelowThreshold: {
		Kind: Spared, Phase: Selection, Comparison: "usage < threshold",
		Text: "{queue}'s apps do not preempt each other: it uses {usage:%} of its guarantee, and the threshold is {threshold:%}.",
	},
	IntraQueueInOrder: {
		Kind: Spared, Phase: Selection,
		Text: "No app in {queue} is owed room by another: by priority and user limit, each holds its part of what the queue keeps.",
	},
	IntraQueueLimitSpent: {
		Kind: Spared, Phase: Selection, Comparison: "limit <= 0",
		Text: "Nothing moves between {queue}'s apps: this round's limit leaves no room for it.",
		Arithmetic: []string{
			"limit = guaranteed {guaranteed} × {fraction}, less the {toTake} that other queues take, and at most the round's {allowance}",
			"that leaves {limit}",
		},
	},
	IntraQueueNoDonor: {
		Kind: Spared, Phase: Selection,
		Text: "Nothing moves between {queue}'s apps: none with room to spare has a lower priority or belongs to a user over the limit.",
	},
	OwedWithinQueue: {
		Kind: Starved, Phase: Selection, Comparison: "owed > 0",
		Text: "{app} is owed {owed} by the other apps in {queue}.",
		Arithmetic: []string{
			"apps are served in order from what the queue keeps, each up to its user's limit, here {limit} without AMs",
			"that gives it {ideal}, which is {owed} more than its tasks hold",
		},
	},
	ChosenWithinQueue: {
		Kind: Selected, Phase: Selection, Figures: markedFigure, Comparison: "wanted > 0",
		Text: "The policy chooses {containers} of {app} for {for}, which has the better claim within {queue}.",
		Arithmetic: []string{
			"{app} has priority {priority}, and {for} has {claimantPriority}",
			"{app} uses {used}; its tasks' part is {ideal}, under {user}'s limit of {limit} without AMs",
			"{wanted} was still wanted within the queue",
		},
	},
	UserLimitSpared: {
		Kind: Spared, Phase: Selection, Comparison: "left <= limit",
		Text: "{app} keeps its other containers: one fewer would leave {user} with {left}, which is not above the user limit of {limit}.",
	},
}

const dueWorking = "marked at {markedAt} + a wait of {wait} = due at {due}"

// What becomes of the containers that the preemption policy has chosen.
const (
	ObserveOnly        = "observe-only"
	ContainerMarked    = "container-marked"
	MarkWaits          = "mark-waits"
	MarkLapsed         = "mark-lapsed"
	ContainerKilled    = "container-killed"
	ReservationDropped = "reservation-dropped"
)

var preemptionMarks = map[string]Spec{
	ObserveOnly: {
		Kind: Spared, Phase: Mark, Figures: markedFigure,
		Text: "The policy only observes: it chose containers of {apps:app} and marks none.",
	},
	ContainerMarked: {
		Kind: Marked, Phase: Mark, Figures: markedFigure,
		Text:       "{app} is asked to give up {containers} by {due}.",
		Arithmetic: []string{"the wait is {wait}; a container is killed only if a round from {due} on chooses it again"},
	},
	MarkWaits: {
		Kind: Marked, Phase: Mark, Figures: []string{"marked", "killed"}, Arithmetic: []string{dueWorking},
		Text: "{app} still has until {due} to give up {containers}.",
	},
	MarkLapsed: {
		Kind: Marked, Phase: Mark, Figures: markedFigure, Comparison: "age > life",
		Text:       "The mark on {containers} of {app} lapses without a kill.",
		Arithmetic: []string{"it is {age} old, and marks are kept for twice max_wait_before_kill: {life}"},
	},
	ContainerKilled: {
		Kind: Killed, Phase: Kill, Figures: []string{"killed"}, Comparison: "due <= now",
		Text:       "{app} loses {containers}, marked at {markedAt} and still wanted.",
		Arithmetic: []string{dueWorking, "it is now {now}"},
	},
	ReservationDropped: {
		Kind: Killed, Phase: Kill, Figures: []string{"reservationsDropped"},
		Text: "{app} loses its reservation for {containers} of {size} at once, because {queue} must shrink.",
	},
}

// How a qdata matrix or a mock is played.
const (
	TestbedBounds    = "testbed-bounds"
	TestbedQueueMax  = "testbed-queue-max"
	TestbedNoRoom    = "testbed-no-room"
	TestbedNextStep  = "testbed-next-step"
	RoomGiven        = "room-given"
	RoomGivenToQueue = "room-given-to-queue"
)

var testbed = map[string]Spec{
	TestbedBounds: {
		Kind: Computed, Phase: Snapshot, Figures: []string{"guaranteed", "max"},
		Text: "{queue} is guaranteed {guaranteed} and may grow to {max}, as written.",
	},
	TestbedQueueMax: {
		Kind: Blocked, Phase: Allocation, Comparison: "need > room",
		Text:       "{app} waits: its next container of {need} would take {limited} past its maximum of {max}.",
		Arithmetic: []string{"{limited} uses {used}, which leaves {room}"},
	},
	TestbedNoRoom: {
		Kind: Blocked, Phase: Allocation, Comparison: "need > room",
		Text: "{app} waits: its next container needs {need}, and {room} is free.",
	},
	TestbedNextStep: {
		Kind: Blocked, Phase: Allocation, Comparison: "need <= room",
		Text: "{app} waits for {need}; the {room} that is free is given out in the next step.",
	},
	RoomGiven: {
		Kind: Admitted, Phase: Allocation, Figures: []string{"containers"},
		Text: "{app} gets {containers} of {size}: free room goes to the least served queue that waits.",
	},
	RoomGivenToQueue: {
		Kind: Admitted, Phase: Allocation, Figures: []string{"used"},
		Text: "{queue} gets {amount} for what it has pending, which no app asks for.",
	},
}
