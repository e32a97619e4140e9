package trace

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// columnNames lists, for each column, the headings that mean it: in lower case, and without spaces or a unit.
var columnNames = [][]string{
	{"name", "job", "jobname", "app", "appname", "application", "applicationname"},
	{"id", "jobid", "appid", "applicationid"},
	{"queue", "queuename", "pool"},
	{"user", "username", "owner"},
	{"priority"},
	{"date", "day"},
	{"submit", "submitted", "submittime", "submittedat", "submitat", "submission", "submissiontime", "arrival", "arrivaltime"},
	{"start", "started", "starttime", "startedtime", "startedat", "time"},
	{"end", "ended", "endtime", "finish", "finished", "finishtime", "finishedtime", "finishedat"},
	{"duration", "taskduration", "runtime", "elapsed", "elapsedtime"},
	{"tasks", "taskcount", "numtasks", "containers", "numcontainers", "executors", "numexecutors", "count"},
	{"memory", "mem", "taskmemory", "taskmem", "task", "containermemory", "container", "executormemory", "memorypertask"},
	{"vcores", "cores", "cpu", "cpus", "taskvcores", "containervcores", "executorcores"},
	{"gpus", "gpu", "numgpus", "taskgpus", "gpuspertask", "executorgpus", "yarniogpu"},
	{"ammemory", "ammem", "am", "drivermemory"},
	{"amvcores", "amcores", "drivercores"},
	{"label", "nodelabel", "partition"},
	{"stage"},
}

// column is where a table has one of them.
type column struct {
	index int
	// unit is what the heading says that bare numbers count, if it does.
	heading, unit string
}

// header is a table's row of headings.
type header struct {
	separator rune
	// above counts the lines before it.
	above   int
	cells   []string
	columns map[string]column
	unknown []string
}

// meaningOf finds the column that a heading names. The name is empty if there is none.
func meaningOf(heading string) (name, unit string) {
	letters := strings.Map(func(c rune) rune {
		if !unicode.IsLetter(c) {
			return -1
		}
		return unicode.ToLower(c)
	}, heading)
	for _, unit := range []string{"", "mb", "mib", "gb", "gib", "ms", "s", "sec", "secs", "seconds", "min", "mins", "minutes", "h", "hours", "utc"} {
		bare, hasUnit := strings.CutSuffix(letters, unit)
		for _, names := range columnNames {
			// "Task" by itself is no size.
			needsUnit := bare == "task" || bare == "container"
			if hasUnit && slices.Contains(names, bare) && (!needsUnit || phrase.IsSizeUnit(unit) && unit != "") {
				return names[0], strings.TrimSuffix(unit, "utc")
			}
		}
	}
	return "", ""
}

// findHeader looks below any title for a row of headings that describes jobs. It returns nil if there is none.
func findHeader(head string) *header {
	const mostLinesAbove, longestHeader = 30, 10_000
	above := 0
	for line := range strings.Lines(withLineFeeds(head)) {
		for _, separator := range ",;\t|" {
			if len(line) > longestHeader || !strings.ContainsRune(line, separator) {
				continue
			}
			cells, _ := newRows(strings.NewReader(line), separator).Read() // A line that is no row has no cells.
			if h := headerOf(cells); h.describesJobs() {
				h.separator = separator
				h.above = above
				return h
			}
		}
		above++
		if above > mostLinesAbove {
			break
		}
	}
	return nil
}

func headerOf(cells []string) *header {
	h := &header{cells: cells, columns: map[string]column{}}
	for i, cell := range cells {
		cell = strings.TrimSpace(cell)
		name, unit := meaningOf(cell)
		isHeading := name != "" && !strings.ContainsAny(cell, "{}=") && !h.has(name)
		if isHeading {
			h.columns[name] = column{index: i, heading: cell, unit: unit}
		} else if cell != "" {
			h.unknown = append(h.unknown, phrase.Quote(cell))
		}
	}
	return h
}

func (h *header) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return h.columns[name].heading != "" })
}

// describesJobs is false for the tables that Hadoop's commands print, which say too little of time or size.
func (h *header) describesJobs() bool {
	return len(h.columns) >= 3 && h.has("duration", "end") || len(h.columns) >= 4 && h.has("tasks") && h.has("memory")
}

func isTable(head string) bool { return findHeader(head) != nil }

func newRows(source io.Reader, separator rune) *csv.Reader {
	rows := csv.NewReader(source)
	rows.Comma = separator
	rows.FieldsPerRecord = -1
	rows.LazyQuotes = true
	rows.TrimLeadingSpace = separator != '\t'
	return rows
}

// withLineFeeds mends a text whose lines end in a carriage return alone, as older Macs save them.
func withLineFeeds(text string) string {
	if strings.Contains(text, "\n") {
		return text
	}
	return strings.ReplaceAll(text, "\r", "\n")
}

// lineSource passes a stream on line by line, and stops at a line that is too long to be a row.
type lineSource struct {
	stream *bufio.Reader
	end    byte
	rest   []byte
}

func (s *lineSource) Read(into []byte) (int, error) {
	if len(s.rest) == 0 {
		line, err := s.stream.ReadSlice(s.end)
		if errors.Is(err, bufio.ErrBufferFull) {
			return 0, errors.New("a line is longer than 256 KiB")
		}
		if len(line) == 0 {
			return 0, err
		}
		if last := len(line) - 1; line[last] == s.end {
			line[last] = '\n'
		}
		s.rest = line
	}
	n := copy(into, s.rest)
	s.rest = s.rest[n:]
	return n, nil
}

// tableReader is a table being read.
type tableReader struct {
	*reader
	*header
	cells []string
	jobs  []*tableJob
	// staged finds the job that a further stage belongs to.
	staged map[string]*tableJob
	dates  dateOrder
	// guessesSeconds says that some time had no unit, in its cell or in its heading.
	guessesSeconds bool
}

// tableJob is a job whose times may still depend on the order of day and month.
type tableJob struct {
	app    scenario.App
	line   int
	submit moment
	rows   []tableTasks
}

type tableTasks struct {
	kind  scenario.Request
	count int64
	// The tasks last from one moment to another.
	from, to moment
}

func readTable(r *reader) {
	t := &tableReader{reader: r, header: findHeader(r.head), staged: map[string]*tableJob{}}
	source := &lineSource{stream: r.stream, end: '\n'}
	if !strings.Contains(r.head, "\n") {
		source.end = '\r'
	}
	for range t.above + 1 {
		_, _ = r.stream.ReadSlice(source.end) // These lines are in the head.
	}
	rows := newRows(source, t.separator)
	for count := int64(1); !r.refused; count++ {
		cells, err := rows.Read()
		if err != nil {
			r.failed(err)
			break
		}
		line, _ := rows.FieldPos(0)
		r.line = t.above + 1 + line
		t.cells = cells
		t.readRow()
		r.checkCount(int64(len(t.jobs)), limit.TraceApps, "apps")
		r.checkCount(count, limit.TraceEntries, "rows")
	}
	t.finishTable()
}

func (t *tableReader) cell(name string) string {
	c, isColumn := t.columns[name]
	if !isColumn || c.index >= len(t.cells) {
		return ""
	}
	// A spreadsheet's guard against formulas is no part of a value.
	text := strings.TrimPrefix(strings.TrimSpace(t.cells[c.index]), "'")
	if strings.HasPrefix(text, `="`) {
		text = strings.Trim(text[1:], `"`)
	}
	return text
}

// isNoJob finds the rows that spreadsheets have besides their data, and counts those that say something.
func (t *tableReader) isNoJob() bool {
	filled := slices.DeleteFunc(slices.Clone(t.cells), func(cell string) bool { return strings.Trim(cell, " \t\u00a0\x1a") == "" })
	isRule := !slices.ContainsFunc(filled, func(cell string) bool { return strings.Trim(cell, " -:=") != "" })
	if isRule || slices.Equal(t.cells, t.header.cells) {
		return true
	}
	first := strings.ToLower(strings.Trim(filled[0], " :"))
	isTotal := slices.Contains([]string{"total", "totals", "grand total", "sum", "subtotal"}, first) && t.cell("queue") == ""
	isTotal = isTotal || first == "total" && t.cell("submit") == "" && t.cell("start") == ""
	if len(filled) == 1 || isTotal || strings.HasPrefix(first, "#") && len(filled) < len(t.columns) {
		t.leaveOut("row", "with a note or a total")
		return true
	}
	return false
}

func (t *tableReader) readRow() {
	if t.isNoJob() {
		return
	}
	if extra := t.cells[min(len(t.header.cells), len(t.cells)):]; strings.TrimSpace(strings.Join(extra, "")) != "" {
		t.refuse("this row has more cells than there are headings; put a value that holds %q in quotes", t.separator)
		return
	}
	name := cmp.Or(t.cell("name"), t.cell("id"))
	stage := t.wholeNumber("stage", 1)
	key := t.cell("name") + "\n" + t.cell("id")
	job := t.staged[key]
	if job == nil || stage <= 1 && job.rows[len(job.rows)-1].kind.Stage > 1 || t.startsAnother(job, stage) {
		job = t.newJob(name)
		if job == nil {
			return
		}
		t.jobs = append(t.jobs, job)
	}
	if t.has("stage") {
		t.staged[key] = job
	}
	job.rows = append(job.rows, t.readTasks(job, stage))
}

// startsAnother reports whether a row of the first stage has a submission of its own, as a job that recurs does.
func (t *tableReader) startsAnother(job *tableJob, stage int64) bool {
	submit, isGiven := t.moment(t.submitColumn())
	return stage <= 1 && isGiven && submit != job.submit
}

func (t *tableReader) submitColumn() string {
	switch {
	case t.has("submit"):
		return "submit"
	case t.has("start"):
		return "start"
	}
	return "date"
}

func (t *tableReader) newJob(name string) *tableJob {
	submit, isGiven := t.moment(t.submitColumn())
	if !isGiven && t.has(t.submitColumn()) {
		t.leaveOut("row", withoutSubmits)
		return nil
	}
	size := resource.Of(t.megabytes("ammemory"), t.wholeNumber("amvcores", 1))
	return &tableJob{line: t.line, submit: submit, app: scenario.App{
		Name: tidyName(name), Queue: tidyName(t.cell("queue")), User: tidyName(t.cell("user")),
		Priority: int(t.wholeNumber("priority", 0)), HasPriority: t.cell("priority") != "",
		AM: master(size, t.cell("label")),
	}}
}

func (t *tableReader) readTasks(job *tableJob, stage int64) tableTasks {
	size := resource.Of(t.megabytes("memory"), t.wholeNumber("vcores", 1)).With(resource.GPU, t.wholeNumber("gpus", 0))
	tasks := tableTasks{count: t.wholeNumber("tasks", 1), kind: scenario.Request{
		Size: size, Label: tidyName(t.cell("label")), Stage: int(stage),
	}}
	if t.cell("duration") != "" {
		tasks.to = spanOf(t.span("duration"))
		return tasks
	}
	var hasStart, hasEnd bool
	tasks.to, hasEnd = t.moment("end")
	tasks.from, hasStart = t.moment("start")
	if !hasStart {
		tasks.from = job.submit
	}
	if !hasEnd {
		t.remark("row", "without a duration, whose tasks never end")
		tasks.from = moment{}
		tasks.to = spanOf(scenario.Never)
	}
	return tasks
}

func (t *tableReader) finishTable() {
	order := t.settleDates()
	if t.refused {
		return
	}
	for _, job := range t.jobs {
		t.line = job.line
		if job.submit.kind != t.jobs[0].submit.kind {
			t.refuse("this job's time is written in another way than that on line %d; give each a date, or none", t.jobs[0].line)
		}
		var tasks taskList
		for _, row := range job.rows {
			durationMs := t.between(row.from, row.to, order)
			tasks.add(row.kind, row.count, durationMs)
			if row.count == 0 && len(job.rows) == 1 {
				job.app.LingerMs = max(durationMs, 0)
			}
		}
		job.app.SubmitMs = job.submit.ms[order]
		job.app.Tasks = tasks.requests()
		t.add(job.app)
	}
	t.describeTable()
}

func (t *tableReader) describeTable() {
	var defaults []string
	for _, lacking := range [][2]string{
		{t.submitColumn(), "a submission at 0s"}, {"tasks", "one task"}, {"memory", "tasks of 1 GB"}, {"ammemory", "an AM of 1 GB"},
	} {
		if !t.has(lacking[0]) {
			defaults = append(defaults, lacking[1])
		}
	}
	if len(defaults) > 0 {
		t.caveat += "; for lack of a column, each has " + strings.Join(defaults, ", ")
	}
	if t.guessesSeconds {
		t.caveat += "; a time without a unit is taken for seconds"
	}
	if len(t.unknown) > 0 {
		t.caveat += "; not read: " + phrase.List(t.unknown)
	}
}
