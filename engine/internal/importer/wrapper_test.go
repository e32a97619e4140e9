package importer_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
)

func queueIn(t *testing.T, step *report.Step, path, partition string) *report.Queue {
	t.Helper()
	i := slices.IndexFunc(step.Queues, func(q *report.Queue) bool { return q.Path == path && q.Partition == partition })
	if i < 0 {
		t.Fatalf("there is no queue %s", path)
	}
	return step.Queues[i]
}

// savedOtherwise are changes that make no difference to a wrapper or a paste.
var savedOtherwise = map[string]func(string) string{
	"as it is":     func(s string) string { return s },
	"BOM and CRLF": func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
	"indented":     func(s string) string { return "    " + strings.ReplaceAll(s, "\n", "\n    ") },
	"in a ticket":  func(s string) string { return "Here's what we have:\n\n```text\n" + s + "```\nThanks, Al\n" },
	"prompts":      func(s string) string { return "[ops@edge ~]$ cat it\n" + s + "[ops@edge ~]$ " },
	"quoted":       func(s string) string { return "> " + strings.ReplaceAll(s, "\n", "\n> ") },
}

const (
	wrappedSite   = `<configuration><property><name>yarn.nodemanager.resource.memory-mb</name><value>10240</value></property></configuration>`
	wrappedQueues = `"yarn.scheduler.capacity.root.queues": "etl,adhoc", "yarn.scheduler.capacity.root.etl.capacity": "70", ` +
		`"yarn.scheduler.capacity.root.adhoc.capacity": "30"`
)

func TestOneClusterInEveryWrapper(t *testing.T) {
	queueFile := fixture(t, "capacity-scheduler.xml").Text
	texts := map[string]string{
		"kubectl describe": "Data\n====\nyarn-site.xml:\n----\n" + wrappedSite + "\ncapacity-scheduler.xml:\n----\n" + queueFile,
		"a ConfigMap in JSON": jsonText(t, map[string]any{
			"data": map[string]string{"yarn-site.xml": wrappedSite, "capacity-scheduler.xml": queueFile},
		}) + "\n",
		"an Ambari blueprint": `{"configurations": [{"yarn-site": {"properties": {"yarn.nodemanager.resource.memory-mb": "10240"}, ` +
			`"properties_attributes": {"final": {"yarn.nodemanager.resource.memory-mb": "true"}}}}, {"capacity-scheduler": {` + wrappedQueues + "}}]}\n",
		"the AWS command": "aws emr create-cluster --configurations '[\n" +
			`{"Classification": "yarn-site", "Properties": {"yarn.nodemanager.resource.memory-mb": "10240"}},` + "\n" +
			`{"Classification": "capacity-scheduler", "Properties": {` + wrappedQueues + "}}]'\n",
		"Ansible": "---\nyarn_nodemanager_resource_memory_mb: 10240\ncapacity_scheduler: {" + wrappedQueues + "}\n",
		"Terraform": "override_properties = {\n" + `  "yarn:yarn.nodemanager.resource.memory-mb" = "10240"` + "\n  " +
			strings.NewReplacer(`"yarn`, `"capacity-scheduler:yarn`, `": `, `" = `, `", `, "\"\n  ").Replace(wrappedQueues) + "\n}\n",
	}
	for _, name := range []string{"configmaps.yaml", "values.yaml", "compose.yaml", "hadoop.env", "gcloud.txt"} {
		texts[name] = fixture(t, "wrappers/"+name).Text
	}
	for name, text := range texts {
		for way, resave := range savedOtherwise {
			t.Run(name+"/"+way, func(t *testing.T) {
				r := run(t, engine.File{Text: resave(text)})
				first := r.Steps[0]
				got := []int64{first.Cluster.Total.Memory, queueIn(t, first, "root.etl", "").Guaranteed.Memory}
				// Hadoop holds 70% as a float, which is a little less.
				if diff := cmp.Diff([]int64{40960, 28671}, got); diff != "" || len(r.Warnings) > 1 {
					t.Error(diff, r.Warnings)
				}
			})
		}
	}
}

func TestClouderaManagersPoolsAndSafetyValve(t *testing.T) {
	r := run(t, fixture(t, "wrappers/cloudera.json"))
	etl := queueIn(t, r.Steps[1], "root.etl", "")
	if etl.Max.Memory != 20480 || etl.AMUsed.Memory != 2048 {
		t.Errorf("root.etl has a maximum of %v and AMs of %v", etl.Max, etl.AMUsed)
	}
	wantProblem(t, r.Warnings, `configuration set "night" is left out`)
	wantProblem(t, r.Warnings, `cloudera.json:10:16: yarn.scheduler.minimum-allocation-mb is set more than once; "2048" is taken`)
}

func TestProblemsPointIntoTheWrapper(t *testing.T) {
	for _, tc := range []struct{ file, old, new, want string }{
		{"configmaps.yaml", ">70<", ">lots<", "configmaps.yaml:20:78: "},
		{"configmaps.yaml", "10240</value>", "10240</valve>", "configmaps.yaml:12:"},
		{"values.yaml", ": 70", ": lots", "values.yaml:9:50: "},
		{"hadoop.env", "=70", "=lots", "hadoop.env:5:66: "},
		{"gcloud.txt", "=70", "=lots", "gcloud.txt:4:62: "},
		{"hadoop.env", "HDFS-SITE.XML_dfs.replication", "HDFS-SITE.XML_yarn.scheduler.minimum-allocation-mb",
			"hadoop.env:2:1: yarn.scheduler.minimum-allocation-mb is given to a file in which the ResourceManager does not look"},
		{"hadoop.env", "CAPACITY-SCHEDULER", "YARN-SITE", "the capacity-scheduler.xml that Hadoop ships overrides them"},
	} {
		wantProblem(t, engine.Lint([]engine.File{edited(fixture(t, "wrappers/"+tc.file), tc.old, tc.new)}, ""), tc.want)
	}
}

func TestWhatIsNotUnwrappedIsRefusedByName(t *testing.T) {
	for want, text := range map[string]string{
		"yarn-site.xml is in base64":    "kind: Secret\ndata:\n  yarn-site.xml: PGNvbmZpZ3VyYXRpb24vPg==",
		"this line has a tab":           "values:\n\tyarnSite:\n\t\tyarn.acl.enable: true",
		"an Ansible vault":              "$ANSIBLE_VAULT;1.1;AES256\n6231",
		"in an env_file":                "services:\n  rm:\n    env_file: hadoop.env",
		"this Helm template":            "kind: ConfigMap\ndata:\n{{ (.Files.Glob \"conf/*\").AsConfig | indent 2 }}",
		"never rendered":                "data:\n  yarn-site.xml: |\n    <configuration>\n    {{- range .Values.site }}\n    </configuration>",
		"this ConfigMap":                "kind: ConfigMap\ndata:\n  colour: blue",
		"only names the file":           "aws emr create-cluster --configurations file://ours.json",
		"but none for yarn-site.xml":    "HDFS_CONF_dfs_replication=2",
		"a second fair-scheduler.xml":   "a:\n  fair-scheduler.xml: <allocations/>\nb:\n  fair-scheduler.xml: <allocations><queue name='b'/></allocations>",
		"Cloudera Manager's pools is b": `{"name": "yarn_fs_scheduled_allocations", "value": "{\"schedulablePropertiesList\": ["}`,
	} {
		if _, err := engine.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestALonePropertyChangesTheShippedQueue(t *testing.T) {
	r := run(t, engine.File{Text: "<property><name>yarn.scheduler.capacity.maximum-am-resource-percent</name><value>0.5</value></property>"})
	if got := queueIn(t, r.Steps[0], "root.default", "").AMLimit.Memory; got != 51200 {
		t.Errorf("the AM limit is %d", got)
	}
}

func FuzzTicket(f *testing.F) {
	for _, tc := range diagnostics {
		f.Add(tc.text)
	}
	fuzzFrom(f, "pastes/spark.log", "pastes/commands.txt", "wrappers/configmaps.yaml", "wrappers/values.yaml", "wrappers/compose.yaml",
		"wrappers/hadoop.env", "wrappers/gcloud.txt", "wrappers/cloudera.json")
}
