package cache

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestOnlyTheSameSourcesAreServedFromTheCache(t *testing.T) {
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(variable, t.TempDir())
	}
	// With no go to find, any attempt to build fails.
	t.Setenv("PATH", "")
	sources := fstest.MapFS{"go.mod": {Data: []byte("one")}}
	putInCache(t, sources, fstest.MapFS{"index.html": {Data: []byte("built before")}})

	site, err := Site(t.Context(), sources, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	if index, _ := fs.ReadFile(site, "index.html"); string(index) != "built before" {
		t.Errorf("index.html holds %q", index)
	}

	sources["go.mod"].Data = []byte("two")
	_, err = Site(t.Context(), sources, io.Discard)
	if err == nil || !strings.Contains(err.Error(), "needs go on PATH") {
		t.Errorf("changed sources should be built again, but the error is %v", err)
	}
}

func putInCache(t *testing.T, sources, site fs.FS) {
	t.Helper()
	cache, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	key, err := fingerprint(sources)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(filepath.Join(cache, "yarnlab", "site-"+key), site); err != nil {
		t.Fatal(err)
	}
}
