package fix

import (
	"strings"
	"testing"
)

// paced has one node, which starts one of the three AMs at each heartbeat. They need 0.375 of it.
func paced(amShare, more string) string {
	return `yarnlab: 1
pace: heartbeat
capacityScheduler: |
  <configuration>
    <property><name>yarn.scheduler.capacity.root.queues</name><value>a</value></property>
    <property><name>yarn.scheduler.capacity.root.a.capacity</name><value>100</value></property>
    <property><name>yarn.scheduler.capacity.maximum-am-resource-percent</name><value>` + amShare + `</value></property>
  </configuration>
nodes: [{memory: 8192}]
apps: [{name: etl, count: 3, queue: a, am: {memory: 1024}, tasks: [{count: 1, memory: 1024, duration: 10s}]}]
` + more
}

func TestAWaitForAHeartbeatIsNoFault(t *testing.T) {
	for name, tc := range map[string]struct {
		text    string
		trouble Trouble
		want    string
	}{
		"a start at a later heartbeat": {paced("0.5", ""), Healthy, ""},
		"a run that ends before it":    {paced("0.5", "until: 0s"), Healthy, ""},
		"a limit that delays the app":  {paced("0.25", ""), Late, "maximum-am-resource-percent from 0.25"},
	} {
		t.Run(name, func(t *testing.T) {
			result, err := Search(t.Context(), tc.text, "etl-3", quietly)
			if err != nil || result.Trouble != tc.trouble {
				t.Fatalf("got %+v, %v", result, err)
			}
			if tc.want != "" && (len(result.Fixes) == 0 || !strings.Contains(result.Fixes[0].Text, tc.want)) {
				t.Errorf("got %+v, want first %q", result.Fixes, tc.want)
			}
			for _, tried := range result.Tried {
				if strings.Contains(tried.Key, "heartbeat") {
					t.Errorf("it tried %s", tried.Key)
				}
			}
		})
	}
}
