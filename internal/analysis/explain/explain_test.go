package explain

import (
	"slices"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
)

// A tree of root, queueA (with queueB and queueC) and queueD. queueB has borrowed, and queueD wants its room.
func matrix(used, conf string) string {
	return "yarnlab: 1\ndefaults: tests\nuntil: 15s\nconf: {" + conf + "}\nqdata: |\n  100 50 25 25 50\n  100 100 100 100 100\n  " + used +
		"\n  20 0 0 0 20\n  0 0 0 0 0\n  3 2 1 1 1\n  -1 -1 1 1 1\n  2 2 0 0 0\n"
}

// One app fills a node, and another comes at 1 s.
func fair(conf, hogQueue, lateQueue string, hogTasks string) string {
	return "yarnlab: 1\nuntil: 9s\nconf: {yarn.scheduler.fair.preemption: true" + conf + "}\n" +
		`allocations: <allocations><queue name="a">` + hogQueue + `</queue><queue name="b">` + lateQueue + "</queue></allocations>\n" +
		"nodes: [{memory: 8192, vcores: 16}]\napps:\n  - {name: hog, queue: a, tasks: [" + hogTasks + "]}\n" +
		"  - {name: late, queue: b, submit: 1s, tasks: [{count: 4, memory: 1024}]}\n  - {name: lost, queue: root}\n"
}

func run(t *testing.T, text string) *report.Report {
	t.Helper()
	scenario, err := engine.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	r, err := engine.Run(t.Context(), scenario, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAnswers(t *testing.T) {
	const (
		borrowed, nothingFor = "100 70 45 25 30", "Why nothing is preempted for it"
		timeout, eight       = "<fairSharePreemptionTimeout>5</fairSharePreemptionTimeout>", "{count: 8, memory: 1024}"
	)
	for name, tc := range map[string]struct {
		text          string
		step          int
		subject       string
		section, want string
	}{
		"the dead zone":              {matrix("100 52 27 25 48", ""), 0, "appC", nothingFor, "dead-zone"},
		"within the guarantee":       {matrix(borrowed, ""), 0, "appB", "Why nothing is taken from it", "within-guarantee"},
		"preemption disabled":        {matrix(borrowed, "yarn.scheduler.capacity.root.queueA.disable_preemption: true"), 0, "appC", nothingFor, "preemption-disabled"},
		"room is being made":         {matrix(borrowed, ""), 0, "appC", "What preemption does for it", "chosen-as-newest"},
		"this container":             {matrix(borrowed, ""), 5, "appA/44", "", "chosen-as-newest"},
		"and its fate":               {matrix(borrowed, ""), 5, "appA/44", "What happened to it", "container-killed"},
		"not this one":               {matrix(borrowed, ""), 0, "appA/3", "What was taken instead", "chosen-as-newest"},
		"ideal shares by round":      {matrix(borrowed, ""), 0, "queueD.ideal", "Round by round", "ideal-offer"},
		"a parent's extras":          {matrix(borrowed, ""), 0, "queueA.preemptableExtra", "", "parent-extra"},
		"follow from its children":   {matrix(borrowed, ""), 0, "queueA.preemptableExtra", "From its children", "extra-preemptable"},
		"a running app gets no more": {fair("", "", timeout, eight), 2, "late", "", "fair-no-room"},
		"the timeout is not reached": {fair("", "", timeout, eight), 2, "late", nothingFor, "fair-app-clock-runs"},
		"below the threshold": {
			fair(", yarn.scheduler.fair.preemption.cluster-utilization-threshold: 1", "", timeout, eight), 9, "late", nothingFor, "fair-below-utilization",
		},
		"no node would help": {fair("", "", timeout, "{count: 1, memory: 8192}"), 6, "late", nothingFor, "fair-no-node-helps"},
		"a rejection":        {fair("", "", timeout, eight), 9, "lost", "", "fair-rejected-parent-queue"},
	} {
		t.Run(name, func(t *testing.T) {
			r := run(t, tc.text)
			about, err := Resolve(r, tc.subject)
			if err != nil {
				t.Fatal(err)
			}
			answer, err := Why(r, tc.step, about)
			if err != nil {
				t.Fatal(err)
			}
			if got := reasonsBySection(answer); !slices.Contains(got[tc.section], tc.want) {
				t.Errorf("want %s under %q, got %q: %v", tc.want, tc.section, answer.Text, got)
			}
		})
	}
}

func reasonsBySection(a *Answer) map[string][]string {
	reasons := map[string][]string{}
	if a.Because != nil {
		reasons[""] = []string{a.Because.Reason}
	}
	for _, s := range a.Sections {
		for _, e := range s.Entries {
			reasons[s.Title] = append(reasons[s.Title], e.Reason)
		}
	}
	return reasons
}

func TestPhasesHoldEveryDecisionOfAStepOnce(t *testing.T) {
	for _, text := range []string{matrix("100 70 45 25 30", ""), fair("", "", "", "{count: 8, memory: 1024}")} {
		r := run(t, text)
		for index := 1; index < len(r.Steps); index++ {
			count := 0
			for _, phase := range Phases(r, index) {
				count += len(phase.Entries) + phase.Omitted
			}
			if want := len(r.Steps[index].Decisions); count != want {
				t.Errorf("%s, step %d: the phases hold %d of %d decisions", r.Source, index, count, want)
			}
		}
	}
}

func TestStory(t *testing.T) {
	var got []string
	for _, moment := range StoryOf(run(t, matrix("100 70 45 25 30", ""))).Moments {
		got = append(got, moment.Text)
	}
	want := "appA is asked to give up 20 containers. appA loses 20 containers to kills. appC gains 20 containers."
	if strings.Join(got, " ") != want {
		t.Errorf("got %q", got)
	}
}

func TestAHistoryTellsEachThingOnce(t *testing.T) {
	answer, err := Why(run(t, matrix("100 70 45 25 30", "")), 5, subject.Subject{Kind: subject.App, Name: "appA"})
	if err != nil {
		t.Fatal(err)
	}
	if got := reasonsBySection(answer)[takenFrom]; !slices.Equal(got, []string{"chosen-as-newest", "container-marked", "container-killed"}) {
		t.Errorf("got %v", got)
	}
}
