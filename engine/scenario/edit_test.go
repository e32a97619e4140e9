package scenario

import (
	"strings"
	"testing"
)

type operation func(text string) (string, error)

type editCase struct {
	text string
	edit operation
	want string
}

// checkEdits runs each case as written, and as Windows editors save it.
func checkEdits(t *testing.T, cases map[string]editCase) {
	t.Helper()
	windows := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }
	for name, tc := range cases {
		for text, want := range map[string]string{tc.text: tc.want, windows(tc.text): windows(tc.want)} {
			if got, err := tc.edit(text); err != nil || got != want {
				t.Errorf("%s: got %q, %v\nwant %q", name, got, err, want)
			}
		}
	}
}

func embedded(key, xml string) string {
	return key + ": |\n  " + strings.ReplaceAll(xml, "\n", "\n  ") + "\n"
}

func TestProperty(t *testing.T) {
	const key = "yarn.scheduler.capacity.k"
	property := func(key, value string) operation {
		return func(text string) (string, error) { return Read(text).SetProperty(key, value) }
	}
	file := func(value, more string) string {
		return embedded("capacityScheduler", "<configuration>\n  <property>\n    <name>"+key+"</name>\n    <value>"+value+
			"</value>\n  </property> <!-- c -->"+more+"\n</configuration>")
	}
	checkEdits(t, map[string]editCase{
		"where the file has it": {file(" 1 <!-- was 1 -->", ""), property(key, "a<b"), file(" a&lt;b <!-- was 1 -->", "")},
		"conf overrides the file": {
			"conf: {" + key + ": 2}\n" + file("1", ""), property(key, "3"), "conf: {" + key + ": 3}\n" + file("1", ""),
		},
		"a new one looks like its neighbour": {
			file("1", ""), property(key+"2", "5"),
			file("1", "\n  <property>\n    <name>"+key+"2</name>\n    <value>5</value>\n  </property>"),
		},
		"yarn-site's go in conf": {file("1", ""), property("yarn.x", "5"), "conf:\n  yarn.x: 5\n" + file("1", "")},
		"a matrix has only conf": {"qdata: x\n", property(key, "5"), "conf:\n  " + key + ": 5\nqdata: x\n"},
	})
}

func TestAllocationElements(t *testing.T) {
	file := func(inside string) string { return embedded("allocations", "<allocations>"+inside+"</allocations>") }
	weigh := func(queue string) operation {
		return func(text string) (string, error) { return Read(text).SetQueueElement(queue, "weight", "2") }
	}
	const weight = "<weight>2</weight>"
	checkEdits(t, map[string]editCase{
		"an element that is there": {file(`<pool name="a"><weight>1</weight></pool>`), weigh("root.a"), file(`<pool name="a">` + weight + `</pool>`)},
		"an empty queue":           {file(`<queue name="root"><queue name="a" /></queue>`), weigh("root.a"), file(`<queue name="root"><queue name="a">` + weight + `</queue></queue>`)},
		"before the children": {
			file("\n  <queue name=\"a\">\n    <queue name=\"b\"/>\n  </queue>\n"), weigh("root.a"),
			file("\n  <queue name=\"a\">\n    " + weight + "\n    <queue name=\"b\"/>\n  </queue>\n"),
		},
		"an undeclared queue": {file("\n"), weigh("root.a.b"), file("\n  <queue name=\"a\"><queue name=\"b\">" + weight + "</queue></queue>\n")},
		"the top level":       {file("\n  <queue name=\"a\"/>\n"), weigh(""), file("\n  " + weight + "\n  <queue name=\"a\"/>\n")},
		"an undeclared root": {
			file("\n  <queue name=\"a\"/>\n  <x/>\n  <queue name=\"b\"/>\n"), weigh("root"),
			file("\n  <queue name=\"root\">\n    " + weight + "\n    <queue name=\"a\"/>\n    <queue name=\"b\"/>\n  </queue>\n  <x/>\n"),
		},
		"a user": {
			file(""), func(text string) (string, error) { return Read(text).SetUserElement(`a"b`, "maxRunningApps", "3") },
			file(`<user name="a&quot;b"><maxRunningApps>3</maxRunningApps></user>`),
		},
	})
}
