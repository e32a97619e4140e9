package trace

import (
	"bufio"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/internal/savedform"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// reader is one trace being read.
type reader struct {
	// readsDevices says that the format's GPUs and FPGAs are replayed.
	readsDevices bool
	name, format string
	head         string
	stream       *bufio.Reader
	// line is where the present record starts.
	line     int
	problems *problem.List
	refused  bool

	trace                             Trace
	entries, tasks, containers, nodes int64
	// hasCalendar says that submissions are moments, and not times since the start.
	hasCalendar bool
	// caveat says what the format cannot tell.
	caveat  string
	tallies []tally
}

// tally counts the records of which one thing has to be said.
type tally struct {
	// before and after stand around the count of nouns.
	before, noun, after string
	count               int64
	first               report.Position
}

func (r *reader) at() report.Position { return report.Position{File: r.name, Line: r.line, Column: 1} }

// refuse keeps only the first fault, since the records after it most likely have the same.
func (r *reader) refuse(format string, args ...any) {
	if !r.refused {
		r.refused = true
		r.problems.Refuse(r.at(), format, args...)
	}
}

// leaveOut counts a record that is not replayed.
func (r *reader) leaveOut(noun, why string) { r.count("left out: ", noun, why) }

// remark counts a record that is replayed, but not just as it stands.
func (r *reader) remark(noun, how string) { r.count("not exact: ", noun, how) }

func (r *reader) count(before, noun, after string) {
	i := slices.IndexFunc(r.tallies, func(t tally) bool { return t.noun == noun && t.after == after })
	if i < 0 {
		i = len(r.tallies)
		r.tallies = append(r.tallies, tally{before: before, noun: noun, after: after, first: r.at()})
	}
	r.tallies[i].count++
}

// calendarMs is the least number that is taken for milliseconds since 1970. It is in 1973.
const calendarMs = 100_000_000_000

// add checks the app of the present record, and keeps it. Its SubmitMs may be a moment of the calendar.
func (r *reader) add(app scenario.App) {
	app.Name = cmp.Or(tidyName(app.Name), "app"+strconv.Itoa(len(r.trace.Apps)+1))
	app.Queue = tidyName(app.Queue)
	app.User = cmp.Or(tidyName(app.User), scenario.DefaultUser)
	app.FinishMs = scenario.Never
	app.At = r.at()
	app.QueueAt = app.At
	isValid := app.SubmitMs >= 0 && isSpan(app.LingerMs) && max(app.Priority, -app.Priority) <= limit.Amount
	if recorded := app.Recorded; recorded != nil {
		isValid = isValid && isSpanOrNever(recorded.WaitMs) && isSpanOrNever(recorded.RunMs) && isAmount(int64(recorded.Killed))
	}
	if app.AM != nil {
		isValid = r.settle(app.AM) && isValid
	}
	for i := range app.Tasks {
		task := &app.Tasks[i]
		isValid = r.settle(task) && isValid
		task.StartsEarly = task.StartsEarly && task.Stage > app.Tasks[0].Stage
	}
	if !isValid {
		r.leaveOut("app", "with a negative or impossibly large figure")
		return
	}
	for _, task := range app.Tasks {
		r.tasks += int64(task.Count)
	}
	r.entries += int64(len(app.Tasks))
	r.hasCalendar = r.hasCalendar || app.SubmitMs >= calendarMs
	r.trace.Apps = append(r.trace.Apps, app)
	r.checkCount(int64(len(r.trace.Apps)), limit.TraceApps, "apps")
	r.checkCount(r.entries, limit.TraceEntries, "entries of like tasks")
	r.checkCount(r.tasks, limit.Tasks, "tasks")
}

// checkCount refuses a count that is past its limit, and reports whether reading may go on.
func (r *reader) checkCount(count, most int64, what string) bool {
	if count > most {
		r.refuse("the trace has more than the limit of %s %s", phrase.Count(most), what)
	}
	return !r.refused
}

// countContainers adds to those that the trace lists or draws one by one, and reports whether reading may go on.
func (r *reader) countContainers(more int64) bool {
	r.containers += min(more, limit.TraceContainers+1)
	return r.checkCount(r.containers, limit.TraceContainers, "single containers")
}

// settle places a request, and reports whether its figures are possible.
func (r *reader) settle(request *scenario.Request) bool {
	request.At = r.at()
	request.Label = tidyName(request.Label)
	timesAreValid := isSpanOrNever(request.DurationMs) && isSpan(request.DelayMs) && isSpan(request.StartupMs)
	return timesAreValid && isSize(request.Size) && isAmount(int64(request.Count)) && isAmount(int64(request.Stage))
}

func isSpan(ms int64) bool        { return ms >= 0 && ms <= limit.Millis }
func isSpanOrNever(ms int64) bool { return ms == scenario.Never || isSpan(ms) }
func isAmount(n int64) bool       { return n >= 0 && n <= limit.Amount }

func isSize(size resource.Amount) bool {
	isImpossible := func(kind resource.Kind) bool { return !isAmount(size.Get(kind)) }
	return !slices.ContainsFunc(resource.KindsOf(size), isImpossible)
}

// tidyName makes one short line of a name.
func tidyName(name string) string {
	const mostBytes = 200
	name = strings.ToValidUTF8(name[:min(len(name), mostBytes)], "")
	isBreak := func(c rune) bool { return unicode.IsSpace(c) || unicode.IsControl(c) || !savedform.FitsYAML(c) }
	return strings.Clone(strings.Join(strings.FieldsFunc(name, isBreak), " "))
}

// addNodes keeps nodes, as one entry with those before them if they are alike.
func (r *reader) addNodes(nodes Nodes) {
	if !isSize(nodes.Size) || nodes.Count < 0 {
		r.leaveOut("node", "with a negative or impossibly large figure")
		return
	}
	r.nodes += int64(nodes.Count)
	if !r.checkCount(r.nodes, limit.Nodes, "nodes") || nodes.Count == 0 {
		return
	}
	nodes.At = r.at()
	nodes.Label = tidyName(nodes.Label)
	nodes.Shared = nodes.Shared && nodes.Label != ""
	if count := len(r.trace.Nodes); count > 0 {
		last := &r.trace.Nodes[count-1]
		if last.Size == nodes.Size && last.Label == nodes.Label && last.Shared == nodes.Shared {
			last.Count += nodes.Count
			return
		}
	}
	r.trace.Nodes = append(r.trace.Nodes, nodes)
}

// finish starts the clock at the first submission, and writes the notes.
func (r *reader) finish() {
	t := &r.trace
	t.Apps = bySubmission(t.Apps)
	r.line = 1
	if r.hasCalendar {
		t.ZeroMs = t.Apps[0].SubmitMs
		for i := range t.Apps {
			t.Apps[i].SubmitMs -= t.ZeroMs
		}
		if t.UntilMs != scenario.Never {
			t.UntilMs = min(max(t.UntilMs-t.ZeroMs, 0), limit.Millis)
		}
	}
	if last := len(t.Apps) - 1; last >= 0 && t.Apps[last].SubmitMs > limit.Millis {
		r.line = t.Apps[0].At.Line
		r.refuse("this app and the one on line %d are submitted more than 10 years apart", t.Apps[last].At.Line)
		return
	}
	isEmpty := len(t.Apps) == 0 && (len(t.Nodes) == 0 || len(r.tallies) > 0)
	if isEmpty {
		var causes strings.Builder
		for _, counted := range r.tallies {
			causes.WriteString("; " + counted.String())
		}
		r.refuse("this %s has nothing to replay%s", r.format, causes.String())
		return
	}
	r.note(r.at(), "this "+r.format+" gives "+r.contents()+r.caveat)
	for _, counted := range r.tallies {
		r.note(counted.first, counted.String())
	}
}

func (r *reader) note(at report.Position, message string) {
	r.problems.Warn(report.Note, at, "%s", message)
}

func (r *reader) contents() string {
	var parts []string
	if apps := len(r.trace.Apps); apps > 0 {
		parts = append(parts, phrase.Plural(apps, "app"))
	}
	if r.nodes > 0 && !r.trace.NodesAreImplied {
		parts = append(parts, phrase.Plural(r.nodes, "node"))
	}
	return strings.Join(parts, " and ")
}

func (t tally) String() string { return t.before + phrase.Plural(t.count, t.noun) + " " + t.after }

// bySubmission sorts apps by their time, and keeps the order of those that share one.
func bySubmission(apps []scenario.App) []scenario.App {
	order := make([]*scenario.App, len(apps))
	for i := range apps {
		order[i] = &apps[i]
	}
	earlier := func(a, b *scenario.App) int { return cmp.Compare(a.SubmitMs, b.SubmitMs) }
	if slices.IsSortedFunc(order, earlier) {
		return apps
	}
	slices.SortStableFunc(order, earlier)
	sorted := make([]scenario.App, len(apps))
	for i, app := range order {
		sorted[i] = *app
	}
	return sorted
}

// numberNamesakes calls the second app of a name name-2, and so on. taken holds every name as a key.
func numberNamesakes(apps []scenario.App, taken map[string]int64) {
	seen := map[string]int{}
	for i := range apps {
		name := apps[i].Name
		seen[name]++
		for isTaken := seen[name] > 1; isTaken; {
			apps[i].Name = name + "-" + strconv.Itoa(seen[name])
			_, isTaken = taken[apps[i].Name]
			if isTaken {
				seen[name]++
			}
		}
		taken[apps[i].Name] = 0
	}
}
