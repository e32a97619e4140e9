package generate

import "fmt"

// FairFiles makes an allocation file as people get it wrong, so that refusals and readings can be compared.
func FairFiles(s *Source) Scenario {
	inQueue, atTop := "", ""
	for range Pick(s, 1, 1, 1, 2) {
		switch s.Between(0, 5) {
		case 0, 1:
			inQueue += xmlElement(Pick(s, "maxResources", "minResources", "maxContainerAllocation", "maxChildResources"), oddResources(s))
		case 2:
			inQueue += oddSetting(s, "weight", "maxRunningApps", "maxAMShare", "fairSharePreemptionTimeout", "schedulingMode", "allowPreemptionFrom")
		case 3:
			atTop += oddSetting(s, "queueMaxAppsDefault", "userMaxAppsDefault", "queueMaxAMShareDefault", "defaultQueueSchedulingMode",
				"fairSharePreemptionTimeout", "defaultFairSharePreemptionThreshold")
		case 4:
			*Pick(s, &inQueue, &atTop) += Pick(s, oddStructures...)
		default:
			atTop += xmlElement("queuePlacementPolicy", oddRule(s, true)+Pick(s, "", oddRule(s, true), `<rule name="default"/>`))
		}
	}
	am, tasks := &Request{Memory: 1024, VCores: 1}, []Request{{Count: 8, Memory: 2048, VCores: 2}}
	return Scenario{
		Allocations: fmt.Sprintf("<allocations>\n<pool name=\"a\">%s</pool>\n<queue name=\"b\"/>\n%s\n</allocations>\n", inQueue, atTop),
		Nodes:       []Node{{Count: 2, Memory: 8192, VCores: 16}},
		Apps: []App{
			{Name: "inA", Queue: "root.a", AM: am, Tasks: tasks}, {Name: "inB", Queue: "root.b", AM: am, Tasks: tasks},
			{Name: "underA", Queue: "root.a.sub", Tasks: tasks}, {Name: "placed", Groups: []string{"a", "b"}, AM: am},
		},
		Until: "0s",
	}
}

var oddStructures = []string{
	`<queue name="c"/>`, `<queue name=" c "/>`, `<queue name="c.d"/>`, `<queue name=" "/>`, `<queue/>`, `<queue name="root"/>`, `<ue name="c"/>`,
	`<Queue name="c"/>`, `<queue name="b"><weight>3</weight></queue>`, `<queue name="c" type="parent"/>`, `<queue name="c" type="Parent"/>`,
	`<reservation/>`, `<aclSubmitApps/>`, `<aclSubmitApps> </aclSubmitApps>`, `<weight/>`, `<weight><!-- two -->2</weight>`,
	`<weight><![CDATA[4]]></weight>`, `<maxMaps>x</maxMaps>`, `<user name="user"><maxRunningApps>1</maxRunningApps></user>`,
	`<user><maxRunningApps>x</maxRunningApps></user>`, `<queuePlacementPolicy/>`, `<queuePlacementPolicy> </queuePlacementPolicy>`,
	`<queue name="c"><schedulingPolicy>fifo</schedulingPolicy><queue name="d"/></queue>`, `<queue name="default"><queue name="d"/></queue>`,
}

func oddSetting(s *Source, names ...string) string {
	return xmlElement(Pick(s, names...), Pick(s,
		"2", " 3\n", "+2", "-1", "0", "1.0", "0.25", ".5", "2.", "1e1", "0.3f", "2D", "0x2", "1,5", "50%", "30s", "2147483648", "1_0", " ", "",
		"true", "FALSE", "no", "fair", "DRF", "Fifo", "lifo", "org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.policies.FifoPolicy"))
}

func oddResources(s *Source) string {
	var memory, vcores string
	style := s.Between(0, 2)
	switch style {
	case 0:
		memory = Pick(s, "4096 mb", "4096mb", "4096 MB", "4096.9 mb", "4096.  mb", "4 gb", "4096", "-4096 mb", "4,096 mb", "4096 mbytes", "3000000000 mb", "x4096 mb")
		vcores = Pick(s, "4 vcores", "4vcores", "4 VCORES", "4.5 vcores", "4 vcore", "4 cpu", "", "4 vcores, 1 disks", "4 vcores 2 vcores")
	case 1:
		memory = Pick(s, "memory-mb=4096", "memory-mb = 4096", "memory-mb=4096.0", "memory=4096", "Memory-MB=4096", "memory-mb=40%", "memory-mb=", "memory-mb=-1")
		vcores = Pick(s, "vcores=4", "", "vcores=25 %", "vcores=4=4", "vcores=3000000000", "gpu=1", "vcores=+4", "4 vcores")
	default:
		memory = Pick(s, "50%", "50% memory", "50.5 % MEMORY", "50%memory", "-50%", ".5%", "50% mb", "150% memory")
		vcores = Pick(s, "", "25% cpu", "25% vcores", "25%", "4 vcores", "25.%cpu")
	}
	if s.Chance(50) { // One fault at a time lets Hadoop accept more of these.
		vcores = [...]string{"4 vcores", "vcores=4", "25% cpu"}[style]
	}
	if s.Chance(30) {
		memory, vcores = vcores, memory
	}
	return memory + Pick(s, ", ", ",", " ", "", " ,\n") + vcores + Pick(s, "", "", "", ",")
}

func oddRule(s *Source, mayNest bool) string {
	rule := `<rule name="` + Pick(s, "default", "specified", "user", "primaryGroup", "secondaryGroupExistingQueue", "nestedUserQueue", "reject", "User") + `"` +
		Pick(s, "", "", ` create="false"`, ` create="TRUE"`, ` create="yes"`, ` create=""`) + Pick(s, "", "", ` queue="a"`, ` queue="root.b"`, ` queue=".a"`) + ">"
	if mayNest && s.Chance(35) {
		rule += oddRule(s, false)
	}
	return rule + "</rule>"
}
