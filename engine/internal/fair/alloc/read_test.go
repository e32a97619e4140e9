package alloc

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

func parse(text string) (*File, *problem.List) { return parseIn(setting.Reference, text) }

func parseIn(release setting.Release, text string) (*File, *problem.List) {
	problems := &problem.List{}
	// Columns count from the start of the text, so that a test can tell what a problem points at.
	locate := func(offset int) report.Position { return report.Position{Line: 1, Column: offset + 1} }
	return Parse(scenario.Text{Value: text, Locate: locate}, &scenario.Scenario{Hadoop: release}, conf.Types{}, problems), problems
}

func document(content string) string { return "<allocations>" + content + "</allocations>" }

func inQueueA(content string) string { return document(`<queue name="a">` + content + "</queue>") }

func rules(content string) string {
	return document("<queuePlacementPolicy>" + content + "</queuePlacementPolicy>")
}

func TestEverySpellingOfAResource(t *testing.T) {
	cluster := resource.Of(10001, 10)
	for text, want := range map[string]resource.Amount{
		"1024 mb, 2 vcores":         resource.Of(1024, 2),
		"2VCORES,1024MB":            resource.Of(1024, 2),
		"1024.9 mb 2.5 vcores":      resource.Of(1024, 2),
		"memory-mb=1024, vcores=2":  resource.Of(1024, 2),
		"vcores = 2":                resource.Of(math.MaxInt64, 2),
		"memory-mb=1024":            resource.Of(1024, -1),
		"55%":                       resource.Of(5500, 5),
		"25.0 % CPU, 50% memory":    resource.Of(5000, 2),
		"memory-mb=50%, vcores=25%": resource.Of(5000, 2),
		"vcores=25%":                resource.Of(10001, 2),
	} {
		if got, err := parseLimit(text, omittedMaximum); err != nil || got.On(cluster) != want {
			t.Errorf("%q is %v (%v), want %v", text, got.On(cluster), err, want)
		}
	}
}

func TestProblemsNameTheCauseAndThePlace(t *testing.T) {
	for _, tc := range []struct {
		kind           report.ProblemKind
		text, at, says string
	}{
		{report.Refused, "<configuration/>", "<configuration", "outermost"},
		{report.Refused, inQueueA("<weight>\n heavy</weight>"), "heavy", "must be a number"},
		{report.Refused, inQueueA("<weight>NaN</weight>"), "NaN", "must be a number"},
		{report.Refused, inQueueA("<aclSubmitApps/>"), "<aclSubmitApps", "is empty"},
		{report.Refused, inQueueA("<minResources>4 gb, 2 vcores</minResources>"), "4 gb", "no number of mb"},
		{report.Refused, inQueueA("<maxResources>memory-mb=1, gpu=1</maxResources>"), "memory-mb", `not "gpu"`},
		{report.Refused, inQueueA("<maxResources>3000000000 mb, 1 vcores</maxResources>"), "3000", "too large"},
		{report.Refused, inQueueA("<fairSharePreemptionTimeout>30s</fairSharePreemptionTimeout>"), "30s", "seconds"},
		{report.Refused, inQueueA("<schedulingMode>lifo</schedulingMode>"), "lifo", "the policies are"},
		{report.Refused, inQueueA(`<reservation/><queue name="b"/>`), "<reservation", "parent"},
		{report.Refused, document(`<queue name="a.b"/>`), "<queue", "dot"},
		{report.Refused, document(`<pool name=" "/>`), "<pool", "not blank"},
		{report.Refused, document(`<pool name="a"/><queue name="root"/>`), "<queue", "only top-level"},
		{report.Refused, document("<defaultQueueSchedulingMode>FIFO</defaultQueueSchedulingMode>"), "FIFO", "leaves only"},
		{report.Refused, document("<defaultQueueSchedulingPolicy>priority</defaultQueueSchedulingPolicy>"), "priority", "leaves only"},
		{report.Refused, document(strings.Repeat(`<queue name="q">`, limit.QueueDepth+1) + strings.Repeat("</queue>", limit.QueueDepth+1)), "<queue", "limit"},
		{report.Refused, rules(`<rule name="specified"/>`), "<rule", "pass the last"},
		{report.Refused, rules(`<rule name="user"/><rule name="default"/>`), `<rule name="user"`, "never be reached"},
		{report.Refused, rules(`<rule name="nestedUserQueue"/>`), "<rule", "needs a rule inside"},
		{report.Refused, rules(`<rule name="user"><rule name="reject"/></rule>`), `<rule name="reject"`, "cannot stand inside"},
		{report.Refused, rules(`<rule name="byMood"/>`), "<rule", "is no placement rule"},
		{report.OlderRelease, inQueueA(`<maxAMShare>0.1</maxAMShare><queue name="b"/>`), "<maxAMShare", "YARN-10528"},
		{report.OlderRelease, rules(`<rule name="nestedUserQueue"><rule name="primaryGroup"/></rule><rule name="default"/>`), `<rule name="nested`, "YARN-8967"},
		{report.Ignored, inQueueA("<maxRuningApps>1</maxRuningApps>"), "<maxRuningApps", "did you mean <maxRunningApps>"},
		{report.Ignored, inQueueA("<maxMaps>1</maxMaps>"), "<maxMaps", "Hadoop 1"},
		{report.Ignored, inQueueA("<userMaxAppsDefault>1</userMaxAppsDefault>"), "<userMax", "belongs directly inside"},
		{report.Ignored, document("<weight>1</weight>"), "<weight", "belongs inside a <queue>"},
		{report.Ignored, inQueueA("<weight>1</weight><weight>2</weight>"), "<weight>1", "in favour of"},
		{report.Ignored, inQueueA("<minResources>50%</minResources>"), "<minResources", "percentage"},
		{report.Ignored, document("<clusterMaxAMShare>0.1</clusterMaxAMShare>"), "<clusterMax", "cluster-am-share"},
		{report.Surprise, inQueueA("<maxAMShare>50</maxAMShare>"), "<maxAMShare", "reads 50 as 1"},
		{report.Surprise, inQueueA("<allowPreemptionFrom>yes</allowPreemptionFrom>"), "<allow", "as false"},
		{report.Surprise, inQueueA("<maxResources>memory-mb=1024</maxResources>"), "<maxResources", "leaves out vcores"},
		{report.Surprise, document(`<queue name="Root"/>`), "<queue", "write root"},
		{report.Unmodelled, inQueueA("<aclSubmitApps> </aclSubmitApps>"), "<acl", "ACLs"},
	} {
		_, problems := parse(tc.text)
		found := slices.Concat(problems.Refusals(), problems.Warnings())
		if len(found) == 0 || found[0].Kind != tc.kind || !strings.Contains(found[0].Message, tc.says) || !strings.HasPrefix(tc.text[found[0].Column-1:], tc.at) {
			t.Errorf("%s\n\thas the problems %v, want one of kind %s at %q that says %q", tc.text, found, tc.kind, tc.at, tc.says)
		}
	}
}

func TestSettingsSayWhereTheyComeFrom(t *testing.T) {
	file, problems := parse(document(`<queueMaxAppsDefault>7</queueMaxAppsDefault><fairSharePreemptionTimeout>9</fairSharePreemptionTimeout>
		<queue name="p"><weight>3</weight><allowPreemptionFrom>false</allowPreemptionFrom><minSharePreemptionTimeout>4</minSharePreemptionTimeout>
		<queue name="a"><allowPreemptionFrom>true</allowPreemptionFrom><maxAMShare>-1.0f</maxAMShare></queue></queue>`))
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	a := file.Resolve("root.p.a", file.Resolve("root.p", file.Resolve(Root, nil)))
	for want, source := range map[string]*report.Setting{
		"weight=1 default ":                                                 a.Weight.Source,
		"maxAMShare=-1.0f written ":                                         a.MaxAMShare.Source,
		"maxRunningApps=7 inherited queueMaxAppsDefault":                    a.MaxApps.Source,
		"fairSharePreemptionTimeout=9 inherited fairSharePreemptionTimeout": a.FairTimeoutMs.Source,
		"minSharePreemptionTimeout=4 inherited root.p":                      a.MinTimeoutMs.Source,
		"allowPreemptionFrom=false inherited root.p":                        a.Preemptable.Source,
	} {
		if got := fmt.Sprintf("%s=%s %s %s", source.Key, source.Value, source.Origin, source.From); got != want || source.Queue != "root.p.a" {
			t.Errorf("%s has %s, want %s", source.Queue, got, want)
		}
	}
	if a.Preemptable.Is || a.FairTimeoutMs.Is != 9000 || a.MaxAMShare.Is != -1 {
		t.Errorf("root.p.a is %+v", a)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		`<queue name="root"><schedulingPolicy>drf</schedulingPolicy><queue name="a" type="parent"><pool name="b"/></queue></queue>`,
		`<queue name="a"><weight>2.5f</weight><maxAMShare>-1</maxAMShare><maxRunningApps>3</maxRunningApps></queue>`,
		`<queue name="a"><minResources>1024 mb, 2 vcores</minResources><maxResources>50% memory, 25% cpu</maxResources></queue>`,
		`<queue name="a"><maxChildResources>vcores=10%</maxChildResources><maxContainerAllocation>memory-mb=1</maxContainerAllocation></queue>`,
		`<queue name="a"><allowPreemptionFrom>no</allowPreemptionFrom><minSharePreemptionTimeout>5</minSharePreemptionTimeout></queue>`,
		`<queue name="a"><reservation/><aclSubmitApps>*</aclSubmitApps><minMaps>1</minMaps><wieght>1</wieght></queue>`,
		`<user name="ann"><maxRunningApps>1</maxRunningApps></user><userMaxAppsDefault>2</userMaxAppsDefault>`,
		`<queueMaxResourcesDefault>80%</queueMaxResourcesDefault><defaultFairSharePreemptionThreshold>1.5</defaultFairSharePreemptionThreshold>`,
		`<defaultQueueSchedulingPolicy>fifo</defaultQueueSchedulingPolicy><clusterMaxAMShare>0.3</clusterMaxAMShare>`,
		`<queuePlacementPolicy><rule name="nestedUserQueue"><rule name="primaryGroup" create="false"/></rule>` +
			`<rule name="default" queue="a"/></queuePlacementPolicy>`,
	} {
		f.Add("<allocations>" + seed + "</allocations>")
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, problems := parse(text)
		for _, p := range slices.Concat(problems.Refusals(), problems.Warnings()) {
			if p.Message == "" || p.Column < 1 || p.Column > len(text)+1 {
				t.Errorf("the problem %q is at %d of %d bytes", p.Message, p.Column, len(text))
			}
		}
		for _, declared := range file.Queues {
			q := file.Resolve(declared.Path, nil)
			if parent := scenario.ParentPath(declared.Path); parent != "" && parent != Root && file.Declared(parent) == nil {
				t.Errorf("%s has no parent", declared.Path)
			}
			if weight := float64(q.Weight.Is); math.IsNaN(weight) || math.IsInf(weight, 0) || q.Min.Is.Amount != q.Min.Is.Amount.NonNegative() {
				t.Errorf("%s is %+v", declared.Path, q)
			}
		}
	})
}
