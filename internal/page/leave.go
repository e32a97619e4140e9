package page

import (
	"encoding/json"
	"time"
)

const typingKey = "yarnlab.typing"

// reloadTime is how long after leaving a visit still counts as a reload.
const reloadTime = time.Minute

// typing is what had been typed into forms when the page was left, and the worker had yet to put into the text.
type typing struct {
	Address string  `json:"address"`
	SavedMs int64   `json:"savedMs"`
	Events  []Event `json:"events"`
}

// Leave saves everything, since the page is about to go.
func (s *State) Leave() {
	s.Save()
	waiting := s.queue
	if s.acting != nil && !s.overtaken {
		waiting = append([]Event{*s.acting}, waiting...)
	}
	left := typing{Address: s.written, SavedMs: s.now().UnixMilli()}
	for _, e := range waiting {
		if e.Typed {
			left.Events = append(left.Events, e)
		}
	}
	if data, err := json.Marshal(left); err == nil && left.Events != nil {
		s.store(typingKey, string(data))
	}
}

// finishTyping repeats what Leave kept, after a reload.
func (s *State) finishTyping() {
	var left typing
	if json.Unmarshal([]byte(s.stored(typingKey)), &left) != nil {
		return
	}
	isRecent := s.now().Sub(time.UnixMilli(left.SavedMs)) < reloadTime
	if isRecent && left.Address != s.written {
		return // It is another tab's.
	}
	s.store(typingKey, "")
	if isRecent {
		for _, e := range left.Events {
			s.Update(e)
		}
	}
}
