package site

import (
	"strings"
	"testing"
	"testing/fstest"
)

func siteWithExample(text string) fstest.MapFS {
	return fstest.MapFS{
		"scenarios/index.json": {Data: []byte(`[{"name": "first"}]`)},
		"scenarios/first.yaml": {Data: []byte(text)},
	}
}

func TestTheFirstExampleIsDrawnIntoThePage(t *testing.T) {
	const example = "yarnlab: 1\nallocations: <allocations><queue name='etl'/></allocations>\nnodes: [{memory: 8192}]\n"
	index, err := prerender([]byte(placeholder), siteWithExample(example))
	if err != nil || !strings.Contains(string(index), `data-subject="queue:root.etl"`) {
		t.Errorf("error %v, page:\n%s", err, index)
	}
}

func TestAFaultyFirstExampleStopsTheBuild(t *testing.T) {
	_, err := prerender([]byte(placeholder), siteWithExample("yarnlab: 1\nqdata: [\n"))
	if err == nil || !strings.Contains(err.Error(), "first, does not run") {
		t.Errorf("got the error %v", err)
	}
}
