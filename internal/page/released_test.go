package page_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/headless"
	"github.com/yarnlab/yarnlab/internal/page/link"
)

// released holds what commit 99f14bd wrote. People keep such files, links and drafts, so never renew it.
const released = "testdata/99f14bd"

// session is what one visit to the released page left behind.
type session struct {
	Link         string
	LocalStorage localStorage
	// View is the page's state at that moment.
	View link.View
}

// shows lists, for each session, some of what must be on the page, by region.
var shows = map[string]map[string]string{
	"a selection at a later step":     {"stepper": "<strong>6 s</strong>", "tabs": "ideal"},
	"a comparison":                    {"tabs": "cluster-am-share", "charts": ">in vcores<"},
	"a sweep and the settings form":   {"tabs": `maximum-am-resource-percent" selected`, "form": `class="setting"`},
	"a lesson after one that is done": {"top": "Natural termination"},
	"a trainer's own lesson":          {"top": "Your own lesson"},
}

func TestReleasedScenariosOpen(t *testing.T) {
	files, _ := filepath.Glob(released + "/*.yaml")
	if len(files) == 0 {
		t.Fatal("the released scenarios are missing")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			text := readFile(t, file)
			tab := newTab(localStorage{})
			tab.Send(page.Event{Action: "import", Files: []page.File{{Name: file, Text: text}}})
			mustRun(t, tab)
			if tab.State.Text != text {
				t.Errorf("the text changed to:\n%s", tab.State.Text)
			}
		})
	}
}

func TestReleasedLinksOpen(t *testing.T) {
	sessions := readSessions(t)
	for name, regions := range shows {
		t.Run(name, func(t *testing.T) {
			_, fragment, _ := strings.Cut(sessions[name].Link, "#")
			tab := newTab(localStorage{})
			tab.State.Navigate(fragment, "")
			mustShow(t, tab, sessions[name].View, regions)
		})
	}
}

func TestReleasedDraftsOpen(t *testing.T) {
	sessions := readSessions(t)
	for name, regions := range shows {
		t.Run(name, func(t *testing.T) {
			storage := sessions[name].LocalStorage
			tab := newTab(maps.Clone(storage))
			tab.State.Navigate("", "")
			mustShow(t, tab, sessions[name].View, regions)
			if got := tab.State.Vars[link.LessonsDone]; got != storage["yarnlab.lessons"] {
				t.Errorf("the finished lessons are %q, want %q", got, storage["yarnlab.lessons"])
			}
			for key := range storage {
				id, isDraft := strings.CutPrefix(key, "yarnlab.draft.")
				if isDraft && !strings.Contains(tab.Regions["examples"], id) {
					t.Errorf("the menu does not list the draft %s", id)
				}
			}
		})
	}
}

func mustShow(t *testing.T, tab *headless.Driver, view link.View, regions map[string]string) {
	t.Helper()
	tab.Settle()
	mustRun(t, tab)
	if diff := cmp.Diff(view, tab.State.Lasting()); diff != "" {
		t.Errorf("the view (-stored +opened):\n%s", diff)
	}
	for region, part := range regions {
		if !strings.Contains(tab.Regions[region], part) {
			t.Errorf("the region %s lacks %q:\n%.2000s", region, part, tab.Regions[region])
		}
	}
}

func mustRun(t *testing.T, tab *headless.Driver) {
	t.Helper()
	if !tab.State.Result.OK || tab.State.Notice != nil || tab.Regions["charts"] == "" {
		t.Fatalf("nothing is drawn: problems %v, notice %v", tab.State.Result.Problems, tab.State.Notice)
	}
}

func newTab(storage localStorage) *headless.Driver {
	tab := headless.New(os.DirFS("../.."), page.Options{})
	tab.State = page.New(page.Options{}, storage, time.Now)
	return tab
}

func readSessions(t *testing.T) map[string]session {
	t.Helper()
	var sessions map[string]session
	if err := json.Unmarshal([]byte(readFile(t, released+"/sessions.json")), &sessions); err != nil {
		t.Fatal(err)
	}
	return sessions
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

type localStorage map[string]string

func (s localStorage) Keys() ([]string, error)        { return slices.Collect(maps.Keys(s)), nil }
func (s localStorage) Get(key string) (string, error) { return s[key], nil }

func (s localStorage) Set(key, value string) error {
	s[key] = value
	return nil
}

func (s localStorage) Remove(key string) error {
	delete(s, key)
	return nil
}
