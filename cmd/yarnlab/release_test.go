package main

import "testing"

func TestTheHadoopFlagOverridesTheKey(t *testing.T) {
	stdout, _, _ := ask(t, "hadoop: 3.5.0\n"+oneBigApp, "run - --json --hadoop 3.3.6")
	wantAll(t, stdout, `"hadoop":"3.3.6"`, `"YARN-7769":false`, `"root.default"`)
	stdout, stderr, _ := ask(t, "hadoop: 3.1.1.7.1.7.0-551\n"+oneBigApp, "run - --json")
	wantAll(t, stdout+stderr, `"hadoop":"3.1.0"`, "does not have Hadoop 3.1.1.7.1.7.0-551")
	for _, command := range []string{"run", "lint"} {
		_, stderr, _ = ask(t, oneBigApp, command+" - --hadoop latest")
		wantAll(t, stderr, "--hadoop must be a version")
	}
}

func TestDiffNamesTheChangeBetweenTwoReleases(t *testing.T) {
	stdout, _, _ := ask(t, oneBigApp, "diff - --hadoop 3.3.6 --hadoop 3.4.2")
	wantAll(t, stdout, "comes from YARN-7769 alone")
	stdout, _, _ = ask(t, oneBigApp, "diff - --hadoop 3.3.6 --json")
	wantAll(t, stdout, `"switches":[{"name":"YARN-7769","on":false,`)
}

func TestLintSpeaksInTheReleasesTerms(t *testing.T) {
	const file = `<configuration>
<property><name>yarn.scheduler.capacity.root.queues</name><value>a</value></property>
<property><name>yarn.scheduler.capacity.root.a.capacity</name><value>100</value></property>
<property><name>yarn.scheduler.capacity.root.a.max-parallel-apps</name><value>3</value></property>
</configuration>`
	_, stderr, status := ask(t, file, "lint - --strict --hadoop 3.1.0")
	wantAll(t, stderr, ":4:", "Hadoop 3.1.0 (before YARN-9930) does not know")
	if _, stderr, later := ask(t, file, "lint - --strict --hadoop 3.3.6"); status != statusFailed || later != 0 {
		t.Errorf("3.1.0 exits with %d and 3.3.6 with %d: %s", status, later, stderr)
	}
}
