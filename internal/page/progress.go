package page

import (
	"encoding/json"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/internal/page/link"
)

// The keys under which a learner's progress is stored. If storage fails, progress lasts for this visit only, which
// is not worth a warning.
const (
	lessonsKey    = "yarnlab.lessons"
	bookmarkKey   = "yarnlab.bookmark"
	attemptPrefix = "yarnlab.attempt."
)

// progress is what a learner has done. What they edit on a page of a lesson stays with that page, and is no draft.
type progress struct {
	// lessonsDone holds the names of the finished lessons, with spaces between them.
	lessonsDone string
	// attempts holds this tab's edited texts, by the address of their page.
	attempts map[string]string
}

// bookmark is the page of a lesson that was left open.
type bookmark struct {
	Address string `json:"address"`
	SavedMs int64  `json:"savedMs"`
}

func (s *State) inLesson() bool { return s.Address != "" && s.Vars[link.LessonPage] != "" }

func (s *State) stored(key string) string {
	if s.storage == nil {
		return ""
	}
	value, _ := s.storage.Get(key)
	return value
}

// store removes the key if value is "".
func (s *State) store(key, value string) {
	switch {
	case s.storage == nil:
	case value == "":
		_ = s.storage.Remove(key)
	default:
		_ = s.storage.Set(key, value)
	}
}

// addLessonsDone joins names with those of this tab and of every other, so that no tab erases a tick.
func (s *State) addLessonsDone(names string) {
	stored := s.stored(lessonsKey)
	all := strings.Fields(stored)
	for name := range strings.FieldsSeq(s.lessonsDone + " " + names) {
		if !slices.Contains(all, name) {
			all = append(all, name)
		}
	}
	s.lessonsDone = strings.Join(all, " ")
	if s.lessonsDone != stored {
		s.store(lessonsKey, s.lessonsDone)
	}
	s.stale = s.stale || s.Vars[link.LessonsDone] != s.lessonsDone
	s.setVar(link.LessonsDone, s.lessonsDone)
}

func (s *State) withLessonsDone(v link.View) link.View {
	v = v.Clone()
	if s.lessonsDone != "" {
		v.Vars[link.LessonsDone] = s.lessonsDone
	}
	return v
}

// readBookmark returns the zero value if there is none.
func (s *State) readBookmark() bookmark {
	var b bookmark
	_ = json.Unmarshal([]byte(s.stored(bookmarkKey)), &b)
	return b
}

func (s *State) writeBookmark() {
	data, _ := json.Marshal(bookmark{s.Address, s.now().UnixMilli()}) // A string and a number always marshal.
	s.store(bookmarkKey, string(data))
}

// leavePage drops the bookmark, unless another tab has moved it.
func (s *State) leavePage() {
	if s.inLesson() && s.readBookmark().Address == s.Address {
		s.store(bookmarkKey, "")
	}
}

// enterPage brings back what the learner wrote on a page, as an edit that can be undone.
func (s *State) enterPage() {
	s.writeBookmark()
	text, known := s.attempts[s.Address]
	if !known {
		text = s.stored(attemptKey(s.Address))
	}
	if text != "" {
		s.edit(text, Event{})
	}
	s.attempts[s.Address] = text
}

// saveAttempt writes only what this tab has changed.
func (s *State) saveAttempt() {
	text := s.Text
	if text == s.origin.Text {
		text = ""
	}
	if text != s.attempts[s.Address] {
		s.attempts[s.Address] = text
		s.store(attemptKey(s.Address), text)
		s.writeBookmark()
	}
}

// attemptKey is short, although the address of a trainer's own lesson holds all of it.
func attemptKey(address string) string {
	hash := fnv.New64a()
	hash.Write([]byte(address))
	return attemptPrefix + strconv.FormatUint(hash.Sum64(), 36)
}
