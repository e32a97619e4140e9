package site

import (
	"io/fs"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTheStampFollowsEveryChange(t *testing.T) {
	seen := map[string]bool{}
	for _, files := range []Files{
		{"a": []byte("1"), "b": []byte("2")},
		{"a": []byte("1"), "b": []byte("3")},
		{"a": []byte("1"), "c": []byte("2")},
		{"a": []byte("12"), "b": nil},
	} {
		if stamp := files.stamp(); seen[stamp] {
			t.Errorf("%q has the stamp of another site", files)
		} else {
			seen[stamp] = true
		}
	}
}

func TestWriteReplacesAllButTheManual(t *testing.T) {
	dir := t.TempDir()
	for _, files := range []Files{{"docs/index.html": nil, "app.js.br": nil, "scenarios/old.yaml": nil}, {"app.js": nil}} {
		if err := files.Write(dir); err != nil {
			t.Fatal(err)
		}
	}
	var got []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		got = append(got, name)
		return err
	})
	if diff := cmp.Diff([]string{".", "app.js", "docs", "docs/index.html"}, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}
