package page

import (
	"cmp"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/internal/page/link"
)

// Storage is the browser's localStorage. Get returns "" for a missing key.
type Storage interface {
	Keys() ([]string, error)
	Get(key string) (string, error)
	Set(key, value string) error
	Remove(key string) error
}

// ErrStorageFull is what Storage.Set returns when there is no room.
var ErrStorageFull = errors.New("storage is full")

// Each draft has a key of its own, so that tabs never rewrite each other's.
const draftPrefix = "yarnlab.draft."

const lessonsKey = "yarnlab.lessons"

// DraftLabel is what the menu shows of a draft.
type DraftLabel struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// SavedMs is in milliseconds since 1970.
	SavedMs int64 `json:"savedMs"`
}

// storedDraft is a format that later versions must go on reading.
type storedDraft struct {
	DraftLabel
	View link.View `json:"view"`
}

// draftStore saves the document as a draft, from its first edit on.
type draftStore struct {
	storage Storage
	// drafts lists the latest first.
	drafts []DraftLabel
	// draft is this document's id, and saved what this tab last read or wrote under it.
	draft       string
	saved       storedDraft
	saveFailed  bool
	lessonsDone string
}

func (d *draftStore) saveLessonsDone(done string) {
	if done != d.lessonsDone && d.storage != nil {
		// If this fails, the list lasts for this visit only, which is not worth a warning.
		_ = d.storage.Set(lessonsKey, done)
	}
	d.lessonsDone = done
}

// Draft returns the id under which the document is saved, or "".
func (s *State) Draft() string { return s.draft }

// Save keeps the document if no address would bring it back. A failure is reported once.
func (s *State) Save() {
	if s.storage == nil || s.Address != "" || strings.TrimSpace(s.Text) == "" {
		return
	}
	err := s.writeDraft()
	if err != nil && !s.saveFailed {
		cause := "This browser blocks storage, so your changes will not survive a reload."
		if errors.Is(err, ErrStorageFull) {
			cause = "This browser's storage is full, so your changes will not survive a reload. " +
				"Deleting drafts under Examples makes room."
		}
		s.Notice = &Notice{Text: cause + " Share keeps them as a link or a file.", Error: true}
	}
	s.saveFailed = err != nil
}

func (s *State) writeDraft() error {
	view := s.Lasting()
	view.Step = s.shown()
	unchanged := s.saved.Title == s.Result.Title && reflect.DeepEqual(s.saved.View, view)
	if s.draft != "" && unchanged {
		return nil
	}
	now := s.now().UnixMilli()
	id := s.draft
	stored, _ := s.readDraft(id)
	changedByAnotherTab := !reflect.DeepEqual(stored, s.saved)
	if id == "" || changedByAnotherTab {
		id = s.newDraftID(now)
	}
	label := DraftLabel{ID: id, Title: s.Result.Title, SavedMs: now}
	data, err := json.Marshal(storedDraft{label, view})
	if err != nil {
		return err
	}
	if err := s.storage.Set(draftPrefix+id, string(data)); err != nil {
		return err
	}
	s.draft = id
	s.saved = storedDraft{label, view}
	listedFirst := len(s.drafts) > 0 && s.drafts[0].ID == id && s.drafts[0].Title == label.Title
	if !listedFirst {
		s.listDrafts()
	}
	return nil
}

func (s *State) newDraftID(now int64) string {
	for {
		id := strconv.FormatInt(now, 36)
		if taken, _ := s.storage.Get(draftPrefix + id); taken == "" {
			return id
		}
		now++
	}
}

func (s *State) readDraft(id string) (draft storedDraft, ok bool) {
	if s.storage == nil {
		return draft, false
	}
	raw, err := s.storage.Get(draftPrefix + id)
	ok = err == nil && json.Unmarshal([]byte(raw), &draft) == nil
	draft.View = draft.View.Clone()
	return draft, ok
}

func (s *State) listDrafts() {
	if s.storage == nil {
		return
	}
	// Blocked storage lists nothing, and is reported when there is something to lose.
	keys, _ := s.storage.Keys()
	s.drafts = nil
	s.stale = true
	for _, key := range keys {
		if id, isDraft := strings.CutPrefix(key, draftPrefix); isDraft {
			if draft, ok := s.readDraft(id); ok {
				s.drafts = append(s.drafts, draft.DraftLabel)
			}
		}
	}
	slices.SortFunc(s.drafts, func(a, b DraftLabel) int {
		return cmp.Or(cmp.Compare(b.SavedMs, a.SavedMs), cmp.Compare(b.ID, a.ID))
	})
}

func (s *State) openDraft(id string) {
	s.Save()
	draft, ok := s.readDraft(id)
	if !ok {
		s.Notice = &Notice{Text: "That draft is no longer in this browser.", Error: true}
		s.listDrafts()
		return
	}
	if id != s.draft {
		s.Open(draft.View, "")
		s.draft = id
		s.saved = draft
	}
}

// deleteDraft leaves the open document alone, which would only be saved again.
func (s *State) deleteDraft(id string) {
	if s.storage == nil || id == s.draft {
		return
	}
	if err := s.storage.Remove(draftPrefix + id); err != nil {
		s.Notice = &Notice{Text: "This browser would not delete the draft.", Error: true}
	}
	s.listDrafts()
}
