package load

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
)

// checkNotes only checks them, since a run does not depend on what is said about it.
func (l *loader) checkNotes(list value) {
	for _, item := range items(list, "a note") {
		if !item.IsMap() {
			l.refuse(item.At(), "a note has a time and a text, as in {at: 15s, text: The first kill}")
			continue
		}
		fields := l.fields(item, "at", "text")
		l.number(fields["at"], phrase.ParseMillis, 0)
		refusals := l.refusals
		isBlank := strings.TrimSpace(l.text(fields["text"])) == ""
		if isBlank && l.refusals == refusals {
			l.refuse(item.At(), "this note has no text")
		}
	}
}
