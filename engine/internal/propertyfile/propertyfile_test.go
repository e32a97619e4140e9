package propertyfile

import (
	"testing"

	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
)

func TestTheValueThatCounts(t *testing.T) {
	const first = "<property><name>k</name><value>1</value></property>"
	for name, tc := range map[string]struct{ properties, want string }{
		"a later one overrides":      {first + "<property><name> k </name><value>2</value></property>", "2"},
		"an empty one does not":      {first + "<property><name>k</name><value/></property>", "1"},
		"a final one stays":          {"<property><name>k</name><value>0</value><final>true</final></property>" + first, "0"},
		"attributes will do":         {`<property name="k" value="3"/>`, "3"},
		"any element may enclose it": {"<group>" + first + "</group>", "1"},
	} {
		text := "<configuration>" + tc.properties + "</configuration>"
		root, err := xmltree.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := ByKey(text, root)["k"].Value; got != tc.want {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}
