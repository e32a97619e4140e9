package panel

import (
	"errors"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// blank is the least scenario of its kind that runs and draws something.
type blank struct {
	source      scenario.Source
	label, text string
}

const blankWorkload = `nodes:
  - {count: 4, memory: 8192, vcores: 8}
apps:
  - {name: app1, queue: default, am: {memory: 1024, vcores: 1}, tasks: [{count: 4, memory: 1024, vcores: 1}]}
`

var blanks = []blank{
	{scenario.QData, "Matrix", `yarnlab: 1
qdata: |
  //  /    A    B
  { 100,  50,  50 },  // abs
  { 100, 100, 100 },  // maxCap
  {   0,   0,   0 },  // used
  {   0,   0,   0 },  // pending
  {   0,   0,   0 },  // reserved
  {   2,   1,   1 },  // apps
  {  -1,   1,   1 },  // req granularity
  {   2,   0,   0 },  // subqueues
`},
	{scenario.CapacityScheduler, "Capacity cluster", `yarnlab: 1
capacityScheduler: |
  <configuration>
    <property>
      <name>yarn.scheduler.capacity.root.queues</name>
      <value>default</value>
    </property>
    <property>
      <name>yarn.scheduler.capacity.root.default.capacity</name>
      <value>100</value>
    </property>
  </configuration>
` + blankWorkload},
	{scenario.Allocations, "Fair cluster", `yarnlab: 1
allocations: |
  <allocations>
    <queue name="default"/>
  </allocations>
` + blankWorkload},
}

func openBlank(f *frame, e page.Event) error {
	for _, b := range blanks {
		if string(b.source) == e.Value {
			f.open(b.text)
			return nil
		}
	}
	return errors.New("there is no blank scenario of that kind")
}

func blankMenu() g.Node {
	return menuGroup("Start blank", h.Div(h.Class("blanks"), g.Map(blanks, func(b blank) g.Node {
		return widget.Button("", "blank", "", string(b.source), g.Text(b.label))
	})))
}

// dropStory leaves of an example only what it runs.
func dropStory(f *frame, _ page.Event) (err error) {
	for _, key := range []string{"title", "about", "expect"} {
		f.Text, err = scenario.Read(f.Text).Remove(key)
		if err != nil {
			return err
		}
	}
	f.say("The title, the story and the expected figures are removed. Settings takes a title of yours.")
	return nil
}

// staleStory offers dropStory once edits have made an expectation fail, since the story tells of the same figures.
func staleStory(f *frame) g.Node {
	isStale := f.reportIsCurrent() && slices.ContainsFunc(f.report.Checks, func(c report.Check) bool { return !c.Passed })
	return g.If(isStale && f.outline().scalar("about") != "", h.Div(h.Class("stale-story"),
		g.Text("This story no longer fits the figures. "), widget.Button("link", "story.drop", "", "", g.Text("Make it your own"))))
}
