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

// longVar is the length from which a variable is part of a draft, and no longer of the place in it.
const longVar = 200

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
	draft string
	saved storedDraft
	// saveFailure is the notice that told of a failure to save, until a save succeeds.
	saveFailure *Notice
	// deleted is the draft that was deleted last, for as long as that can be undone.
	deleted storedDraft
}

// Draft returns the id under which the document is saved, or "".
func (s *State) Draft() string { return s.draft }

// Save keeps the document if no address would bring it back. A failure is reported once.
func (s *State) Save() {
	if s.inLesson() {
		s.saveAttempt()
	}
	if s.storage == nil || s.Address != "" || strings.TrimSpace(s.Text) == "" {
		return
	}
	err := s.writeDraft()
	if err == nil {
		s.saveFailure = nil
	} else if s.saveFailure == nil {
		cause := "This browser blocks storage, so your changes will not survive a reload."
		if errors.Is(err, ErrStorageFull) {
			cause = "This browser's storage is full, so your changes will not survive a reload. " +
				"Deleting drafts under Examples makes room."
		}
		s.Notice = &Notice{Text: cause + " Share keeps them as a link or a file.", Error: true}
		s.saveFailure = s.Notice
	}
}

// writeDraft never overwrites another tab's edit, and only an edit makes a draft the latest.
func (s *State) writeDraft() error {
	draft := storedDraft{DraftLabel{ID: s.draft, Title: s.Result.Title, SavedMs: s.saved.SavedMs}, s.Lasting()}
	draft.View.Step = s.shown()
	if s.Result.Title == "" && !s.Result.OK {
		draft.Title = s.saved.Title // The text has not been run yet.
	}
	stored, exists := s.readDraft(s.draft)
	editedHere := s.draft == "" || !sameTexts(draft.View, s.saved.View)
	editedElsewhere := exists && !sameTexts(stored.View, s.saved.View)
	unchanged := exists && reflect.DeepEqual(draft, s.saved)
	if unchanged || editedElsewhere && !editedHere {
		return nil
	}
	if editedHere {
		draft.SavedMs = s.now().UnixMilli()
	}
	if s.draft == "" || editedElsewhere {
		draft.ID = s.newDraftID(draft.SavedMs)
	}
	if err := s.putDraft(draft); err != nil {
		return err
	}
	s.keepAs(draft)
	listedFirst := len(s.drafts) > 0 && s.drafts[0].ID == draft.ID && s.drafts[0].Title == draft.Title
	if !listedFirst {
		s.listDrafts()
	}
	return nil
}

func sameTexts(a, b link.View) bool { return a.Text == b.Text && a.Baseline == b.Baseline }

func (s *State) putDraft(draft storedDraft) error {
	data, err := json.Marshal(draft)
	if err != nil {
		return err
	}
	return s.storage.Set(draftPrefix+draft.ID, string(data))
}

// keepAs makes the document this draft. Its address spells out the whole place, since each tab has its own.
func (s *State) keepAs(draft storedDraft) {
	s.draft = draft.ID
	s.saved = draft
	s.origin = link.View{Text: draft.View.Text, Baseline: draft.View.Baseline}.Clone()
	for name, value := range draft.View.Vars {
		if len(value) >= longVar {
			s.origin.Vars[name] = value
		}
	}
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

// openDraft reports whether the draft is now the document.
func (s *State) openDraft(id string) bool {
	s.Save()
	draft, ok := s.readDraft(id)
	if !ok {
		s.Notice = &Notice{Text: "That draft is not in this browser. To pass one on, use Share, then Copy link.", Error: true}
		s.listDrafts()
		return false
	}
	if id != s.draft {
		s.Open(draft.View, "")
		s.keepAs(draft)
	}
	return true
}

// deleteDraft leaves the open document alone, which would only be saved again.
func (s *State) deleteDraft(id string) {
	draft, exists := s.readDraft(id)
	switch {
	case !exists || id == s.draft:
	case s.storage.Remove(draftPrefix+id) != nil:
		s.Notice = &Notice{Text: "This browser would not delete the draft.", Error: true}
	default:
		s.deleted = draft
		s.Notice = &Notice{Text: "The draft is deleted.", Undo: "draft.restore"}
	}
	s.listDrafts()
}

func (s *State) restoreDraft() {
	s.Notice = nil
	_, isBack := s.readDraft(s.deleted.ID)
	if s.deleted.ID == "" || isBack {
		return
	}
	if s.putDraft(s.deleted) != nil {
		s.Notice = &Notice{Text: "This browser has no room for the draft.", Error: true, Undo: "draft.restore"}
	}
	s.listDrafts()
}

// StorageChanged takes in what another tab has saved or deleted.
func (s *State) StorageChanged() {
	s.listDrafts()
	s.addLessonsDone("")
}
