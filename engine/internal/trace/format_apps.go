package trace

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// IsAppsReply reports whether a text starts as a reply of /ws/v1/cluster/apps that lists an app.
func IsAppsReply(head string) bool {
	head = head[:min(len(head), HeadBytes)]
	if !strings.Contains(head, "application_") {
		return false
	}
	return isAppsXML(head) || hasKey(head, "startedTime") && hasKey(head, "state") && !hasKey(head, "schedulerInfo")
}

func isAppsXML(head string) bool {
	return strings.HasPrefix(strings.TrimSpace(head), "<") && strings.Contains(head, "<app>") && strings.Contains(head, "<startedTime>")
}

// summary is the totals of one app, as /apps and the log's ApplicationSummary give them.
type summary struct {
	ID            word   `json:"id"`
	Name          word   `json:"name"`
	User          word   `json:"user"`
	Queue         word   `json:"queue"`
	State         word   `json:"state"`
	Type          word   `json:"applicationType"`
	Label         word   `json:"appNodeLabelExpression"`
	AMLabel       word   `json:"amNodeLabelExpression"`
	Unmanaged     any    `json:"unmanagedApplication"`
	Priority      number `json:"priority"`
	SubmitMs      number `json:"startedTime"`
	LaunchMs      number `json:"launchTime"`
	FinishMs      number `json:"finishedTime"`
	ElapsedMs     number `json:"elapsedTime"`
	MemorySeconds number `json:"memorySeconds"`
	VCoreSeconds  number `json:"vcoreSeconds"`
	LostMemory    number `json:"preemptedMemorySeconds"`
	LostVCores    number `json:"preemptedVcoreSeconds"`
	KilledTasks   number `json:"numNonAMContainerPreempted"`
	KilledMasters number `json:"numAMContainerPreempted"`
	// isKnownByItsName is false for a log, which calls its apps by their ids. line is the place of such a summary.
	isKnownByItsName bool
	line             int
	gpuSeconds       float64
}

// gpuSeconds finds the figure in a map of resources, as /apps writes one: with the key "entry" again and again, which
// a JSON decoder would read as a single entry.
var gpuSeconds = regexp.MustCompile(`^[^\]]*?"key"\s*:\s*"yarn.io/gpu"\s*,\s*"value"\s*:\s*"?(\d{1,15})`)

func (s *summary) readGPUSeconds(record []byte) {
	_, used, _ := bytes.Cut(record, []byte(`"resourceSecondsMap"`))
	used, _, _ = bytes.Cut(used, []byte(`"preempted`))
	if !bytes.Contains(used, []byte(resource.GPU)) {
		return
	}
	if match := gpuSeconds.FindSubmatch(used); match != nil {
		s.gpuSeconds, _ = strconv.ParseFloat(string(match[1]), 64) // The pattern admits only digits.
	}
}

const totalsCaveat = "; it has only each app's totals, so the AM's size is a guess, and the tasks are alike, " +
	"asked for at once, and sized to the app's memory-seconds and run time"

func readAppsReply(r *reader) {
	r.caveat = totalsCaveat
	r.trace.HasIDs = true
	if isAppsXML(r.head) {
		r.readAppsXML()
		return
	}
	r.eachObject(func(decode func(any) bool) {
		app := summary{isKnownByItsName: true}
		if decode(&app) {
			r.addSummary(&app)
		}
	})
}

// readAppsXML collects the elements right inside each <app>, and reads them as it would the JSON.
func (r *reader) readAppsXML() {
	decoder := xml.NewDecoder(r.stream)
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var fields map[string]string
	var field string
	for depth := 0; !r.refused; {
		token, err := decoder.Token()
		if err != nil {
			if !errors.Is(err, io.EOF) {
				r.line, _ = decoder.InputPos()
				r.refuse("this XML is broken: %v", err)
			}
			return
		}
		switch token := token.(type) {
		case xml.StartElement:
			if fields == nil && token.Name.Local == "app" {
				r.line, _ = decoder.InputPos()
				fields = map[string]string{}
				depth = 0
			}
			depth++
			field = token.Name.Local
			r.checkCount(int64(depth), limit.Nesting, "levels of XML")
		case xml.CharData:
			if fields != nil && depth == 2 && field != "" && len(fields[field]) < limit.Name {
				fields[field] += string(token)
			}
		case xml.EndElement:
			depth--
			field = ""
			if fields != nil && depth == 0 {
				r.addSummary(r.summaryOf(fields))
				fields = nil
				depth = 1
			}
		}
	}
}

// summaryOf reads fields that have the names of the JSON reply.
func (r *reader) summaryOf(fields map[string]string) *summary {
	app := &summary{isKnownByItsName: true}
	text, _ := json.Marshal(fields) // A map of strings always can be.
	if err := json.Unmarshal(text, app); err != nil {
		r.refuse("in the app that starts here, %v", err)
	}
	return app
}

func (s *summary) hasEnded() bool {
	state := strings.ToUpper(string(s.State))
	return state == "FINISHED" || state == "FAILED" || state == "KILLED"
}

// addSummary makes an app that uses as much, for as long, as the totals say.
func (r *reader) addSummary(s *summary) {
	submitMs := s.SubmitMs.positiveOr(0)
	isManaged := s.Unmanaged != true && s.Unmanaged != "true"
	neverLaunched := isManaged && s.LaunchMs.isGiven && s.LaunchMs.or(0) <= 0
	neverRan := neverLaunched && s.MemorySeconds.or(0) <= 0
	switch {
	case submitMs == 0:
		r.leaveOut("app", withoutSubmits)
		return
	case s.hasEnded() && neverRan:
		r.leaveOut("app", "that ended before getting an AM")
		return
	}
	startMs := max(s.LaunchMs.positiveOr(submitMs), submitMs)
	endMs := max(s.FinishMs.positiveOr(submitMs+s.ElapsedMs.positiveOr(0)), startMs)
	app := scenario.App{
		Name: s.appName(), Queue: string(s.Queue), User: string(s.User), SubmitMs: submitMs,
		Priority: int(s.Priority.or(0)), HasPriority: s.Priority.or(0) != 0,
	}
	if isManaged {
		app.AM = master(resource.Of(s.masterMemory(endMs-startMs), 1), partition(cmp.Or(s.AMLabel, s.Label)))
	}
	if s.LaunchMs.isGiven {
		app.Recorded = &scenario.Recorded{WaitMs: startMs - submitMs, RunMs: endMs - startMs}
		app.Recorded.Killed = int(s.KilledTasks.positiveOr(0) + s.KilledMasters.positiveOr(0))
	} else {
		r.remark("app", "without a launchTime, whose wait counts as run time")
	}
	if s.hasEnded() && s.MemorySeconds.or(0) <= 0 {
		r.remark("app", "without memorySeconds, replayed as an AM alone")
	}
	s.fillTasks(&app, endMs-startMs)
	if s.hasEnded() {
		r.addJob(app)
		return
	}

	r.remark("app", "that had not ended, so the replay stops where the history does")
	r.trace.UntilMs = max(r.trace.UntilMs, endMs)
	app.LingerMs = 0
	for i := range app.Tasks {
		app.Tasks[i].DurationMs = scenario.Never
	}
	if app.Recorded != nil {
		app.Recorded.RunMs = scenario.Never
		if neverRan {
			app.Recorded.WaitMs = scenario.Never
		}
	}
	r.add(app)
}

// appName ends in the app's number, as the names in a snapshot of the cluster do.
func (s *summary) appName() string {
	id := string(s.ID)
	if !s.isKnownByItsName {
		return id
	}
	name := []rune(cmp.Or(tidyName(string(s.Name)), "app"))
	return string(name[:min(len(name), 32)]) + id[max(strings.LastIndex(id, "_"), 0):]
}

func partition(label word) string {
	if strings.HasPrefix(string(label), "<") { // <Not set>, <DEFAULT_PARTITION>
		return ""
	}
	return string(label)
}

// The sizes that made-up containers come in: Hadoop's smallest and largest by default.
const (
	smallestMemory = 1024
	largestMemory  = 8192
)

// masterMemory guesses the framework's default, as a scheduler rounds it, unless the whole app held less.
func (s *summary) masterMemory(runMs int64) int64 {
	framework := strings.ToUpper(string(s.Type))
	isLarge := strings.Contains(framework, "MAPREDUCE") || strings.Contains(framework, "SPARK")
	heldLess := runMs > 0 && s.MemorySeconds.value > 0 && s.MemorySeconds.value*1000/float64(runMs) < 1.5*smallestMemory
	if isLarge && !heldLess {
		return 2 * smallestMemory
	}
	return smallestMemory
}

// paceMs is what a replay adds to its tasks' duration: the calls and heartbeats that start and end them.
const paceMs = 2000

// fillTasks gives an app the tasks that make up its totals, without the work that preemption made it repeat.
func (s *summary) fillTasks(app *scenario.App, runMs int64) {
	app.LingerMs = runMs
	if runMs == 0 {
		return
	}
	runSeconds := float64(runMs) / 1000
	memory := (s.MemorySeconds.value - max(s.LostMemory.value, 0)) / runSeconds
	vcores := (s.VCoreSeconds.value - max(s.LostVCores.value, 0)) / runSeconds
	if app.AM != nil {
		memory -= float64(app.AM.Size.Memory)
		vcores--
	}
	// An AM outlives its app's end by a moment, which is no task.
	const leastShare = 0.1
	if memory < leastShare*smallestMemory {
		return
	}
	perVCore := memory / max(vcores, leastShare)
	size := min(max(whole(perVCore/smallestMemory), 1)*smallestMemory, largestMemory)
	mean := memory / float64(size)
	var gpusOfEach int64
	// An app that held GPUs is taken to have one in each task.
	if gpus := s.gpuSeconds / runSeconds; gpus >= leastShare {
		gpusOfEach = 1
		mean = gpus
		size = max(whole(memory/mean/smallestMemory), 1) * smallestMemory
	}
	count := max(whole(mean+0.4), 1)
	workMs := max(runMs-paceMs, 0)
	durationMs := min(whole(float64(runMs)*mean/float64(count)), workMs)
	app.LingerMs = workMs - durationMs
	app.Tasks = []scenario.Request{counted(scenario.Request{
		Size: resource.Of(size, max(whole(vcores/mean), 1)).With(resource.GPU, gpusOfEach), Label: partition(s.Label), Stage: 1,
	}, count, durationMs)}
}
