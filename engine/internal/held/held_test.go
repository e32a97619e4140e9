package held

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine/internal/savedform"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

func TestARecordReadsBackAsItWasWritten(t *testing.T) {
	form := savedform.Form{HasMark: true, LineEnd: "\r\n", Before: "Ours: {a}\r\n", After: new(""), AsWritten: "<a>\u00a0\n</a>"}
	want := Record{
		Files: []File{
			{Name: "null", Kind: "yarn-site.xml", Key: scenario.YarnSite, Form: form, Encoding: "utf-16le"},
			{Kind: "reply of /apps", Text: "{\"apps\": null}\n"},
		},
		Starters:  []string{"nodes"},
		Checksums: map[string]string{"nodes": "c1", "apps": "c2"},
	}
	if diff := cmp.Diff(want, Read(scenario.Read(want.Section().Body))); diff != "" {
		t.Error(diff)
	}
}
