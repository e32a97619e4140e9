package reason

// Rejections and waits for which the Fair Scheduler of older releases has other diagnostics.
const (
	FairRejectedByOlderRule    = "fair-rejected-by-older-rule"
	FairRejectedPastOlderRules = "fair-rejected-past-older-rules"
	FairRejectedNameOlder      = "fair-rejected-queue-name-older"
	FairRejectedPathOlder      = "fair-rejected-queue-path-older"
	FairRejectedAMSizeOlder    = "fair-rejected-am-size-older"
	FairAMQueueMaxOlder        = "fair-am-queue-max-older"
)

var fairOlderAllocation = map[string]Spec{
	FairRejectedByOlderRule: {
		Kind: Rejected, Phase: Allocation, Figures: []string{"state"},
		Text:       "{app} is rejected: it comes to the placement rule reject.",
		Diagnostic: "Application rejected by queue placement policy",
	},
	FairRejectedPastOlderRules: withDiagnostic(fairAllocation[FairRejectedByRules],
		"Unable to match app {id} to a queue placement policy, and no valid terminal queue  placement rule is configured."),
	FairRejectedNameOlder: withDiagnostic(fairAllocation[FairRejectedName],
		"Reject application {id} submitted by user {user} with an illegal queue name {queue}. The queue name cannot start/end with period."),
	FairRejectedPathOlder: withDiagnostic(fairAllocation[FairRejectedName],
		"Illegal node name at offset {offset} for queue name {queue}"),
	FairRejectedAMSizeOlder: withDiagnostic(fairAllocation[FairRejectedAMSize],
		"Invalid resource request, requested resource type=[{type}] < 0 or greater than maximum allowed allocation. "+
			"Requested resource={am:hadoop}, maximum allowed allocation={largest:hadoop}"),
	FairAMQueueMaxOlder: withDiagnostic(fairAllocation[FairAMQueueMax],
		amWaits+" (Resource request: {size:hadoop} exceeds current queue or its parents maximum resource allowed)."),
}

func withDiagnostic(spec Spec, diagnostic string) Spec {
	spec.Diagnostic = diagnostic
	return spec
}
