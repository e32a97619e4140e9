package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/internal/charset"
)

// Two AMs of 2 GB ask for a queue whose AM share holds one.
const (
	tightQueues = "\ufeff<?xml version=\"1.0\"?>\r\n<!-- Größe\u00a0matters -->\r\n<allocations>\r\n  <queue name=\"etl\">\r\n" +
		"    <maxAMShare>0.2</maxAMShare> <!-- ask ops -->\r\n  </queue>\r\n</allocations>"
	tightSite = "<configuration>\n\t<property><name>yarn.resourcemanager.hostname</name><value>rm1</value></property>\n" +
		"\t<property><name>yarn.nodemanager.resource.memory-mb</name><value>3072</value></property>\n" +
		"\t<property><name>yarn.scheduler.maximum-allocation-mb</name><value>3072</value></property>\n</configuration>\n"
	twoApps = `{"apps": {"app": [
	{"id": "application_1_0001", "name": "load", "queue": "etl", "user": "a", "state": "ACCEPTED", "startedTime": 1},
	{"id": "application_1_0002", "name": "report", "queue": "etl", "user": "a", "state": "ACCEPTED", "startedTime": 2}]}}`
	fixReport = "fix fair.xml yarn-site.xml apps.json report_0002"
)

func inFolderWith(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o640); err != nil {
			t.Fatal(err)
		}
	}
}

func wantFile(t *testing.T, name, want string) {
	t.Helper()
	got, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Errorf("%s: %s", name, diff)
	}
}

func succeed(t *testing.T, line string) string {
	t.Helper()
	stdout, stderr, status := ask(t, "", line)
	if status != 0 {
		t.Fatalf("%s: status %d\n%s%s", line, status, stdout, stderr)
	}
	return stdout
}

func gitApply(t *testing.T, patch string) {
	t.Helper()
	git := exec.CommandContext(t.Context(), "git", "apply")
	git.Stdin = strings.NewReader(patch)
	if out, err := git.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s\n%s", err, out, patch)
	}
}

func TestAFixChangesOnlyItsLine(t *testing.T) {
	for name, apply := range map[string]func(t *testing.T){
		"by a patch": func(t *testing.T) { gitApply(t, succeed(t, fixReport+" --diff")) },
		"in place":   func(t *testing.T) { succeed(t, fixReport+" --write") },
	} {
		t.Run(name, func(t *testing.T) {
			inFolderWith(t, map[string]string{"fair.xml": tightQueues, "yarn-site.xml": tightSite, "apps.json": twoApps})
			if listed := succeed(t, fixReport); !strings.Contains(listed, "In fair.xml.") {
				t.Errorf("the fix names no file:\n%s", listed)
			}
			apply(t)
			wantFile(t, "fair.xml", strings.Replace(tightQueues, "0.2", "0.34", 1))
			wantFile(t, "yarn-site.xml", tightSite)
			if again := succeed(t, fixReport+" --diff"); again != "" {
				t.Errorf("the app still needs\n%s", again)
			}
		})
	}
}

func TestAPatchOfTwoFilesTakesInTheOverrides(t *testing.T) {
	inFolderWith(t, map[string]string{"fair.xml": tightQueues, "yarn-site.xml": tightSite, "apps.json": twoApps})
	gitApply(t, succeed(t, fixReport+" --diff --set yarn.scheduler.maximum-allocation-mb=2g"))
	wantFile(t, "yarn-site.xml", strings.Replace(tightSite, "allocation-mb</name><value>3072", "allocation-mb</name><value>2048", 1))
}

func TestAFixOfAScenarioKeepsItsLineEnds(t *testing.T) {
	text := "\ufeff# Ours\u00a0alone\r\nallocations: |\r\n  <allocations><queue name=\"etl\"><maxAMShare>0.2</maxAMShare></queue></allocations>\r\n" +
		"nodes: [{memory: 12g}]\r\napps: [{name: a, count: 2, queue: etl, am: {memory: 2g}}]"
	inFolderWith(t, map[string]string{"s.yaml": text})
	gitApply(t, succeed(t, "fix s.yaml a-2 --diff"))
	wantFile(t, "s.yaml", strings.Replace(text, "0.2", "0.34", 1))
}

func TestWriteKeepsALinkAndItsPermissions(t *testing.T) {
	inFolderWith(t, map[string]string{"real.xml": tightQueues, "yarn-site.xml": tightSite, "apps.json": twoApps})
	if err := os.Symlink("real.xml", "fair.xml"); err != nil {
		t.Skip(err)
	}
	succeed(t, fixReport+" --write")
	wantFile(t, "real.xml", strings.Replace(tightQueues, "0.2", "0.34", 1))
	entries, _ := os.ReadDir(".")
	if info, err := os.Stat("real.xml"); err != nil || info.Mode().Perm() != 0o640 || len(entries) != 4 {
		t.Errorf("%v, %v, among %v", info, err, entries)
	}
}

func TestWriteChangesAllFilesOrNone(t *testing.T) {
	const both = " --write --set yarn.scheduler.fair.preemption=true"
	for want, tc := range map[string]struct{ line, queues string }{
		"belongs in yarn-site.xml":    {"fix fair.xml nodes.json apps.json report_0002" + both, tightQueues},
		"no file that may be written": {fixReport + both, tightQueues},
		"more than the fix":           {fixReport + " --write", strings.Replace(tightQueues, "ö", "\xf6", 1)},
	} {
		nodes := `{"nodes": {"node": [{"id": "w:1", "state": "RUNNING", "totalResource": {"memory": 12288, "vCores": 16}}]}}`
		inFolderWith(t, map[string]string{"fair.xml": tc.queues, "yarn-site.xml": tightSite, "apps.json": twoApps, "nodes.json": nodes})
		if err := os.Chmod("yarn-site.xml", 0o440); err != nil {
			t.Fatal(err)
		}
		if _, stderr, status := ask(t, "", tc.line); status == 0 || !strings.Contains(stderr, want) {
			t.Errorf("status %d, and no %q in %s", status, want, stderr)
		}
		wantFile(t, "fair.xml", tc.queues)
		if entries, _ := os.ReadDir("."); len(entries) != 4 {
			t.Errorf("left behind: %v", entries)
		}
	}
}

func TestConvertGivesAFileBackInItsEncoding(t *testing.T) {
	const xml = "<allocations>\r\n<!-- Größe -->\r\n<queue name=\"etl\"/></allocations>\r\n"
	for encoding, text := range map[string]string{
		"utf-8": "\ufeff" + xml, "utf-16le": "\ufeff" + xml, "utf-16be": "\ufeff" + xml,
		"latin1": `<?xml version="1.0" encoding="ISO-8859-1"?>` + xml,
		"gbk":    `<?xml version="1.0" encoding="GBK"?>` + strings.Replace(xml, "Größe", "队列", 1),
	} {
		data, err := charset.Encode(text, encoding)
		if err != nil {
			t.Fatal(err)
		}
		inFolderWith(t, map[string]string{"fair.xml": string(data)})
		inFolderWith(t, map[string]string{"fair.xml": string(data), "s.yaml": succeed(t, "convert fair.xml")})
		for _, name := range []string{"fair.xml", "s.yaml"} {
			if got := succeed(t, "convert "+name+" --to xml"); got != string(data) {
				t.Errorf("%s by %s: got %q, want %q", encoding, name, got, data)
			}
		}
	}
}

func TestAChangeToResourceTypesIsNotWrittenToTheSiteFile(t *testing.T) {
	const key = "yarn.resource-types.memory-mb.minimum-allocation"
	inFolderWith(t, map[string]string{
		"fair.xml": tightQueues, "yarn-site.xml": tightSite, "apps.json": twoApps,
		"resource-types.xml": "<configuration><property><name>" + key + "</name><value>2048</value></property></configuration>",
	})
	stdout, stderr, _ := ask(t, "", "run fair.xml yarn-site.xml resource-types.xml apps.json --set "+key+"=512")
	if !strings.Contains(stdout+stderr, "make the change there") {
		t.Errorf("no warning in:\n%s%s", stdout, stderr)
	}
}
