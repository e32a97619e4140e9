package snippet

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAllKeepsTheUsersTextAsText(t *testing.T) {
	got := map[string]string{}
	for _, s := range All("https://example.org/lab/index.html?x=a/b#old", "v1=abc", "about: ```\n", "a\n\"<b>]") {
		got[s.Name] = s.Text
	}
	want := map[string]string{
		"markdown": "[a \"\\<b>\\]](<https://example.org/lab/#v1=abc>)\n\n````yaml\nabout: ```\n````\n",
		"script":   "<script src=\"https://example.org/lab/yarnlab.js\" defer></script>\n<yarn-lab link=\"v1=abc\"></yarn-lab>\n",
		"iframe": `<iframe src="https://example.org/lab/embed.html#v1=abc" title="a &#34;&lt;b&gt;]" ` +
			`width="100%" height="680" loading="lazy" frameborder="0"></iframe>` + "\n",
		"image":  "![a \"\\<b>\\]](<https://example.org/lab/api/chart.svg?v1=abc>)\n",
		"export": "yarnlab export -o scenario.html \"#v1=abc\"\n",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
