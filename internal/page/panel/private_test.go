package panel_test

import (
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/internal/page/headless"
	"github.com/yarnlab/yarnlab/internal/page/link"
)

const withPassword = `yarnlab: 1
title: Billing at Acme
conf:
  ssl.server.keystore.password: hunter2
allocations: <allocations><queue name="etl"/></allocations>
nodes: [{name: rack7.example.org, memory: 8192}]
apps:
  - {name: payroll, queue: etl, user: alice, am: {memory: 1024}}
until: 2s
`

// given is all that the link and the snippets of the Share menu hold.
func given(t *testing.T, d *headless.Driver) string {
	t.Helper()
	d.Do("share.link", "")
	v, err := link.Decode(d.Effects.Copy)
	if err != nil {
		t.Fatal(err)
	}
	all := v.Text + v.Baseline + v.Selection
	for _, name := range []string{"markdown", "script", "iframe"} {
		d.Do("share.snippet", "", name)
		all += d.Effects.Copy
	}
	return all
}

func TestNoPasswordIsShared(t *testing.T) {
	d := headless.Open(repository, withPassword)
	d.Do("compare.pin", "")
	all := given(t, d)
	mustHold(t, all, "password: REDACTED", "alice")
	if strings.Contains(all, "hunter2") || d.State.Text != withPassword {
		t.Errorf("shared:\n%s\nkept:\n%s", all, d.State.Text)
	}
}

func TestShareAnonymises(t *testing.T) {
	d := headless.Open(repository, withPassword)
	d.Do("compare.pin", "")
	d.Do("select", "", "app:payroll")
	d.Do("set", "share.anonymous", "true")
	all := given(t, d)
	d.Do("share.export", "", "yaml")
	all += d.Effects.Download.Name + d.Effects.Download.Text + d.Regions["share"]
	mustHold(t, all, "name: job1", "user: user1", "anonymised.yaml")
	for _, private := range []string{"hunter2", "password", "alice", "payroll", "rack7", "Acme", "acme", "JIRA"} {
		if strings.Contains(all, private) {
			t.Errorf("%q is in:\n%s", private, all)
		}
	}
}
