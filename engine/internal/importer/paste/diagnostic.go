package paste

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// cause is why a diagnostic says that an app has no AM yet.
type cause uint8

const (
	// The Capacity Scheduler's. Hadoop: CSAMContainerLaunchDiagnosticsConstants and FiCaSchedulerApp.
	queueAMLimit cause = iota + 1
	userAMLimit
	emptyCluster
	noRoom
	// The Fair Scheduler's. Hadoop: FSAppAttempt and MaxRunningAppsEnforcer.
	amShare
	maxShare
	noNode
	userRunningApps
	queueRunningApps
	// Either scheduler's: the AM has its container, or needs none.
	placed
)

func (c cause) isFair() bool { return amShare <= c && c <= queueRunningApps }

// diagnostic holds the figures of one. Those that it lacks are zero.
type diagnostic struct {
	cause     cause
	partition string
	// subject is the user or the queue that has too many apps.
	subject string
	// skipped says why the last node was passed over, if the diagnostic tells.
	skipped string

	request, largestContainer     resource.Amount
	amLimit, ownAMLimit, amUsed   resource.Amount
	partitionSize, used, queueMax resource.Amount
	// The queue's parts of the partition, from 0 to 1, if hasShares.
	share, usedShare, maxShare float64
	hasShares                  bool
	// hasZeroLimit tells a stated AM limit of 0 from one that is missing.
	hasZeroLimit bool

	at report.Position
}

// squeezed is a text without white space, which a terminal or a mail may have put anywhere in a long line.
type squeezed struct{ text, lowered string }

func (s squeezed) slice(from, to int) squeezed { return squeezed{s.text[from:to], s.lowered[from:to]} }

func (s squeezed) has(phrase string) bool { return strings.Contains(s.lowered, key(phrase)) }

// after is what follows a phrase, or "".
func (s squeezed) after(phrase string) string {
	at := strings.Index(s.lowered, key(phrase))
	if at < 0 {
		return ""
	}
	return s.text[at+len(key(phrase)):]
}

func (s squeezed) amountAfter(phrase string) resource.Amount {
	size, _, _ := amount(s.after(phrase))
	return size
}

func key(phrase string) string { return strings.ReplaceAll(lower(phrase), " ", "") }

// openings are the phrases that a diagnostic starts with, or a copy of its later part. Those of one diagnostic come in
// the order of their ranks.
var openings = []struct {
	phrase string
	rank   int
}{
	{"added to the scheduler and is not yet activated", 1}, {"Activated, waiting for resources", 1},
	{"Scheduler has assigned a container for AM", 1}, {"AM container is launched, waiting", 1},
	{"User launched the Application Master", 1},
	{"AM resource limit exceeded", 2}, {"cluster resource is empty", 2}, {"(Resource request:", 2},
	{"has reached the maximum limit of runnable", 2}, {"AM Partition =", 3},
}

// diagnostics finds every diagnostic of an app that has no running AM.
func (r *reader) diagnostics(text string) (statements []statement) {
	kept := make([]byte, 0, len(text))
	offsets := make([]int32, 0, len(text))
	for i := range len(text) {
		if c := text[i]; c != ' ' && c != '\t' && c != '\n' {
			kept = append(kept, c)
			offsets = append(offsets, int32(i))
		}
	}
	all := squeezed{string(kept), lower(string(kept))}
	starts := diagnosticStarts(all.lowered)
	for i, start := range starts {
		// The words that say whose limit it is come before the phrase that is looked for.
		const before, longest = 80, 1500
		end := min(start+longest, len(kept))
		if i+1 < len(starts) {
			end = min(end, starts[i+1])
		}
		d := readDiagnostic(all.slice(max(start-before, 0), start), all.slice(start, end))
		if d != nil {
			offset := int(offsets[start])
			statements = append(statements, statement{offset, func() { r.diagnose(d, offset) }})
		}
	}
	return statements
}

func diagnosticStarts(lowered string) (starts []int) {
	type hit struct{ at, rank int }
	var hits []hit
	for _, opening := range openings {
		phrase := key(opening.phrase)
		for from := 0; ; {
			next := strings.Index(lowered[from:], phrase)
			if next < 0 {
				break
			}
			hits = append(hits, hit{from + next, opening.rank})
			from += next + len(phrase)
		}
	}
	slices.SortFunc(hits, func(a, b hit) int { return cmp.Compare(a.at, b.at) })
	const furthestApart = 500
	for i, h := range hits {
		goesOn := i > 0 && h.rank > hits[i-1].rank && h.at-hits[i-1].at < furthestApart
		if !goesOn {
			starts = append(starts, h.at)
		}
	}
	return starts
}

// diagnose gives a diagnostic to the app that was named last. One that is quoted by itself gets an app of its own.
func (r *reader) diagnose(d *diagnostic, offset int) {
	if r.app == nil || !strings.HasPrefix(r.app.id, appPrefix) && r.app.fields[appQueue] != "" {
		r.beginApp(d.figures(), offset)
	}
	d.at = r.locate(offset)
	// A log goes on until the AM starts, but the ticket is about the wait.
	if r.app.wait == nil || d.cause != placed {
		r.app.wait = d
	}
	r.hasRead = true
}

// figures are the same for two copies of one diagnostic.
func (d *diagnostic) figures() string {
	return d.request.String() + d.amLimit.String() + d.amUsed.String() + d.partitionSize.String() + d.partition + d.subject
}

// readDiagnostic returns nil for a text that only looks like one.
func readDiagnostic(before, s squeezed) *diagnostic {
	d := &diagnostic{
		partition:     partitionOf(s.after("AM Partition =")),
		amLimit:       s.amountAfter("Queue Resource Limit for AM ="),
		ownAMLimit:    s.amountAfter("User AM Resource Limit of the queue ="),
		amUsed:        s.amountAfter("Queue AM Resource Usage ="),
		partitionSize: s.amountAfter("Partition Resource ="),
		used:          s.amountAfter("used capacity (absolute resource) ="),
		queueMax:      s.amountAfter("Max share of queue:"),
	}
	d.request, d.largestContainer, _ = amount(cmp.Or(s.after("AM Resource Request ="), s.after("(Resource request:")))
	_, _, hasLimit := amount(s.after("Queue Resource Limit for AM ="))
	d.hasZeroLimit = hasLimit && d.amLimit.Memory == 0
	percent := func(phrase string) float64 {
		n, ok := number(s.after(phrase))
		d.hasShares = d.hasShares || ok
		return min(max(n/100, 0), 1)
	}
	d.share = percent("Absolute capacity =")
	d.usedShare = percent("Absolute used capacity =")
	d.maxShare = percent("Absolute max capacity =")
	if !s.has("Absolute max capacity =") {
		d.maxShare = 1
	}
	for _, reason := range []string{"black listed", "locality is not matching", "Ignore Exclusivity mode"} {
		if s.has(reason) {
			d.skipped = reason
		}
	}
	d.readCause(squeezed{before.text + s.text, before.lowered + s.lowered}, s)
	if d.cause == 0 {
		return nil
	}
	return d
}

// readCause reads s, and looks at wider, which starts a little earlier, for whose limit it is.
func (d *diagnostic) readCause(wider, s squeezed) {
	switch {
	case s.has("AM resource limit exceeded") && wider.has("User's AM resource limit exceeded"):
		d.cause = userAMLimit
	case s.has("AM resource limit exceeded"):
		d.cause = queueAMLimit
	case s.has("cluster resource is empty"):
		d.cause = emptyCluster
	case s.has("exceeds maximum AM resource allowed"):
		d.cause = amShare
	case s.has("exceeds current queue or its parents maximum"):
		d.cause = maxShare
	case s.has("exceeds the available resources of the node"):
		d.cause = noNode
	case s.has("limit of runnable") && wider.has(`The user "`):
		d.cause = userRunningApps
		d.subject, _, _ = strings.Cut(wider.after(`The user "`), `"`)
	case s.has("limit of runnable"):
		d.cause = queueRunningApps
		d.subject, _, _ = strings.Cut(wider.after(`The queue "`), `"`)
	case s.has("Activated, waiting for resources"), s.has("Partition Resource ="):
		d.cause = noRoom
	case s.has("assigned a container for AM"), s.has("AM container is launched"), s.has("User launched the Application Master"):
		d.cause = placed
	case d.amLimit.Memory > 0 && d.amUsed.Add(d.request).Memory > d.amLimit.Memory:
		d.cause = queueAMLimit
	case d.amLimit.Memory > 0:
		d.cause = userAMLimit
	}
}

// partitionOf reads a label. The default partition's name is in angle brackets, so a web page may have swallowed it.
func partitionOf(text string) string {
	label, _, isWhole := strings.Cut(text, ";")
	if !isWhole {
		return ""
	}
	return labelOf(label)
}

func labelOf(written string) string {
	const longest = 255
	isName := strings.Trim(lower(written), "abcdefghijklmnopqrstuvwxyz0123456789-_") == ""
	if !isName || len(written) > longest || written == "DEFAULT_PARTITION" {
		return ""
	}
	return written
}
