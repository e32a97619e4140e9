package redact_test

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/internal/redact"
)

// In each of these the secret is @.
var secrets = []string{
	"conf:\n  ssl.server.keystore.password: @\n  yarn.scheduler.fair.preemption: true\n",
	"conf: {fs.s3a.secret.key: @, other: 1}",
	`{"conf": {"fs.s3a.access.key": "@", "other": "1"}}`,
	"conf:\n  fs.azure.account.key.store.blob.core.windows.net: '@'\n",
	"# hadoop.security.group.mapping.ldap.bind.password=@\n",
	"<property>\n  <name> yarn.federation.state-store.sql.password </name>\n  <value>@</value>\n</property>",
	"<!-- <property><value>@</value><name>fs.s3a.session.token</name></property> -->",
	`<property name="hadoop.http.authentication.signature.secret" value="@"/>`,
	`"<property>\n<name>fs.adl.oauth2.credential</name>\n<value>@</value></property>"`,
	`{"name": "javax.jdo.option.ConnectionPassword", "value": "@"}`,
	"<value>-Xmx1g -Djavax.net.ssl.trustStorePassword=@ -server</value>",
	"<value>jdbc:mysql://db.example.org/yarn?user=yarn&amp;password=@&amp;ssl=true</value>",
	"<property><name>yarn.resourcemanager.zk-auth</name><value>@</value></property>",
	"<value>digest:yarn:@</value>",
	"<value>LANG=C,AWS_SECRET_ACCESS_KEY=@,TZ=UTC</value>",
	"fs.s3.awsSecretAccessKey\t@\n",
}

func TestSecretsGoAndNothingElse(t *testing.T) {
	for _, text := range secrets {
		got := redact.Secrets(strings.ReplaceAll(text, "@", "hunter2"))
		if want := strings.ReplaceAll(text, "@", redact.Mark); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	for text, want := range map[string]string{
		"a.password: two words, and more\nb: 1\n":  "a.password: REDACTED\nb: 1\n",
		"  a.password: |\n    x\n    y\n  b: 1\n":  "  a.password: REDACTED\n  b: 1\n",
		"  a.password:\n    x\n  b: 1\n":           "  a.password: REDACTED\n  b: 1\n",
		`a.password: "x\"y" # z`:                   `a.password: "REDACTED" # z`,
		"<value>s3a://ID:hunter2@bucket/x</value>": "<value>s3a://ID:REDACTED@bucket/x</value>",
	} {
		if got := redact.Secrets(text); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestASecretsVariablesGoWithIt(t *testing.T) {
	const text = `<property><name>ssl.server.keystore.password</name><value>${site.first}</value></property>
<property><name>site.first</name><value>${site.second}</value></property>
site.second=hunter2
site.host=rm1
site.address=${site.host}:8088
`
	want := strings.NewReplacer("${site.first}", redact.Mark, "${site.second}", redact.Mark, "hunter2", redact.Mark).Replace(text)
	if got := redact.Secrets(text); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestWhatOnlySoundsSecretStays(t *testing.T) {
	const text = `title: The secret: a token too many
conf:
  yarn.scheduler.capacity.root.secret.capacity: 50
  yarn.resourcemanager.delegation.token.max-lifetime: 604800000
  yarn.resourcemanager.keytab: /etc/rm.keytab
expect:
  - apps: {password: {state: RUNNING}}
    queues:
      root.key:
        used: {memory: 0}
`
	if diff := cmp.Diff(text, redact.Secrets(text)); diff != "" {
		t.Error(diff)
	}
}

const capacityScenario = `# Asked for by Alice.
title: Acme's cluster
about: As seen on rack7.
conf:
  yarn.resourcemanager.hostname: rack7-rm.acme.example
  yarn.scheduler.capacity.queue-mappings: [u:dave:root.users.dave, "g:finance:etl", "u:%user:%user"]
capacityScheduler: |
  <configuration>
    <!-- Alice asked for more. -->
    <property><name>acme.half</name><value>50</value></property>
    <property><name>yarn.scheduler.capacity.root.queues</name><value>etl,users</value><description>Acme</description></property>
    <property><name>yarn.scheduler.capacity.root.etl.capacity</name><value>${acme.half}</value></property>
    <property><name>yarn.scheduler.capacity.root.etl.acl_submit_applications</name><value>grace</value></property>
    <property><name>yarn.scheduler.capacity.root.etl.user-settings.alice.weight</name><value>0.5</value></property>
    <property><name>yarn.scheduler.capacity.root.users.capacity</name><value>50</value></property>
    <property><name>yarn.scheduler.capacity.root.users.queues</name><value>dave,erin</value></property>
    <property><name>yarn.scheduler.capacity.root.users.dave.capacity</name><value>60</value></property>
    <property><name>yarn.scheduler.capacity.root.users.erin.capacity</name><value>40</value></property>
  </configuration>
expect:
  - apps: {payroll-2: {user: alice, queue: root.etl}}
    queues: {root.users.dave: {users: {dave: {used: {memory: 1g}}}}}
nodes: [{name: rack7, count: 2, memory: 32g}]
apps:
  - {name: payroll, count: 2, user: alice, groups: [finance], am: {memory: 1g, running: true, node: rack7-2}}
  - {name: notebook, user: dave, waitsFor: [payroll], am: {memory: 1g}}
  - {name: yarn-job, user: yarn, queue: etl, submit: 3s}
events: [{at: 3s, addNodes: [{name: rack8, memory: 8g}], removeNodes: [rack7-1]}]
until: 6s
`

const site = `<configuration>
  <property><name>yarn.resourcemanager.hostname</name><value>rack7-rm.acme.example</value></property>
  <property><name>ssl.server.keystore.password</name><value>hunter2</value></property>
  <property><name>yarn.scheduler.minimum-allocation-mb</name><value>2048</value></property>
</configuration>`

func TestAnOpenedFileGivesNothingAway(t *testing.T) {
	imported, err := engine.Import([]engine.File{{Name: "acme/yarn-site.xml", Text: "hunter2 at acme\r\n" + site + "\n"}}, "")
	if err != nil {
		t.Fatal(err)
	}
	if text := engine.WithoutSecrets(imported.YAML); strings.Contains(text, "hunter2") || !strings.Contains(text, "rack7") {
		t.Error(text)
	}
	if text := anonymised(t, imported.YAML); strings.Contains(text, "hunter2") || strings.Contains(text, "acme") {
		t.Error(text)
	}
}

const fairScenario = `allocations: |
  <allocations>
    <queue name="al_dot_ice"><weight>2</weight><aclSubmitApps>grace</aclSubmitApps></queue>
    <user name="al.ice"><maxRunningApps>1</maxRunningApps></user>
    <queuePlacementPolicy><rule name="user" create="false"/><rule name="default"/></queuePlacementPolicy>
  </allocations>
nodes: [{memory: 32g}]
apps:
  - name: payroll
    count: 2
    user: al.ice
    am: {memory: 1g} # an estimate
  - {user: root, am: {memory: 1g}}
until: 2s
`

// figures is a run without its names.
func figures(t *testing.T, text string) (lines []string) {
	t.Helper()
	s, err := engine.Parse(text)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	r, err := engine.Run(t.Context(), s, engine.Options{})
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	for _, step := range r.Steps {
		for _, app := range step.Apps {
			lines = append(lines, fmt.Sprint(step.TimeMs, app.State, app.Used, app.Killed))
		}
	}
	for _, check := range r.Checks {
		lines = append(lines, fmt.Sprint(check.Passed))
	}
	return lines
}

func anonymised(t *testing.T, text string) string {
	t.Helper()
	texts, err := redact.Anonymise([]string{text})
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(figures(t, text), figures(t, texts[0])); diff != "" {
		t.Errorf("the run changes: %s\n%s", diff, texts[0])
	}
	return texts[0]
}

func TestAnonymiseLeavesNoName(t *testing.T) {
	text := anonymised(t, capacityScenario) + anonymised(t, fairScenario)
	for _, name := range strings.Fields("acme alice al.ice al_dot dave erin grace finance rack payroll notebook") {
		if strings.Contains(strings.ToLower(text), name) {
			t.Errorf("%s is in:\n%s", name, text)
		}
	}
	if !strings.Contains(text, "root.etl.capacity") || !strings.Contains(text, "# an estimate") {
		t.Errorf("a queue's name or an estimate's mark is lost:\n%s", text)
	}
}

func TestAnonymiseNamesAlikeInEachScenario(t *testing.T) {
	const queues = "allocations: <allocations/>\n"
	texts, err := redact.Anonymise([]string{queues + "apps: [{user: al}, {user: bo}]", "", queues + "apps: [{user: bo, queue: user1}]"})
	if err != nil {
		t.Fatal(err)
	}
	if texts[1] != "" || !strings.Contains(texts[2], "{user: user3, queue: user1}") {
		t.Error(texts)
	}
}

func TestAnonymiseRefusesWhatItCannotRead(t *testing.T) {
	for _, text := range []string{"apps: [", "user: alice", "allocations: <allocations><user name='alice'>"} {
		if texts, err := redact.Anonymise([]string{text}); err == nil {
			t.Errorf("%q gives %q", text, texts)
		}
	}
}

func TestTheExamplesRunAsBefore(t *testing.T) {
	examples := os.DirFS("../../../scenarios")
	names, err := fs.Glob(examples, "*.yaml")
	if err != nil || len(names) == 0 {
		t.Fatal(names, err)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			text, err := fs.ReadFile(examples, name)
			if err != nil {
				t.Fatal(err)
			}
			anonymised(t, string(text))
			if diff := cmp.Diff(string(text), redact.Secrets(string(text))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func FuzzRedact(f *testing.F) {
	for _, text := range append([]string{capacityScenario, fairScenario}, secrets...) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		redact.Secrets(text)
		texts, err := redact.Anonymise([]string{text})
		if err != nil || text == "" {
			return
		}
		if _, err := engine.Parse(texts[0]); err != nil && strings.Contains(err.Error(), "broken YAML") {
			t.Errorf("%v\n%s", err, texts[0])
		}
	})
}
