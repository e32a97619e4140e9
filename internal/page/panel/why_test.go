package panel_test

import (
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/internal/page/headless"
)

const hostileName = "<img src=x>"

// The second app waits on the AM limit. Its name is markup.
const heldBack = `yarnlab: 1
allocations: <allocations><queue name="a"><maxAMShare>0.125</maxAMShare></queue></allocations>
nodes: [{memory: 8192, vcores: 40}]
apps: [{name: first, queue: a, am: {memory: 1024}}, {name: "` + hostileName + `", queue: a, am: {memory: 1024}}]
`

func TestNamesStayTextInEveryAnswer(t *testing.T) {
	d := headless.Open(nil, heldBack)
	for _, action := range [][3]string{
		{"why.finding"}, {"set", "tab", "phases"}, {"set", "why.phase", "allocation"}, {"compare.pin"},
		{"sweep.setting", "", "root.a.maxAMShare"}, {"fix.search", hostileName}, {"fix.apply", "0"}, {"set", "tab", "compare"},
	} {
		d.Do(action[0], action[1], action[2])
		if page := d.HTML(); strings.Contains(page, "<img") || d.State.Notice != nil {
			t.Fatalf("after %q: notice %v in %s", action, d.State.Notice, page)
		}
	}
	if !strings.Contains(d.Regions["tabs"], "&lt;img src=x&gt; now starts at 0 s") {
		t.Errorf("the comparison lacks the cured app: %s", d.Regions["tabs"])
	}
}

func TestAFixOfAnOlderTextIsNotApplied(t *testing.T) {
	d := headless.Open(nil, heldBack)
	d.Do("fix.search", hostileName)
	d.Do("compare.patch", "cluster-am-share")
	edited := d.State.Text
	d.Do("fix.apply", "0")
	if d.State.Text != edited || d.State.Notice == nil {
		t.Errorf("notice %v, text %s", d.State.Notice, d.State.Text)
	}
}

// A link may carry any selection.
func TestASelectionThatNamesNothingSaysSo(t *testing.T) {
	d := headless.Open(nil, heldBack)
	for _, selection := range []string{"nonsense", "app:gone", "container:first", "container:/", "user:/", "node:", "queue.x:root", "cluster.x:"} {
		d.Do("select", "", selection)
		if !strings.Contains(d.Regions["tabs"], "ex-note") {
			t.Errorf("%s: %s", selection, d.Regions["tabs"])
		}
	}
}

func TestThePolicysFiguresAreNotZeroWhileTheMonitorIsOff(t *testing.T) {
	const monitor = "yarn.resourcemanager.scheduler.monitor.enable"
	d := example("eight-apps")
	text := d.State.Text
	d.Do("select", "", "queue.ideal:root.default")
	if !strings.Contains(d.Regions["tabs"], "is not worked out, because") {
		t.Errorf("Why: %s", d.Regions["tabs"])
	}
	d.Do("compare.pin", "")
	d.Do("text", "", text+"conf: {"+monitor+": true}\n")
	if !strings.Contains(d.Regions["tabs"], ` ideal</th><td class="ex-was">none<`) {
		t.Errorf("Compare: %s", d.Regions["tabs"])
	}
	d.Do("text", "", text+"until: 9s\nevents: [{at: 6s, conf: {"+monitor+": true}}]\n")
	d.Do("end", "")
	d.Do("set", "tab", "timeline")
	if !strings.Contains(d.Regions["tabs"], `class="yl-line-ideal" d="M500 `) {
		t.Errorf("the ideal's line should start with the monitor: %s", d.Regions["tabs"])
	}
}

func TestABeforeAndAfterListsOnlyTheLinesThatMatter(t *testing.T) {
	d := example("eight-apps")
	d.Do("gallery.both", "eight-apps", "eight-apps-fixed")
	if tabs := d.Regions["tabs"]; !strings.Contains(tabs, "&lt;value&gt;0.1") ||
		strings.Contains(tabs, "title:") || strings.Contains(tabs, "Twelve apps") || strings.Contains(tabs, "amUsed: ") {
		t.Error(tabs)
	}
}
