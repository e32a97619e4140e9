package realkey

import "testing"

func TestHas(t *testing.T) {
	for key, want := range map[string]bool{
		"yarn.scheduler.include-port-in-node-name":                       true, // yarn-default.xml
		"yarn.scheduler.fair.migration.mode":                             true, // only a constant
		"yarn.scheduler.capacity.queue.auto.refresh.monitoring-interval": true,
		"yarn.resourcemanager.zk-address":                                true, // deprecated
		"yarn.resourcemanager.webapp.address.rm2":                        true,
		"yarn.nodemanager.aux-services.spark_shuffle.class":              true,
		"yarn.scheduler.include-port-in-nodename":                        false,
		"yarn.resourcemanager.scheduler.monitor.enabled":                 false,
		"yarn.": false,
		"":      false,
	} {
		if Has(key) != want {
			t.Errorf("Has(%q) is not %t", key, want)
		}
	}
}
