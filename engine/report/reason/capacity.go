package reason

// The Capacity Scheduler's own decisions. Those of its preemption policy are in preemption.go.
var capacity = merge(
	capacitySubmission, withUnmappedForms(capacityCreation), capacityRefresh,
	capacityAdmission, withAMForms(capacityAllocation), capacityFigures,
)

// What becomes of a submission.
const (
	Mapped                = "mapped"
	MappedToFallback      = "mapped-to-fallback"
	MappingRejects        = "mapping-rejects"
	MappingFails          = "mapping-fails"
	MappedElsewhere       = "mapped-name-taken"
	ElsewhereInOlderWords = "mapped-name-taken-older-words"
	ParentCreatesNone     = "mapped-parent-creates-none"
	PriorityCut           = "priority-cut"
	RoundedUp             = "request-rounded-up"
	QueueCreated          = "queue-auto-created"
	AboveMaxAllocation    = "above-maximum-allocation"
	AboveLargestNode      = "above-largest-node"
	AboveMaxInOlderWords  = "above-maximum-allocation-older-words"
	LabelForbidden        = "label-forbidden"
	LabelUnknown          = "label-unknown"
	ClusterMaxApps        = "cluster-maximum-applications"
	QueueMaxApps          = "queue-maximum-applications"
	UserMaxApps           = "user-maximum-applications"
	QueueUnknown          = "no-such-queue"
	QueueAmbiguous        = "queue-name-ambiguous"
	NotALeaf              = "queue-is-a-parent"
	QueueStopped          = "queue-is-stopped"
	NeedsMapping          = "queue-needs-mapping"
	TooManyQueues         = "too-many-child-queues"
	TooManyLeaves         = "too-many-template-leaves"
	TooDeepToCreate       = "too-deep-to-create"
	SiblingsLackWeights   = "siblings-lack-weights"
	ParentGivenOut        = "parent-guarantee-given-out"
)

const (
	tooLarge = "Invalid resource request! Cannot allocate containers as requested resource is greater than maximum allowed allocation. " +
		"Requested resource type=[{resource}], " + tooLargeFigures
	tooLargeInOlderWords = "Invalid resource request, requested resource type=[{resource}] < 0 or greater than maximum allowed allocation. " +
		tooLargeFigures
	tooLargeFigures = "Requested resource={need:hadoop}, maximum allowed allocation={limit:hadoop}, " +
		"please note that maximum allowed allocation is calculated by scheduler based on maximum resource of registered NodeManagers, " +
		"which might be less than configured maximum allocation={configured:hadoop}"
	accessDenied = "org.apache.hadoop.security.AccessControlException: "
	notCreated   = "Application {app} submission by user : {user} to  queue : {named or queue} failed : "
	unknownQueue = "{repeated or nothing}Application {app} submitted by user {user} to unknown queue: {queue}"
)

func placed(text string) Spec { return Spec{Kind: Admitted, Phase: Allocation, Text: text} }

func turnedAway(text, comparison, diagnostic string, arithmetic ...string) Spec {
	return Spec{
		Kind: Rejected, Phase: Allocation, Figures: []string{"state"},
		Text: "{app} is rejected: " + text, Comparison: comparison, Diagnostic: diagnostic, Arithmetic: arithmetic,
	}
}

// nameTaken has two wordings in Hadoop, which differ in what parts the sentences.
func nameTaken(stop string) Spec {
	return turnedAway("a mapping sends it to {named}, but does not name {holder}, under which a leaf of that name was created.", "",
		"Auto created Leaf queue {named} already exists under queue : {holder}"+stop+"But Queue mapping configuration "+
			"yarn.scheduler.capacity.queue-mappings has been updated to a different parent queue : {parent} for the specified user : {user}")
}

var capacitySubmission = map[string]Spec{
	Mapped:           placed("{app} goes to {queue} by the mapping {rule}."),
	MappedToFallback: placed("{app} goes to {queue}, because the mapping {rule} matches it but {cause}."),
	QueueCreated:     placed("{queue} is created for {app}, from the template of {parent}."),
	PriorityCut:      placed("{app} has priority {most} instead of {asked}, because that is the cluster's highest."),
	RoundedUp:        placed("{app} asks for {asked} and gets {size}, because containers come in multiples of {minimum}."),

	MappingRejects: turnedAway("the mapping {rule} matches it and gives it no queue.", "",
		"Application submission have been rejected by a mapping rule. Please see the logs for details"),
	MappingFails: turnedAway("the mapping {rule} matches it, but {cause}.", "",
		"Failed to submit application {app} submitted by user {user} reason: {message}"),
	MappedElsewhere:       nameTaken(". "),
	ElsewhereInOlderWords: nameTaken("."),
	ParentCreatesNone: turnedAway("the name {named} does not lead to one queue, and {parent} creates none.", "",
		notCreated+"Could not auto-create leaf queue for {named}. Queue mapping specifies an invalid parent queue which does not exist {parent}"),
	AboveMaxInOlderWords: turnedAway("it asks for a container of {need}, and the cluster allows at most {limit}.", "need > limit", tooLargeInOlderWords),
	AboveMaxAllocation:   turnedAway("it asks for a container of {need}, and {queue} allows at most {limit}.", "need > limit", tooLarge),
	AboveLargestNode:     turnedAway("it asks for a container of {need}, and the largest nodes allow at most {limit}.", "need > limit", tooLarge),
	LabelForbidden: turnedAway("it asks for the label {label}, which {queue} may not use.", "",
		"Invalid resource request, queue={name} doesn't have permission to access all labels in resource request. "+
			"labelExpression of resource request={label}. Queue labels={labels}"),
	LabelUnknown: turnedAway("it asks for the label {label}, which the cluster does not have.", "",
		"Invalid label resource request, cluster do not contain , label= {label}"),
	ClusterMaxApps: turnedAway("the cluster already has {apps:app}, and takes at most {limit}.", "apps >= limit",
		"Maximum system application limit reached,cannot accept submission of application: {app}"),
	QueueMaxApps: turnedAway("{queue} already has {apps:app}, and takes at most {limit}.", "apps >= limit",
		accessDenied+"Queue {queue} already has {apps} applications, cannot accept submission of application: {app}",
		"unless a leaf sets its own limit, it takes the cluster's maximum-applications × its guaranteed fraction, rounded down: {limit}"),
	UserMaxApps: turnedAway("{user} already has {apps:app} in {queue}, and may have at most {limit}.", "apps >= limit",
		accessDenied+"Queue {queue} already has {apps} applications from user {user} cannot accept submission of application: {app}",
		"the queue's {queueLimit} × minimum user limit {percent}% × user limit factor {factor} = {limit}, rounded down"),
	QueueUnknown: turnedAway("there is no queue {queue}.", "", unknownQueue),
	QueueAmbiguous: turnedAway("several queues are named {queue}.", "",
		"Application {app} submitted by user {user} to ambiguous queue: {queue} please use full queue path instead."),
	NotALeaf: turnedAway("{queue} is a parent, and only leaves take apps.", "", "Application {app} submitted by user : {user} to non-leaf queue : {named}"),
	QueueStopped: turnedAway("{stopped} is stopped.", "",
		accessDenied+"Queue {stopped} is STOPPED. Cannot accept submission of application: {app}"),
	NeedsMapping: turnedAway("{queue} comes from a leaf template, and takes only apps that a mapping sends there.", "",
		"Application {app} submission by user : {user} to specified queue : {named}  is prohibited. "+
			"Verify automatic queue mapping for user exists in yarn.scheduler.capacity.queue-mappings"),
}

// AfterMapping is the code under which a queue's failed creation is given when a mapping chose the queue.
func AfterMapping(code string) string { return "mapped-" + code }

// withUnmappedForms adds each reason as it is for an app that named the queue itself, to which the ResourceManager
// gives no cause.
func withUnmappedForms(causes map[string]Spec) map[string]Spec {
	specs := map[string]Spec{}
	for code, spec := range causes {
		specs[AfterMapping(code)] = spec
		spec.Diagnostic = unknownQueue
		specs[code] = spec
	}
	return specs
}

var capacityCreation = map[string]Spec{
	TooManyQueues: turnedAway("{queue} cannot be created, because {parent} already has {queues:queue} and may have {limit}.", "queues >= limit",
		notCreated+"Cannot auto create queue {child}. Max Child Queue limit exceeded which is configured as: {limit} and number of child queues is: {queues}"),
	TooManyLeaves: turnedAway("{queue} cannot be created from the leaf template, because {parent} already has {queues:queue} and may have {limit}.",
		"queues >= limit", notCreated+"Cannot auto create leaf queue {leaf or queue}.Max Child Queue limit exceeded which is configured as : {limit} "+
			"and number of child queues is : {queues}"),
	TooDeepToCreate: turnedAway("{queue} would be {levels:level} below {parent}, which creates at most {limit}.", "levels > limit",
		notCreated+"Could not auto create queue {queue}. The distance of the LeafQueue from the first static ParentQueue is {levels}, which is above the limit."),
	SiblingsLackWeights: turnedAway("{queue} cannot be created, because the queues under {parent} do not use weights.", "",
		notCreated+"Trying to create new queue={queue} but not all the queues under parent={parent} are using weight-based capacity. Failed to created queue"),
	ParentGivenOut: turnedAway("with {queue}, the leaves of {parent} would be guaranteed {need:%} of the cluster, and it has {guaranteed:%}.", "need > guaranteed",
		notCreated+"Cannot auto create leaf queue {leaf or queue}. Child queues capacities have reached parent queue : {parent}'s guaranteed capacity"),
}

// What becomes of a change of configuration.
const (
	Refreshed               = "queues-refreshed"
	RefreshDropsRunning     = "refresh-drops-running-queue"
	RefreshDropsApps        = "refresh-drops-apps"
	RefreshRestartsDraining = "refresh-restarts-draining-queue"
	RefreshChangesParent    = "refresh-changes-parent"
	RefreshExceedsParent    = "refresh-exceeds-parent"
	RefreshLowersAllocation = "refresh-lowers-allocation"
)

func refreshFails(text string) Spec {
	return Spec{Kind: Computed, Phase: Allocation, Text: "The new configuration is not applied: " + text}
}

var capacityRefresh = map[string]Spec{
	Refreshed:               {Kind: Computed, Phase: Allocation, Text: "The queues take their new configuration at {at}."},
	RefreshDropsRunning:     refreshFails("{queue} must be stopped before it is removed or becomes a parent."),
	RefreshDropsApps:        refreshFails("{queue} still has apps, and removing or converting such a queue is not modelled."),
	RefreshRestartsDraining: refreshFails("{queue} is draining, and cannot run again until its last app has ended."),
	RefreshChangesParent:    refreshFails("{queue} cannot turn auto-create-child-queue on or off while the scheduler runs."),
	RefreshExceedsParent:    refreshFails("the percentages of the leaves created under {queue} sum to more than its own, which Hadoop does not allow with fail-on-exceeding-parent-capacity."),
	RefreshLowersAllocation: refreshFails("the maximum allocation of {queue} can be raised but not lowered while the scheduler runs."),
}
