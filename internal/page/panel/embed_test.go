package panel_test

import (
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/headless"
)

func embedOf(start page.Start) *headless.Driver {
	start.Embed = true
	d := headless.New(nil, start.Options)
	d.State.Start(start)
	d.Settle()
	return d
}

const queuesOnly = `<allocations><queue name="etl"><colour>red</colour></queue></allocations>`

func TestAnEmbedShowsItsWarnings(t *testing.T) {
	status := embedOf(page.Start{Text: queuesOnly}).Regions["status"]
	for _, want := range []string{"nodes and apps are made up", "ignores the unknown element &lt;colour&gt;"} {
		if !strings.Contains(status, want) {
			t.Errorf("%q is not in %s", want, status)
		}
	}
}

func TestAnEmbedOpensTheFirstTabThatItNames(t *testing.T) {
	d := embedOf(page.Start{Text: queuesOnly, Options: page.Options{Panes: []string{"finding", "fix", "why"}}})
	if !strings.Contains(d.Regions["tabs"], `id="tab-panel-fix"`) {
		t.Error(d.Regions["tabs"])
	}
}

func TestAFaultyAttributeIsToldWhateverFollowsIt(t *testing.T) {
	for name, start := range map[string]page.Start{
		"compare": {Compare: "nosuch=1"},
		"panes":   {Options: page.Options{Panes: []string{"chart", "nosuch"}}},
	} {
		start.Text = queuesOnly
		start.Step = []byte(`"1s"`)
		if notice := embedOf(start).State.Notice; notice == nil || !strings.Contains(notice.Text, "nosuch") {
			t.Errorf("%s: the notice is %+v", name, notice)
		}
	}
}

func TestOnlyASiteWithAServerOffersItsImage(t *testing.T) {
	for _, hasServer := range []bool{false, true} {
		d := headless.New(nil, page.Options{HasServer: hasServer})
		d.State.Start(page.Start{Text: queuesOnly})
		d.Settle()
		if offered := strings.Contains(d.Regions["share"], "Image from the server"); offered != hasServer {
			t.Errorf("with a server: %t; offered: %t", hasServer, offered)
		}
	}
}
