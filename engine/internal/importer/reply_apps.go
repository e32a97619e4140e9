package importer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// liveApp is an app with what it holds at 0 s and what it still asks for.
type liveApp struct {
	name, queue, user string
	// state is the reply's. It is empty for an app that stands in for a queue's totals.
	state       string
	priority    int64
	hasPriority bool
	started     int64
	at          report.Position

	managed bool
	running bool
	// activated says that the Capacity Scheduler counts a waiting app's AM against the limit; inactive, that it does not.
	activated, inactive bool
	// am has no size until a reply states one or it is estimated.
	am          containerGroup
	amEstimated bool

	// holds is what a running app holds in each partition, and containers their number. Both include the AM.
	// They are empty where the reply does not say, as to a caller who may not view the app.
	holds      []holding
	containers int64
	// tasks are cut from holds, once the AM's size is known.
	tasks []containerGroup
	asks  []containerGroup
}

type holding struct {
	label  string
	amount resource.Amount
}

func (app *liveApp) held() (sum resource.Amount) {
	for _, h := range app.holds {
		sum = sum.Add(h.amount)
	}
	return sum
}

// readApps reads the apps that have not ended, in the order of their submission.
func (j *job) readApps(s *snapshot) {
	ended := tally{}
	var firstEnded report.Position
	for _, e := range j.entries("app") {
		state := strings.ToUpper(text(e.Element, "state"))
		if state == "FINISHED" || state == "FAILED" || state == "KILLED" {
			firstEnded = cmp.Or(firstEnded, e.in.at(e.Start))
			ended.add(state)
			continue
		}
		app := e.in.app(e.Element, state)
		s.apps = append(s.apps, app)
		s.listsRequests = s.listsRequests || child(e.Element, "resourceRequests") != nil || child(e.Element, "resourceInfo") != nil
	}
	slices.SortStableFunc(s.apps, func(a, b *liveApp) int { return cmp.Compare(a.started, b.started) })
	if ended.total > 0 {
		j.note(firstEnded, "left out, as already ended: %s (%s); to replay ended apps, use --workload, "+
			"or fetch only those with ?states=FINISHED,FAILED,KILLED", phrase.Plural(ended.total, "app"), ended)
	}
}

func (in *input) app(e *xmltree.Element, state string) *liveApp {
	id := text(e, "id")
	sequenceNumber := id[max(strings.LastIndex(id, "_"), 0):]
	label := partition(text(e, "appNodeLabelExpression"))
	diagnostics := text(e, "diagnostics")
	app := &liveApp{
		name:        shorten(cmp.Or(text(e, "name"), "app")) + sequenceNumber,
		queue:       text(e, "queue"),
		user:        text(e, "user"),
		state:       cmp.Or(state, string(report.Running)),
		priority:    in.signed(e, "priority"),
		hasPriority: text(e, "priority") != "",
		started:     in.whole(e, "startedTime"),
		at:          in.at(e.Start),
		managed:     text(e, "unmanagedApplication") != "true",
		activated:   strings.Contains(diagnostics, "Application is Activated"),
		inactive:    strings.Contains(diagnostics, "not yet activated"),
		am:          containerGroup{count: 1, label: cmp.Or(partition(text(e, "amNodeLabelExpression")), label)},
		containers:  in.whole(e, "runningContainers"),
		asks:        in.requests(e),
	}
	listsRequests := len(app.asks) > 0
	for _, usage := range children(e, "resourceInfo", "resourceUsagesByPartition") {
		name := partition(text(usage, "partitionName"))
		if used := in.amount(usage, "used"); used.Memory > 0 {
			app.holds = append(app.holds, holding{name, used})
		}
		if am := in.amount(usage, "amUsed"); am.Memory > 0 {
			app.am = containerGroup{count: 1, size: am, label: name}
		}
		if pending := in.amount(usage, "pending"); pending.Memory > 0 && !listsRequests {
			app.asks = append(app.asks, divide(pending, containersIn(pending, 0), grain(pending.Memory), name)...)
		}
	}
	if all := resource.Of(in.whole(e, "allocatedMB"), in.whole(e, "allocatedVCores")); all.Memory > 0 && len(app.holds) == 0 {
		app.holds = []holding{{label, all}}
	}
	app.running = len(app.holds) > 0 || app.state == string(report.Running)
	switch {
	case len(app.holds) > 0:
		app.containers = containersIn(app.held(), app.containers)
	case app.running:
		app.containers = 0
	case app.managed:
		app.waitForAM(diagnostics)
	}
	if app.managed && app.containers == 1 && len(app.holds) == 1 {
		app.am = containerGroup{count: 1, size: app.holds[0].amount, label: app.holds[0].label}
	}
	return app
}

// waitForAM finds the size of an AM that has not started. It is all that such an app asks for.
func (app *liveApp) waitForAM(diagnostics string) {
	if app.am.size.Memory == 0 && len(app.asks) > 0 {
		app.am.size = app.asks[0].size
		app.am.label = app.asks[0].label
	}
	// These are the Capacity Scheduler's words, and the Fair Scheduler's.
	for _, words := range []string{"AM Resource Request = ", "Resource request: "} {
		if _, request, found := strings.Cut(diagnostics, words); found && app.am.size.Memory == 0 {
			app.am.size = printedAmount(request)
		}
	}
	app.containers = 0
	app.asks = nil
}

func (in *input) requests(app *xmltree.Element) (asks []containerGroup) {
	for _, request := range children(app, "resourceRequests") {
		// The requests for hosts and racks repeat those for anywhere. One with a placement constraint names no place.
		place := text(request, "resourceName")
		ask := containerGroup{
			count: in.whole(request, "numContainers"),
			size:  in.amount(request, "capability"),
			label: partition(text(request, "nodeLabelExpression")),
		}
		if ask.count > 0 && ask.size.Memory > 0 && (place == "*" || place == "") {
			asks = append(asks, ask)
		}
	}
	return asks
}

func partition(label string) string {
	if strings.HasPrefix(label, "<") { // <Not set>, <DEFAULT_PARTITION>
		return ""
	}
	return label
}

func shorten(name string) string {
	runes := []rune(strings.Join(strings.Fields(printable(name)), " "))
	return string(runes[:min(len(runes), 32)])
}
