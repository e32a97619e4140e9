// Package paste reads what people copy into a ticket: the diagnostic of an app that waits, a client's log that repeats
// it, and the output of yarn queue, yarn node and yarn application.
//
// Ticket.Read gathers what the texts state. Ticket.Plan makes of that the smallest cluster in which it all holds, and
// lists what it had to assume.
package paste

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// Ticket is what some pasted texts state. A later statement about a queue, node or app replaces an earlier one.
type Ticket struct {
	queues []*queueReport
	nodes  []*nodeReport
	apps   []*appReport

	nodesByID map[string]*nodeReport
	appsByID  map[string]*appReport
}

// fields are the values of a report, by their labels in lower case.
type fields map[string]string

type queueReport struct {
	fields
	at report.Position
}

type nodeReport struct {
	fields
	at report.Position
}

type appReport struct {
	fields
	id   string
	wait *diagnostic
	at   report.Position
}

// Read adds what a text states, and reports whether that is anything. locate places an offset of the text.
func (t *Ticket) Read(text string, locate func(offset int) report.Position) bool {
	if t.appsByID == nil {
		t.nodesByID = map[string]*nodeReport{}
		t.appsByID = map[string]*appReport{}
	}
	r := &reader{Ticket: t, locate: locate}
	text = unescape(text)
	statements := slices.Concat(r.labelled(text), r.rows(text), r.diagnostics(text))
	slices.SortStableFunc(statements, func(a, b statement) int { return cmp.Compare(a.offset, b.offset) })
	for _, s := range statements {
		s.apply()
	}
	return r.hasRead
}

// statement is one thing that a text says. What it is about depends on those before it, so they apply in order.
type statement struct {
	offset int
	apply  func()
}

// reader goes through one text.
type reader struct {
	*Ticket
	locate  func(offset int) report.Position
	hasRead bool
	// The report that labelled values now go to: at most one of the three.
	queue *queueReport
	node  *nodeReport
	app   *appReport
}

func (r *reader) beginQueue(name string, offset int) {
	r.node, r.app = nil, nil
	r.queue = &queueReport{fields{queueName: name}, r.locate(offset)}
	r.queues = append(r.queues, r.queue)
}

func (r *reader) beginNode(id string, offset int) {
	r.queue, r.app = nil, nil
	r.node = r.nodesByID[id]
	if r.node == nil {
		r.node = &nodeReport{fields{}, r.locate(offset)}
		r.nodesByID[id] = r.node
		r.nodes = append(r.nodes, r.node)
	}
	r.hasRead = true
}

func (r *reader) beginApp(id string, offset int) {
	r.queue, r.node = nil, nil
	r.app = r.appsByID[id]
	if r.app == nil {
		r.app = &appReport{fields: fields{}, id: id, at: r.locate(offset)}
		r.appsByID[id] = r.app
		r.apps = append(r.apps, r.app)
	}
}

// escapes are those of a log quoted in JSON or in a web page. Each keeps its length, so that offsets hold.
var escapes = strings.NewReplacer(
	`\u003c`, "<     ", `\u003e`, ">     ", `\u003d`, "=     ", `\u0027`, "'     ", `\"`, ` "`, `\'`, ` '`,
	"&lt;", "<   ", "&gt;", ">   ", "&quot;", `"     `, "&apos;", "'     ", "&#39;", "'    ", "’", "'  ", "“", `"  `, "”", `"  `,
)

var escapedLines = strings.NewReplacer(`\n`, " \n", `\t`, " \t", `\r`, "  ")

func unescape(text string) string {
	// Elsewhere a backslash may be that of a user's name, as in CORP\tom.
	if strings.Contains(text, `\t `) || strings.Contains(text, `\n\t`) {
		text = escapedLines.Replace(text)
	}
	return escapes.Replace(text)
}

// lower keeps each byte in its place, which strings.ToLower does not.
func lower(text string) string {
	lowered := []byte(text)
	for i, c := range lowered {
		if 'A' <= c && c <= 'Z' {
			lowered[i] = c + 'a' - 'A'
		}
	}
	return string(lowered)
}

// number reads the figure that starts a text. Java writes it with a comma in many locales, and a small one with an E.
func number(text string) (n float64, ok bool) {
	figure := text[:len(text)-len(strings.TrimLeft(text, "-0123456789.,eE"))]
	n, err := strconv.ParseFloat(strings.ReplaceAll(strings.TrimRight(figure, ".,eE-"), ",", "."), 64)
	if err != nil {
		return 0, false
	}
	return max(min(n, limit.Amount), -limit.Amount), true
}

func (f fields) number(label string) (float64, bool) { return number(f[label]) }

func (f fields) whole(label string) int64 {
	n, _ := f.number(label)
	return int64(max(n, 0))
}

var amountPattern = regexp.MustCompile(`^<?memory:(\d+)(?:,maxmemory:(\d+))?,vcores:(\d+)(?:,maxvcores:(\d+))?`)

// amount reads the resource that starts a text, as in <memory:2048, vCores:1>, and the maximum that an AM's may carry.
func amount(text string) (size, most resource.Amount, ok bool) {
	const longest = 200
	squeezed := strings.Join(strings.Fields(lower(text[:min(len(text), longest)])), "")
	found := amountPattern.FindStringSubmatch(squeezed)
	if found == nil {
		return size, most, false
	}
	figure := func(i int) int64 {
		n, _ := number(found[i])
		return int64(n)
	}
	return resource.Of(figure(1), figure(3)), resource.Of(figure(2), figure(4)), true
}

func (f fields) amount(label string) resource.Amount {
	size, _, _ := amount(f[label])
	return size
}
