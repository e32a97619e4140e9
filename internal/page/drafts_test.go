package page

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yarnlab/yarnlab/internal/page/link"
)

type memory struct {
	items   map[string]string
	refusal error
}

func newMemory() *memory { return &memory{items: map[string]string{}} }

func (m *memory) Keys() ([]string, error)        { return slices.Collect(maps.Keys(m.items)), nil }
func (m *memory) Get(key string) (string, error) { return m.items[key], nil }

func (m *memory) Set(key, value string) error {
	if m.refusal == nil {
		m.items[key] = value
	}
	return m.refusal
}

func (m *memory) Remove(key string) error {
	delete(m.items, key)
	return nil
}

func reloaded(t *testing.T, storage Storage, draft string) *rig {
	t.Helper()
	r := newRig(t, storage)
	r.Navigate("", draft)
	return r
}

func TestOnlyAnEditMakesADraft(t *testing.T) {
	storage := newMemory()
	r := newRig(t, storage)
	r.Save()
	want(t, "drafts of an untouched example", len(storage.items), 0)
	for _, text := range []string{"b", "c"} {
		r.typeText(text)
		r.Save()
	}
	want(t, "drafts", len(storage.items), 1)
	want(t, "text after a reload", reloaded(t, storage, "").Text, "c")
}

func TestALinkNeverOverwritesADraft(t *testing.T) {
	storage := newMemory()
	r := newRig(t, storage)
	r.typeText("mine, not yet saved")
	r.Navigate(link.Encode(link.View{Text: "theirs"}), "")
	r.typeText("theirs, edited")
	r.Save()
	want(t, "drafts", len(r.drafts), 2)
	want(t, "the first draft", reloaded(t, storage, r.drafts[1].ID).Text, "mine, not yet saved")
	want(t, "the latest draft", reloaded(t, storage, "").Text, "theirs, edited")
}

func TestTwoTabsOnOneDraftKeepBoth(t *testing.T) {
	storage := newMemory()
	one := newRig(t, storage)
	one.typeText("start")
	one.Save()
	two := reloaded(t, storage, one.Draft())
	two.ran(1)
	two.clock = two.clock.Add(time.Minute)
	two.Save()
	one.typeText("one")
	one.Save()
	want(t, "drafts while the second tab only looks", len(storage.items), 1)
	two.typeText("two")
	two.Save()
	want(t, "first tab's", reloaded(t, storage, one.Draft()).Text, "one")
	want(t, "second tab's", reloaded(t, storage, two.Draft()).Text, "two")

	two.Update(Event{Action: "draft.delete", Value: one.Draft()})
	want(t, "drafts after deleting one", len(storage.items), 1)
}

// Drafts stay in browsers across releases: this one must open for ever.
func TestAPinnedDraftOpens(t *testing.T) {
	storage := newMemory()
	storage.items["yarnlab.draft.k1"] = `{"id":"k1","title":"T","savedMs":5,"view":{"text":"old","baseline":"b","step":2,"selection":"app:a","vars":{"tab":"why"}}}`
	storage.items["yarnlab.draft.damaged"] = `{"id":`
	want(t, "view", reloaded(t, storage, "").View,
		link.View{Text: "old", Baseline: "b", Step: 2, Selection: "app:a", Vars: map[string]string{"tab": "why"}})
}

func TestAFailureToSaveIsReportedOnce(t *testing.T) {
	for word, refusal := range map[string]error{"full": ErrStorageFull, "blocks": errors.New("SecurityError")} {
		storage := newMemory()
		storage.refusal = refusal
		r := newRig(t, storage)
		r.typeText("b")
		r.Save()
		want(t, "notice says "+word, strings.Contains(r.Notice.Text, word), true)
		r.do("dismiss")
		r.Save()
		want(t, "second notice", r.Notice, nil)
	}
}
