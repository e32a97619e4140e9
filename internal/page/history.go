package page

import "time"

const (
	// typingPause ends a burst of typing, which is undone as one.
	typingPause = time.Second
	// historyBytes bounds the texts kept for undo.
	historyBytes = 32 << 20
)

// history is the one undo stack behind the text, the grid and the forms.
type history struct {
	past, future []string
	// control is what the last edit was typed into.
	control  string
	lastEdit time.Time
}

// record notes the text before an edit. control names what was typed into, or is "" for a single act.
func (h *history) record(before, control string, now time.Time) {
	sameBurst := control != "" && control == h.control && now.Sub(h.lastEdit) < typingPause
	h.future = nil
	h.control = control
	h.lastEdit = now
	if sameBurst {
		return
	}
	h.past = append(h.past, before)
	h.dropOldest()
}

// dropOldest keeps the past within historyBytes, but always keeps its latest text.
func (h *history) dropOldest() {
	size := 0
	for i := len(h.past) - 1; i > 0; i-- {
		size += len(h.past[i])
		if size > historyBytes {
			clear(h.past[:i])
			h.past = h.past[i:]
			return
		}
	}
}

func (h *history) undo(text string) string { return h.shift(&h.past, &h.future, text) }
func (h *history) redo(text string) string { return h.shift(&h.future, &h.past, text) }

// shift puts text on one stack, and returns the text that it takes off the other.
func (h *history) shift(from, to *[]string, text string) string {
	n := len(*from)
	if n == 0 {
		return text
	}
	restored := (*from)[n-1]
	*from = (*from)[:n-1]
	*to = append(*to, text)
	h.control = ""
	return restored
}
