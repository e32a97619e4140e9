package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
)

const captured = "../../engine/internal/importer/testdata/captures/capacity/"

// activeManager answers GET with a real ResourceManager's replies.
func activeManager(t *testing.T) http.HandlerFunc {
	t.Helper()
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet {
			t.Errorf("%s %s", r.Method, r.URL)
		}
		format := path.Base(r.Header.Get("Accept"))
		reply, err := os.ReadFile(captured + path.Base(r.URL.Path) + "." + format)
		switch {
		case path.Base(r.URL.Path) == "get-node-labels":
			fmt.Fprint(w, `{"nodeLabelInfo":{"name":"gpu","exclusivity":"false"}}`)
		case err != nil:
			w.WriteHeader(http.StatusBadRequest)
		default:
			w.Header().Set("Content-Type", "application/"+format)
			_, _ = w.Write(reply)
		}
	}
}

func mockServer(t *testing.T, handler http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func importFrom(t *testing.T, args ...string) (status int, stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	status = execute(t.Context(), append([]string{"import"}, args...), strings.NewReader(""), &out, &errs)
	return status, out.String(), errs.String()
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func wantNone(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in:\n%s", part, text)
		}
	}
}

func TestImportWritesASnapshot(t *testing.T) {
	address := mockServer(t, activeManager(t))
	file := filepath.Join(t.TempDir(), "cluster.yaml")
	status, _, stderr := importFrom(t, address, "-o", file)
	text, err := os.ReadFile(file)
	if status != 0 || err != nil {
		t.Fatal(status, err, stderr)
	}
	wantAll(t, string(text), "hadoop: 3.4.2", "name: load_0002", "user: alice", "max-application-priority: 10", "exclusive: false")
	wantNone(t, string(text)+stderr, "in the reply and", "going on without", "hunter2")

	for _, pasted := range []string{strings.TrimPrefix(address, "http://"), address + "/cluster/apps/RUNNING", address + "/ws/v1/cluster/scheduler"} {
		if _, stdout, stderr := importFrom(t, pasted); stdout != string(text) {
			t.Errorf("%s gives another scenario: %s", pasted, stderr)
		}
	}
}

func TestImportAnonymises(t *testing.T) {
	_, stdout, stderr := importFrom(t, mockServer(t, activeManager(t)), "--anonymise")
	wantAll(t, stdout+stderr, "hadoop: 3.4.2", "name: job1", "user-settings.user1.weight")
	wantNone(t, stdout, "alice", "load_", "127.0.0.1")
}

func TestImportFollowsAStandby(t *testing.T) {
	active := mockServer(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			t.Error("the standby's password went to another address")
		}
		activeManager(t)(w, r)
	})
	for name, redirect := range map[string]http.HandlerFunc{
		"with Location": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, active+r.URL.RequestURI(), http.StatusTemporaryRedirect)
		},
		"with Refresh, as older releases do": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Refresh", "3; url="+active+r.URL.RequestURI())
			fmt.Fprintln(w, "This is standby RM. Redirecting to the current active RM: "+active)
		},
	} {
		standby := mockServer(t, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/conf" {
				t.Errorf("%s: the standby was asked for its own configuration", name)
			}
			redirect(w, r)
		})
		_, stdout, stderr := importFrom(t, strings.Replace(standby, "//", "//al:hunter2@", 1))
		wantAll(t, stdout+stderr, "name: load_0002")
	}
}

func TestImportSaysWhyItFails(t *testing.T) {
	status := func(code int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
	}
	for name, tc := range map[string]struct {
		handler http.HandlerFunc
		timeout string
		want    []string
	}{
		"Kerberos":     {status(http.StatusUnauthorized), "1m", []string{"401", "curl --negotiate -u :", "/ws/v1/cluster/nodes'", "yarnlab convert"}},
		"another port": {status(http.StatusNotFound), "1m", []string{"404", "8088"}},
		"no answer":    {func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, "50ms", []string{"within 50ms", "--timeout"}},
		"two standbys": {func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, r.URL.Path, http.StatusTemporaryRedirect)
		}, "1m", []string{"no active ResourceManager"}},
		"a lone standby": {func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusTemporaryRedirect)
			fmt.Fprint(w, "Can not find any active RM. Will retry in next 5 seconds.")
		}, "1m", []string{"knows of no active one"}},
		"a login page": {func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/login", http.StatusFound)
		}, "1m", []string{"redirects to a login", "curl --negotiate"}},
		"a web page": {func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html></html>") }, "1m", []string{"a web page"}},
	} {
		t.Run(name, func(t *testing.T) {
			address := strings.Replace(mockServer(t, tc.handler), "//", "//al:hunter2@", 1)
			status, stdout, stderr := importFrom(t, address, "--timeout", tc.timeout)
			if status != statusRefused || stdout != "" {
				t.Errorf("status %d, with %q", status, stdout)
			}
			wantAll(t, stderr, tc.want...)
			wantNone(t, stderr, "hunter2")
		})
	}
}

func TestImportGoesOnWithoutTheConfiguration(t *testing.T) {
	_, stdout, stderr := importFrom(t, mockServer(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/conf" {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		activeManager(t)(w, r)
	}))
	wantAll(t, stderr, "going on without", "/conf: 403")
	wantAll(t, stdout, "name: load_0002")
}

func TestImportDropsRepeatedFigures(t *testing.T) {
	reply, err := os.ReadFile(captured + "apps.json")
	if err != nil {
		t.Fatal(err)
	}
	if left := repeatedFigures.ReplaceAllString(string(reply), ""); 2*len(left) > len(reply) {
		t.Errorf("%d of %d bytes are left", len(left), len(reply))
	}
}
