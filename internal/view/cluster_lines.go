package view

import (
	"cmp"
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
)

// A queue's waiting line, in pixels. One that never waits is its heading alone.
const (
	headingHeight = 20
	requestHeight = 16
	remarkHeight  = 20
	linesHeight   = 4 * (headingHeight + requestHeight + remarkHeight)
	// The smallest request has the least width, and the others are to its scale.
	leastRequestWidth = 17
	requestsWidth     = linesWidth - 49
)

// waitingLine is one leaf in all partitions, with those of its apps that wait.
type waitingLine struct {
	path string
	// waits says that the queue asks for something at some time in the stretch.
	waits bool
	// used and due, its guarantee or fair share, are in the view's unit.
	used, due  int64
	starvation report.Starvation
	apps       []*report.App
	// misfit is the first of them whose next container fits no node, though the cluster is not simply full.
	misfit *report.App
}

// waitingLines lists the leaves that hold or want anything during the stretch, and gives each its badge.
func (v *clusterView) waitingLines() (lines []*waitingLine) {
	byPath := v.busyLeaves()
	var paths []string
	for _, q := range v.step.Queues {
		line := byPath[q.Path]
		if line == nil {
			continue
		}
		if q.Partition == "" {
			lines = append(lines, line)
			paths = append(paths, q.Path)
		}
		line.used += v.unit.of(q.Used)
		line.due += v.unit.of(guaranteedFigure.amount(q).Add(shareFigure.amount(q)))
		if q.Fair != nil {
			line.starvation = q.Starvation
		}
	}
	v.badges = badgesFor(paths)
	misfits := map[report.Request]bool{}
	for _, app := range v.step.Apps {
		line := byPath[app.Queue]
		if line == nil || app.Waiting == 0 {
			continue
		}
		line.apps = append(line.apps, app)
		if line.misfit != nil || app.BlockedBy != report.NoRoom {
			continue
		}
		request := report.Request{Size: app.Next.Size, Label: v.labelOf(app)}
		if _, known := misfits[request]; !known {
			misfits[request] = v.fitsNoNode(request)
		}
		if misfits[request] {
			line.misfit = app
		}
	}
	return lines
}

func (v *clusterView) busyLeaves() map[string]*waitingLine {
	lines := map[string]*waitingLine{}
	var last []*report.Queue
	for _, step := range v.stretch {
		for i, q := range step.Queues {
			isUnchanged := i < len(last) && last[i] == q
			if isUnchanged || !q.Leaf {
				continue
			}
			// The Capacity Scheduler counts nothing as pending for an app that it has yet to activate.
			waits := !q.Pending.IsZero() || len(q.AMShares) > 0 && q.AMShares[0].NextApp != ""
			if lines[q.Path] == nil && (waits || !q.Used.IsZero()) {
				lines[q.Path] = &waitingLine{path: q.Path}
			}
			if waits {
				lines[q.Path].waits = true
			}
		}
		last = step.Queues
	}
	for _, app := range v.step.Apps {
		if app.Waiting > 0 {
			lines[app.Queue] = &waitingLine{path: app.Queue, waits: true}
		}
	}
	return lines
}

// labelOf is the partition that an app's next container must lie in.
func (v *clusterView) labelOf(app *report.App) string {
	i := slices.IndexFunc(v.step.Queues, func(q *report.Queue) bool { return q.Path == app.Queue })
	if app.Next.Label != "" || i < 0 || v.step.Queues[i].Capacity == nil {
		return app.Next.Label
	}
	return v.step.Queues[i].Status.DefaultLabel
}

// fitsNoNode reports whether a request is too large for the room on each node, although their room together would
// hold it, or too large even for an empty node.
func (v *clusterView) fitsNoNode(request report.Request) bool {
	size := request.Size
	// The Fair Scheduler fits vcores to a node even where it shares by memory alone.
	if !v.step.Cluster.CountsVCores && v.report.Source != report.SourceAllocations {
		size = resource.Of(size.Memory, 0)
	}
	var allFree resource.Amount
	fitsEmptyNode := false
	for _, n := range v.step.Nodes {
		if n.Label != request.Label {
			continue
		}
		free := n.Total.Sub(n.Used).NonNegative()
		if size.FitsIn(free) {
			return false
		}
		allFree = allFree.Add(free)
		fitsEmptyNode = fitsEmptyNode || size.FitsIn(n.Total)
	}
	return v.step.Pools == nil && !allFree.IsZero() && (size.FitsIn(allFree) || !fitsEmptyNode)
}

func (l *waitingLine) height() float64 {
	if l.waits {
		return headingHeight + requestHeight + remarkHeight
	}
	return headingHeight + 4
}

// shownLines picks the lines that fit beside the nodes, those that matter most first.
func (v *clusterView) shownLines(lines []*waitingLine) []*waitingLine {
	rank := func(l *waitingLine) int {
		isSelected := v.selects(subject.Subject{Kind: subject.Queue, Name: l.path})
		return firstTrue(isSelected, v.Search != "" && v.found(l.path), len(l.apps) > 0, l.waits)
	}
	count, height := 0, 0.0
	for _, line := range ranked(lines, rank) {
		height += line.height()
		if height > max(linesHeight, v.height) {
			break
		}
		count++
	}
	return foremost(lines, count, rank)
}

func (v *clusterView) drawLines(lines []*waitingLine) {
	shown := v.shownLines(lines)
	width := v.requestScale(shown)
	arrivals := v.arrivals()
	y := float64(overhang - 4)
	for _, line := range shown {
		v.drawHeading(line, y)
		if line.waits {
			row := area{linesLeft - tileGap, y + headingHeight, requestsWidth, requestHeight}
			v.placeRequests(line, row, width, arrivals)
			below := area{linesLeft, row.bottom(), linesWidth, remarkHeight - 4}
			if len(line.apps) == 0 {
				below.y = row.y
			}
			v.drawRemark(line, below)
		}
		y += line.height()
	}
	if others := len(lines) - len(shown); others > 0 {
		v.back = append(v.back, v.label("other-queues", area{linesLeft, y, linesWidth, 14}, font{size: 11, colour: "muted"},
			"and "+phrase.Plural(others, "other queue"), "+"+phrase.Plural(others, "queue")))
		y += 14
	}
	v.height = max(v.height, y)
}

// drawHeading names a queue beside its badge, with what it holds of its guarantee or share.
func (v *clusterView) drawHeading(line *waitingLine, y float64) {
	name, b := "queue-"+line.path, v.badgeOf(line.path)
	of := subject.Subject{Kind: subject.Queue, Name: line.path}
	swatch := area{linesLeft, y + 2, 22, 15}
	title := area{swatch.right() + 7, y, linesWidth - 29, 19}
	titleFont := font{size: 12, colour: "ink", bold: true}
	short := scenario.ShortName(line.path)
	holds := v.unit.figure(line.used) + " " + v.unit.label
	holdsFont := font{size: 11, colour: "muted", anchor: "end", indent: titleFont.widthOf(short) + 8}
	due, promise := v.unit.figure(line.due), "guarantee"
	if v.report.Source == report.SourceAllocations {
		promise = "fair share"
	}
	v.back = append(v.back, g.El("g", id("c", name),
		v.onPage(classes("yl-queue", when(v.selects(of), "is-selected")), h.Data("subject", of.String()), h.Data("link", of.String()),
			tip(line.path+" holds "+holds+", and its "+promise+" is "+due+" "+v.unit.label),
			v.rect("", area{linesLeft - 6, y - 1, linesWidth + 10, line.height() - 2}, look{radius: 6}, h.Class("yl-backdrop"))),
		v.rect(name+"/badge", swatch, look{fill: b.fill, stroke: b.stroke, radius: tileRadius}),
		v.text(name+"/letter", swatch, font{size: 10.5, colour: "ink", anchor: "middle"}, b.letter, ""),
		v.label(name+"/name", title, titleFont, titleFont.shortened(short, title.width)...),
		v.label(name+"/holds", title, holdsFont, holds+" · due "+due, holds)))
}

// requestScale is the pixels for one MB or vcore of a request.
func (v *clusterView) requestScale(lines []*waitingLine) float64 {
	var smallest, largest int64
	for _, line := range lines {
		for _, app := range line.apps {
			size := max(v.unit.of(app.Next.Size), 1)
			smallest = min(cmp.Or(smallest, size), size)
			largest = max(largest, size)
		}
	}
	if largest == 0 {
		return 0
	}
	// A request that needs much of a node looks it, even with no smaller one beside it.
	var node int64 = 1
	for _, n := range placesOf(v.step) {
		node = max(node, v.unit.of(n.Total))
	}
	const nodeWidth = 90
	return min(max(leastRequestWidth/float64(smallest), nodeWidth/float64(node)), requestsWidth/float64(largest))
}

// arrivals lists, by app, the ids of the containers that the next step places on the nodes that are drawn.
func (v *clusterView) arrivals() map[string][]int {
	drawn := map[containerID]bool{}
	for _, t := range v.tiles {
		drawn[containerID{t.app, t.id}] = true
	}
	ids := map[string][]int{}
	for index, node := range v.oneByOne {
		for _, run := range runsOn(sameNode(v.after, node, &index)) {
			if run.Reserved || v.unit.of(run.Size) <= 0 {
				continue
			}
			for id := run.First; id < run.First+run.Count; id++ {
				if !drawn[containerID{run.App, id}] {
					ids[run.App] = append(ids[run.App], id)
				}
			}
		}
	}
	for _, ofApp := range ids {
		slices.Sort(ofApp)
	}
	return ids
}

// placeRequests lines up as many of a queue's requests as fit the row, and counts the rest.
func (v *clusterView) placeRequests(line *waitingLine, row area, scale float64, arrivals map[string][]int) {
	x, undrawn, full := row.x, 0, false
	for _, app := range line.apps {
		undrawn += app.Waiting
		width := max(float64(v.unit.of(app.Next.Size))*scale, leastRequestWidth/2)
		for i := range app.Next.Count {
			full = full || x+width > row.right()+0.5
			if full {
				break
			}
			t := &tile{
				app: app.Name, queue: app.Queue, count: 1, size: app.Next.Size, am: app.Next.AM, state: waiting,
				subject: appSubject(app.Name).With("waiting"), areas: []area{{x, row.y, width, row.height}},
			}
			if i < len(arrivals[app.Name]) {
				t.id = arrivals[app.Name][i]
			} else {
				// Counted from the back, a request keeps its name as the line moves up.
				t.name = "wait-" + app.Name + "/" + strconv.Itoa(app.Waiting-i)
			}
			v.tiles = append(v.tiles, t)
			x += width
			undrawn--
		}
	}
	if undrawn > 0 {
		count := phrase.Count(int64(undrawn))
		v.front = append(v.front, v.label("more-"+line.path, area{x + 4, row.y, clusterWidth - x, row.height},
			font{size: 10.5, colour: "muted"}, "+"+count, "+…"))
	}
}

var shortBlockerWords = map[report.Blocker]string{
	report.MaxRunningApps: "app limit", report.ClusterAMShare: "AM limit", report.QueueAMShare: "AM limit", report.UserAMShare: "AM limit",
	report.Label: "node label", report.QueueMax: "at maximum", report.UserLimit: "user limit", report.NoRoom: "no room",
	report.Heartbeat: "heartbeat",
}

func (v *clusterView) drawRemark(line *waitingLine, at area) {
	colour, texts := v.remark(line)
	of := subject.Subject{Kind: subject.Queue, Name: line.path}
	if len(line.apps) > 0 {
		of = appSubject(cmp.Or(line.misfit, line.apps[0]).Name)
	}
	v.back = append(v.back, g.El("g", id("c", "remark-"+line.path), v.onPage(h.Class("yl-remark"), h.Data("subject", of.String())),
		v.label("remark-"+line.path+"/text", at, font{size: 11, colour: colour}, texts...)))
}

// remark says what is being done for a line, or else why it does not move. The longest wording comes first.
func (v *clusterView) remark(line *waitingLine) (colour string, texts []string) {
	if len(line.apps) == 0 {
		return "muted", []string{"nothing waits"}
	}
	name := line.path
	markedFor, killedFor := v.fates.markedFor[name], v.fates.killedFor[name]
	starvation, waiting := line.starvation, 0
	for _, app := range line.apps {
		markedFor += v.fates.markedFor[app.Name]
		killedFor += v.fates.killedFor[app.Name]
		starvation = cmp.Or(starvation, app.Starvation)
		waiting += app.Waiting
	}
	first := line.apps[0]
	switch {
	case killedFor > 0:
		count := phrase.Count(int64(killedFor))
		return "error", []string{count + " killed to make room", count + " killed for it", count + " killed"}
	case markedFor > 0:
		count := phrase.Count(int64(markedFor))
		return "marked", []string{count + " marked to make room", count + " marked for it", count + " marked"}
	case line.misfit != nil:
		return "error", []string{amountText(line.misfit.Next.Size, v.step.Cluster) + " fits no node", "fits no node"}
	case starvation.Kind != "" && starvation.DueMs > v.step.TimeMs:
		left := phrase.Time(starvation.DueMs - v.step.TimeMs)
		return "warn", []string{"starved, " + left + " to timeout", "starved, " + left, "starved"}
	}
	count, why := phrase.Count(int64(waiting))+" waiting", shortBlockerWords[first.BlockedBy]
	return "muted", []string{joined(": ", count, why), why, count}
}
