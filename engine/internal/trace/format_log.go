package trace

import (
	"bufio"
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/yarnlab/yarnlab/engine/internal/further"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// This file reads the lines of a ResourceManager's log. log_apps.go works out what the apps asked for.

// isLog leaves a few pasted lines to the reader of diagnostics, unless they show a submission.
func isLog(head string) bool {
	const fewestLines = 50
	lines := 0
	for line := range strings.Lines(head) {
		_, message, isDated := cutTime(line)
		if !isDated {
			continue
		}
		if hasAny(message, "Accepted application application_", "OPERATION=Submit Application", "appId=application_") {
			return true
		}
		if hasAny(message, "server.resourcemanager.", " resourcemanager.", "RMContainerImpl", "RMAppImpl") {
			lines++
		}
	}
	return lines >= fewestLines || strings.Contains(head, "\nSTARTUP_MSG: Starting ResourceManager")
}

func hasAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

// cutTime reads the time that begins a line: 2024-03-01 08:00:00,123 as Hadoop's file has it, or 24/03/01 08:00:00.
func cutTime(line string) (ms int64, rest string, isDated bool) {
	rest = strings.TrimLeft(line, "[ ")
	var parts [7]int
	for i := range parts {
		digits := 0
		for digits < min(len(rest), 4) && rest[digits] >= '0' && rest[digits] <= '9' {
			parts[i] = parts[i]*10 + int(rest[digits]-'0')
			digits++
		}
		rest = rest[digits:]
		separators := [...]string{"-/", "-/", " T", ":", ":", ",.", ""}[i]
		goesOn := rest != "" && strings.IndexByte(separators, rest[0]) >= 0
		if digits < 2 || !goesOn && i < 5 {
			return 0, line, false
		}
		if !goesOn {
			break
		}
		rest = rest[1:]
	}
	if parts[0] < 100 {
		parts[0] += 2000
	}
	moment := time.Date(parts[0], time.Month(parts[1]), parts[2], parts[3], parts[4], parts[5], 0, time.UTC)
	return moment.UnixMilli() + int64(parts[6]%1000), rest, true
}

// logReader is a log being read.
type logReader struct {
	*reader
	// nowMs is the time of the present line. It runs on where the log's clock is put back by an hour.
	nowMs, putBackMs int64
	// zoneMs leads from the log's clock to UTC, once a line has shown both.
	zoneMs int64

	// apps are those under way, by the numbers of their ids. order lists them all, and those that have ended as nil.
	apps  map[string]*logApp
	order []*logApp
	// strangers are the apps whose submission the log does not show.
	strangers map[string]bool
	// summaries stand in for a log that shows no submission at all.
	summaries []*summary
	// lastMaster is the size of the latest AM of each queue and user, of each queue, and of all.
	lastMaster map[string]resource.Amount
	// localFor names the app whose next container is on a node that it asked for.
	localFor string

	cluster       gauge
	queues        map[string]*gauge
	lastPreemptMs int64

	hosts     []string
	hostSizes map[string]resource.Amount
	// total is the cluster's memory as last stated, and mostTotal the largest that was.
	total, mostTotal int64
}

func readLog(r *reader) {
	r.trace.HasIDs = true
	l := &logReader{
		reader: r, apps: map[string]*logApp{}, strangers: map[string]bool{}, queues: map[string]*gauge{},
		lastMaster: map[string]resource.Amount{}, hostSizes: map[string]resource.Amount{},
	}
	lines := bufio.NewScanner(r.stream)
	lines.Buffer(nil, limit.TraceRecord)
	for r.line = 1; !r.refused && lines.Scan(); r.line++ {
		if ms, message, isDated := cutTime(lines.Text()); isDated {
			l.setClock(ms)
			l.readMessage(message)
		}
	}
	if r.failed(lines.Err()) || r.refused {
		return
	}
	if len(l.order) == 0 && len(l.summaries) > 0 {
		r.caveat = totalsCaveat
		for _, s := range l.summaries {
			r.line = s.line
			r.addSummary(s)
		}
	} else {
		r.caveat = "; it shows when containers were given, not when they were asked for, so that is inferred"
		l.finishApps()
	}
	l.finishNodes()
}

func (l *logReader) setClock(ms int64) {
	const minute, hour = 60_000, 3_600_000
	switch backMs := l.nowMs - (ms + l.putBackMs); {
	case backMs > 50*minute && backMs <= hour:
		l.putBackMs += hour
		l.remark("place", "where the clock goes back by an hour, which is taken for the end of summer time")
	case backMs > minute:
		l.refuse("the time goes back here; join the files of a log with the oldest first")
	}
	l.nowMs = max(l.nowMs, ms+l.putBackMs)
}

// between is the text after one mark and before the next, or to the end. It is empty without the first.
func between(text, start, end string) string {
	_, rest, _ := strings.Cut(text, start)
	inner, _, _ := strings.Cut(rest, end)
	return strings.TrimSpace(inner)
}

// idAfter finds the numbers of the id that starts with a prefix, such as application_. An epoch is passed over.
func idAfter(text, prefix string) string {
	_, id, _ := strings.Cut(text, prefix)
	if strings.HasPrefix(id, "e") {
		_, id, _ = strings.Cut(id, "_")
	}
	rest := strings.TrimLeft(id, "0123456789_")
	return id[:len(id)-len(rest)]
}

// splitID parts the numbers of an attempt or a container into those of its app, and the attempt's own.
func splitID(id string) (app, attempt string) {
	parts := strings.SplitN(id, "_", 4)
	if len(parts) < 3 {
		return id, ""
	}
	return id[:len(parts[0])+1+len(parts[1])], parts[2]
}

// amountIn reads the first <memory:1024, vCores:1> of a text.
func amountIn(text string) resource.Amount {
	figure := func(name string) int64 {
		_, rest, _ := strings.Cut(text, name)
		n, _ := strconv.ParseInt(rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))], 10, 48) // What is none is 0.
		return n
	}
	return further.WithPrinted(resource.Of(figure("<memory:"), figure("vCores:")), text)
}

func (l *logReader) readMessage(message string) {
	has := func(part string) bool { return strings.Contains(message, part) }
	switch {
	case has("ApplicationSummary") || has("appId=application_"):
		l.readSummary(message)
	case has(" Container Transitioned from "):
		l.transition(idAfter(message, "container_"), between(message, "Transitioned from ", " "), between(message, " to ", " "))
	case has("Assigned container container_"):
		l.readAssignment(message)
	case has("OPERATION=AM Allocated Container") && has("RESOURCE="):
		l.allocate(idAfter(message, "container_"), amountIn(message))
	case has("assignedContainer application attempt="):
		l.readOffer(message)
	case has(" container preempted, "):
		l.preempt(idAfter(message, "containerId=container_"))
	case has(" State change from "):
		l.readStateChange(message)
	case has("AM registration appattempt_"):
		id, _ := splitID(idAfter(message, "appattempt_"))
		l.register(id)
	case has("application_"):
		l.readAboutApp(message)
	case has("registered with capability: "):
		l.addHost(between(message, "from node ", "("), amountIn(message))
	case has("Added node "):
		l.setTotal(amountIn(message))
	case has("Removed node "):
		l.setTotal(amountIn(message))
		l.remark("departure", "of a node; the replay has the cluster at its largest throughout")
	}
}

func (l *logReader) readAboutApp(message string) {
	has := func(part string) bool { return strings.Contains(message, part) }
	id := idAfter(message, "application_")
	switch {
	case has("Accepted application application_"):
		l.submit(id, between(message, "from user: ", ","), between(message, "in queue: ", ","))
	case has("OPERATION=Submit Application Request") && has("RESULT=SUCCESS"):
		l.submit(id, firstWord(between(message, "USER=", "\t")), firstWord(between(message, "QUEUENAME=", "\t")))
	case has("' is acceptable in queue"):
		if priority, err := strconv.Atoi(between(message, "Priority '", "'")); err == nil {
			app := l.open(id)
			app.Priority = priority
			app.HasPriority = priority != 0
		}
	case has("' is updated in queue"), has(" successfully moved from "):
		l.remark("change", "of a running app's priority or queue; each app keeps what it was submitted with")
	case has("launchTime: "):
		const quarterHour = 900_000
		if ms, err := strconv.ParseInt(between(message, "launchTime: ", " "), 10, 48); err == nil && ms >= calendarMs {
			l.zoneMs = whole(float64(ms-l.nowMs)/quarterHour) * quarterHour
		}
	}
}

func firstWord(text string) string {
	first, _, _ := strings.Cut(text, " ")
	return first
}

func (l *logReader) readStateChange(message string) {
	state := between(between(message, "State change from ", " on "), " to ", " ")
	if id, _ := splitID(idAfter(message, "appattempt_")); l.apps[id] != nil && strings.Contains(state, "UNMANAGED") {
		l.apps[id].isUnmanaged = true
	}
	id := idAfter(message, "application_")
	switch state {
	case "RUNNING":
		l.register(id)
	case "FINISHED", "FAILED", "KILLED":
		l.end(id)
	}
}

// readOffer reads the line with which the Capacity Scheduler announces an allocation.
func (l *logReader) readOffer(message string) {
	l.setTotal(amountIn(between(message, "clusterResource=", ">")))
	l.localFor = ""
	if hasAny(message, "type=NODE_LOCAL", "type=RACK_LOCAL") {
		l.localFor, _ = splitID(idAfter(message, "appattempt_"))
	}
	if between(message, "requestedPartition=", " ") != "" {
		l.remark("container", "of a node label; labels are not read from a log")
	}
}

func (l *logReader) readAssignment(message string) {
	l.allocate(idAfter(message, "container_"), amountIn(message))
	used := amountIn(between(message, "containers, ", ">"))
	free := amountIn(between(message, " used and ", ">"))
	// Where vcores are not scheduled, what is free of them can be below 0.
	if _, short, isShort := strings.Cut(between(message, " used and ", ">"), "vCores:-"); isShort {
		free.VCores = -amountIn("vCores:" + short).VCores
	}
	host, _, _ := strings.Cut(between(message, " on host ", ","), ":")
	if _, isKnown := l.hostSizes[host]; !isKnown {
		l.addHost(host, used.Add(free))
	}
}

// readSummary reads a line of key=value fields, in which a comma of a value has a backslash before it.
func (l *logReader) readSummary(message string) {
	_, list, _ := strings.Cut(message, "appId=")
	id := idAfter(list, "application_")
	l.end(id)
	if len(l.order) > 0 || id == "" {
		return
	}
	inReply := map[string]string{
		"startTime": "startedTime", "finishTime": "finishedTime", "applicationNodeLabel": "appNodeLabelExpression",
		"preemptedAMContainers": "numAMContainerPreempted", "preemptedNonAMContainers": "numNonAMContainerPreempted",
	}
	fields := map[string]string{"id": "application_" + id}
	for field := range strings.SplitSeq(strings.ReplaceAll(list, `\,`, ";"), ",") {
		key, value, _ := strings.Cut(field, "=")
		fields[cmp.Or(inReply[key], key)] = strings.TrimSpace(value)
	}
	s := l.summaryOf(fields)
	s.isKnownByItsName = false
	s.line = l.line
	l.summaries = append(l.summaries, s)
	l.checkCount(int64(len(l.summaries)), limit.TraceApps, "apps")
}

func (l *logReader) setTotal(total resource.Amount) {
	if total.Memory > 0 {
		l.total = total.Memory
		l.mostTotal = max(l.mostTotal, total.Memory)
	}
}

func (l *logReader) addHost(host string, size resource.Amount) {
	_, isKnown := l.hostSizes[host]
	if size.Memory <= 0 || !isKnown && len(l.hosts) > limit.Nodes {
		return
	}
	if !isKnown {
		l.hosts = append(l.hosts, strings.Clone(host))
		host = l.hosts[len(l.hosts)-1]
	}
	l.hostSizes[host] = size
}

// finishNodes makes the cluster as large as the log says that it was at most. Hosts that came later took others' places.
func (l *logReader) finishNodes() {
	l.line = 1
	var memory int64
	var last resource.Amount
	for _, host := range l.hosts {
		if l.mostTotal > 0 && memory >= l.mostTotal {
			break
		}
		last = l.hostSizes[host]
		memory += last.Memory
		l.addNodes(Nodes{Count: 1, Size: last})
	}
	if last.Memory > 0 && l.mostTotal-memory >= last.Memory {
		unseen := min((l.mostTotal-memory)/last.Memory, limit.Amount)
		l.addNodes(Nodes{Count: int(unseen), Size: last})
		l.caveat += "; " + strconv.FormatInt(unseen, 10) + " of the nodes never show in it, and are made up to reach its total"
	}
}
