package panel_test

import (
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/headless"
)

var (
	queuesFile = page.File{Name: "prod.xml", Text: "<allocations>\r\n  <queue name=\"etl\">\r\n    <wieght>2</wieght>\r\n  </queue>\r\n</allocations>\r\n"}
	siteFile   = page.File{Name: "yarn-site.xml", Text: "<configuration>\n" +
		"  <property><name>yarn.resourcemanager.hostname</name><value>rm1</value></property>\n" +
		"  <property><name>yarn.scheduler.fair.preemption</name><value>false</value></property>\n" +
		"  <property><name>yarn.scheduler.fair.preemption</name><value>true</value></property>\n</configuration>\n"}
)

func openFiles(d *headless.Driver, files ...page.File) {
	d.Send(page.Event{Action: "import", Files: files})
}

func TestACompanionIsAnEditThatCanBeUndone(t *testing.T) {
	d := headless.Open(repository, threeQueues)
	openFiles(d, queuesFile)
	mustHold(t, d.Regions["status"], "prod.xml", "The nodes and apps are made up")
	d.Do("field", "apps.0.name", "mine")
	edited := d.State.Text

	// A reload keeps only the text.
	d = headless.Open(repository, edited)
	openFiles(d, siteFile)
	mustHold(t, d.State.Text, "name: mine", "rm1")
	mustHold(t, d.Regions["status"], "prod.xml", "yarn-site.xml", "The nodes are made up")
	d.Do("undo", "")
	if d.State.Text != edited {
		t.Errorf("Undo gave\n%s", d.State.Text)
	}
}

func TestEachFileIsEditedAndGivenBack(t *testing.T) {
	d := headless.Open(repository, threeQueues)
	openFiles(d, queuesFile, siteFile)
	d.Do("source", "", "site")
	d.Do("xml", "", strings.Replace(d.XML, "rm1", "rm2", 1))
	for number, want := range map[string]page.File{
		"0": queuesFile, "1": {Name: siteFile.Name, Text: strings.Replace(siteFile.Text, "rm1", "rm2", 1)},
	} {
		d.Do("file.download", "", number)
		if got := d.Effects.Download; got.Name != want.Name || got.Text != want.Text {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	if count := strings.Count(d.Regions["status"], " edited"); count != 1 {
		t.Errorf("%d files are marked as edited", count)
	}
}

func TestAProblemHasOnePlaceInEveryTab(t *testing.T) {
	d := headless.Open(repository, threeQueues)
	openFiles(d, queuesFile, siteFile)
	for _, tab := range []string{"xml", "site", "workload", "settings", "text"} {
		d.Do("source", "", tab)
		mustHold(t, d.Regions["problems"], "prod.xml, line 3, column 5", "is set again on line 4", "yarn-site.xml, line 3,")
	}
}

func TestOddSpacesInTheEditorKeepTheFilesLines(t *testing.T) {
	d := headless.Open(repository, oneFairQueue)
	d.Do("xml", "", "\ufeff<allocations>\n\u00a0\u00a0<queue name=\"e\u200btl\">\n<wieght>2</wieght></queue>\n</allocations>\n\n\u00a0\n")
	mustHold(t, d.State.Text, "allocations: |\n  <allocations>\n    <queue name=\"etl\">\n")
	mustHold(t, d.Regions["problems"], "line 3, column 1")
}

func TestAFaultyFileLeavesTheOpenOnesAlone(t *testing.T) {
	for _, text := range []string{"", "<configuration>\n<property>"} {
		d := headless.Open(repository, threeQueues)
		openFiles(d, queuesFile)
		before := d.State.Text
		openFiles(d, page.File{Name: "yarn-site.xml", Text: text})
		if d.State.Text != before || !strings.Contains(d.State.Notice.Text, "did not open: yarn-site.xml:") {
			t.Errorf("%q gave %+v and\n%s", text, d.State.Notice, d.State.Text)
		}
	}
}

func TestFilesJoinNoExampleAndCanStartAfresh(t *testing.T) {
	d := headless.New(repository, page.Options{})
	d.Do("example", "", "fair-preemption")
	openFiles(d, siteFile)
	mustHold(t, d.Regions["status"], "The queues, nodes and apps are made up")
	d.Do("set", "open.afresh", "true")
	openFiles(d, queuesFile)
	if strings.Contains(d.State.Text, "rm1") {
		t.Errorf("the older file stayed in\n%s", d.State.Text)
	}
}
