//go:build java

package conformance

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/yarnlab/yarnlab/conformance/internal/judge"
	"github.com/yarnlab/yarnlab/conformance/internal/live"
	"github.com/yarnlab/yarnlab/engine"
)

const busyCluster = `
capacityScheduler: |
  <configuration>
    <property><name>yarn.scheduler.capacity.root.queues</name><value>etl</value></property>
    <property><name>yarn.scheduler.capacity.root.etl.capacity</name><value>100</value></property>
  </configuration>
conf: {yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: 7000}
nodes:
  - {count: 2, memory: 16g}
  - {memory: 8g, label: spare, exclusive: false}
apps:
  - {name: load, queue: etl, user: alice, am: {memory: 3g}, tasks: [{count: 2, memory: 4g}]}
  - {name: late, queue: etl, user: alice, submit: 1s, am: {memory: 2g}}
until: 10s
`

// This test starts a ResourceManager: go test -tags java -run Import ./conformance
func TestImportTakesASnapshotOfAResourceManager(t *testing.T) {
	t.Chdir("..")
	program := filepath.Join(t.TempDir(), "yarnlab")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, "./cmd/yarnlab").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	var text []byte
	play(t.Context(), t, busyCluster, func(address string) {
		command := exec.CommandContext(t.Context(), program, "import", address)
		command.Stderr = os.Stderr
		text, _ = command.Output() // A failure leaves no scenario.
	})

	for _, want := range []string{"hadoop: " + engine.Hadoop, "max_wait_before_kill: 7000", "label: spare, exclusive: false"} {
		if !strings.Contains(string(text), want) {
			t.Errorf("%q is missing from:\n%s", want, text)
		}
	}
	s, err := engine.Parse(string(text) + `
expect:
  - queues: {root.etl: {used: {memory: 11g}, amUsed: {memory: 3g}, amLimit: {memory: 4g}}}
    apps: {load_0002: {state: RUNNING, containers: 3, user: alice}, late_0003: {state: ACCEPTED, pending: {memory: 2g}}}
`)
	if err != nil {
		t.Fatal(err)
	}
	r, err := engine.Run(t.Context(), s, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, check := range r.Checks {
		if !check.Passed {
			t.Errorf("%s is %s, want %s in:\n%s", check.Field, check.Got, check.Want, text)
		}
	}
}

// play has a whole ResourceManager play a scenario, and calls visit near its end.
func play(ctx context.Context, t *testing.T, scenario string, visit func(address string)) {
	t.Helper()
	build, err := judge.Compile(ctx, judge.Dir, engine.Hadoop)
	if err != nil {
		t.Fatal(err)
	}
	c, err := live.NewCase("import", scenario)
	if err != nil {
		t.Fatal(err)
	}
	capture := &live.Capture{Dir: t.TempDir(), At: []time.Duration{7 * time.Second}, Visit: visit}
	player := &live.Player{Build: build, Batch: 1, Capture: capture, Progress: io.Discard}
	if err := player.Play(ctx, []live.Case{c}, func(result live.Result) error { return result.Err }); err != nil {
		t.Fatal(err)
	}
}
