package importer

// Kind says what a file holds, in words for the user.
type Kind string

// role says how a file combines with those given with it.
type role uint8

const (
	// unread is the role of a file that no format recognises.
	unread role = iota
	// standsAlone is a whole scenario, which takes no other file.
	standsAlone
	// hasQueues describes the queues, and takes other files beside it.
	hasQueues
	// goesBeside adds settings, nodes or apps to the file that has the queues.
	goesBeside
)

// format is one kind of input. Its functions are in a file named format_*.go.
type format struct {
	kind Kind
	role role
	// recognise reports whether an input is of this format. It may refuse the input instead, which ends the search.
	// A format of XML, JSON or properties asks in.parsed(), so that the text is parsed once for all of them.
	recognise func(in *input) bool
	// collect, if set, hands the job what the file adds to another, before anything is written. A file that only wraps
	// others adds those as inputs.
	collect func(j *job, in *input)
	// write makes the scenario from the file that has the queues. A file that goes beside has one only if it can do
	// without such a file.
	write func(j *job, in *input)
}

// formats lists every kind of input, in the order in which they are tried.
func formats() []format {
	return []format{
		{kind: "scenario", role: standsAlone, recognise: recogniseScenario, write: keepScenario},
		{kind: hadoopTest, role: standsAlone, recognise: recogniseTest, write: writeChosenTest},
		{kind: pastedText, role: goesBeside, recognise: isPaste, collect: collectPaste, write: writePaste},
		{kind: queueWrapper, role: hasQueues, recognise: wrapsQueuesInText, collect: collectWrapper},
		{kind: siteWrapper, role: goesBeside, recognise: wrapsSite, collect: collectWrapper},
		{kind: schedulerReply, role: hasQueues, recognise: isSchedulerReply, collect: collectReplies, write: writeReply},
		{kind: "reply of /apps", role: goesBeside, recognise: isAppsReply, collect: collectReplies},
		{kind: "reply of /nodes", role: goesBeside, recognise: isNodesReply, collect: collectReplies},
		{kind: "reply of /metrics", role: goesBeside, recognise: isMetricsReply, collect: collectReplies},
		{kind: "reply of /info", role: goesBeside, recognise: isInfoReply, collect: collectReplies},
		{kind: "reply of /get-node-labels", role: goesBeside, recognise: isLabelsReply, collect: collectReplies},
		{kind: confReply, role: goesBeside, recognise: isConfReply, collect: collectConf, write: writeConfAlone},
		{kind: queueWrapper, role: hasQueues, recognise: wrapsQueuesInJSON, collect: collectWrapper},
		{kind: siteWrapper, role: goesBeside, recognise: wrapsSite, collect: collectWrapper},
		{kind: siteFile, role: goesBeside, recognise: isNamedSite, collect: collectSite, write: writeSiteAlone},
		{kind: fairFile, role: hasQueues, recognise: isFairFile, write: writeFairFile},
		{kind: capacityFile, role: hasQueues, recognise: isCapacityFile, write: writeCapacityFile},
		{kind: capacityProperties, role: hasQueues, recognise: isCapacityProperties, write: writeProperties},
		{kind: siteFile, role: goesBeside, recognise: isSite, collect: collectSite, write: writeSiteAlone},
		{kind: "matrix", role: standsAlone, recognise: isMatrix, write: writeMatrix},
		{kind: "scenario", role: standsAlone, recognise: isFaultyScenario, write: keepScenario},
	}
}

// The kinds that other code asks for.
const (
	hadoopTest   Kind = "Hadoop test"
	capacityFile Kind = "capacity-scheduler.xml"
	fairFile     Kind = "fair-scheduler.xml"
	siteFile     Kind = "yarn-site.xml"

	schedulerReply Kind = "ResourceManager reply"
	confReply      Kind = "reply of /conf"

	capacityProperties Kind = "Capacity Scheduler properties"
	pastedText         Kind = "diagnostic or command's output"
	queueWrapper       Kind = "wrapped queue file"
	siteWrapper        Kind = "wrapped yarn-site.xml"
)

// accepted ends the message about an input that is of no format.
const accepted = "a scenario, a qData matrix, a Hadoop preemption test, capacity-scheduler.xml, fair-scheduler.xml, yarn-site.xml, " +
	"key=value properties, a ConfigMap or an export that holds them, an app's diagnostic, the output of yarn queue, node or application, " +
	"or a reply of /ws/v1/cluster/scheduler"
