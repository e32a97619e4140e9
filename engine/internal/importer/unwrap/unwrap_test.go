package unwrap

import (
	"fmt"
	"strings"
	"testing"
)

func TestEachPropertyKeepsItsFile(t *testing.T) {
	for text, want := range map[string]string{
		"YARN-SITE.XML_yarn.a.b=1":                                            "yarn-site.xml yarn.a.b=1",
		"YARN_CONF_yarn_a___b_c__d=1":                                         "yarn-site.xml yarn.a-b.c_d=1",
		"YARN_CONF_DIR=/etc/hadoop":                                           "",
		"docker run -e CAPACITY-SCHEDULER.XML_yarn.a.b='1 2' hadoop":          "capacity-scheduler.xml yarn.a.b=1 2",
		"create --properties=yarn:yarn.a=x,y,capacity-scheduler:yarn.b=[m=1]": "capacity-scheduler.xml yarn.b=[m=1]; yarn-site.xml yarn.a=x,y",
		"env:\n  - {name: YARN-SITE.XML_yarn.a.b, value: '1'}":                "yarn-site.xml yarn.a.b=1",
		"capacity_scheduler:\n  share.big: 70\nhdfs_site:\n  yarn.a.b: 1":     "capacity-scheduler.xml share.big=70",
		"yarn_scheduler_minimum_allocation_mb: 512":                           "yarn-site.xml yarn.scheduler.minimum-allocation-mb=512",
		"yarn.a.b=1":  "",
		"yarn.a.b: 1": "",
	} {
		var got []string
		if found := FromText(text); found != nil {
			for _, f := range found.Files {
				for _, p := range f.Properties {
					got = append(got, fmt.Sprintf("%s %s=%s", f.Name, p.Key, p.Value))
				}
			}
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q gave %q, not %q", text, got, want)
		}
	}
}
