package standalone

import (
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
)

func testSite() fstest.MapFS {
	site := fstest.MapFS{}
	for _, name := range []string{"standalone.js", "frame.css", "yarnlab.wasm", "worker.js", "editor.js"} {
		site[name] = &fstest.MapFile{Data: []byte("/* " + name + " */")}
	}
	return site
}

func TestTheFileHoldsAllThatItNeeds(t *testing.T) {
	var file strings.Builder
	page := Page{Title: "a <b>", Attributes: map[string]string{"link": "v1=abc"}}
	if err := Write(&file, testSite(), page); err != nil {
		t.Fatal(err)
	}
	for what, part := range map[string]string{
		"the title, as text":       "<h1>a &lt;b&gt;</h1>",
		"the scenario":             `link="v1=abc"`,
		"the script":               "/* standalone.js */</script>",
		"the packed module":        `"yarnlab.wasm":"H4sI`,
		"a policy against loading": "default-src &#39;none&#39;",
	} {
		if !strings.Contains(file.String(), part) {
			t.Errorf("the file lacks %s:\n%s", what, &file)
		}
	}
}

func TestAnIncompleteSiteWritesNothing(t *testing.T) {
	site := testSite()
	delete(site, "worker.js")
	var file strings.Builder
	err := Write(&file, site, Page{})
	if !errors.Is(err, fs.ErrNotExist) || file.Len() > 0 {
		t.Errorf("error %v, with %d bytes written", err, file.Len())
	}
}
