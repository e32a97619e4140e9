package view

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yarnlab/yarnlab/engine/scenario"
)

// queueColours is how many pairs of --yl-queue-N tokens there are.
const queueColours = 6

// badge tells a queue from the others: by colour, and without colour by a letter.
type badge struct {
	order                int
	letter, fill, stroke string
}

func (v *clusterView) badgeOf(queue string) badge {
	if b, ok := v.badges[queue]; ok {
		return b
	}
	return badge{fill: "line", stroke: "line-strong"}
}

// badgesFor gives each queue the first letter of its name that is still free, after any start that all names share.
// So queueA and queueB get A and B. A queue with no such letter gets its number.
func badgesFor(paths []string) map[string]badge {
	badges := make(map[string]badge, len(paths))
	taken := map[string]bool{}
	start := sharedStart(paths)
	for i, path := range paths {
		letter := strconv.Itoa(i + 1)
		for _, r := range strings.TrimPrefix(scenario.ShortName(path), start) {
			if candidate := string(unicode.ToUpper(r)); unicode.IsLetter(r) && !taken[candidate] {
				letter = candidate
				break
			}
		}
		taken[letter] = true
		colour := "queue-" + strconv.Itoa(i%queueColours+1)
		badges[path] = badge{order: i, letter: letter, fill: colour + "-soft", stroke: colour}
	}
	return badges
}

func sharedStart(paths []string) string {
	if len(paths) < 2 {
		return ""
	}
	start := scenario.ShortName(paths[0])
	for _, path := range paths[1:] {
		for !strings.HasPrefix(scenario.ShortName(path), start) {
			_, size := utf8.DecodeLastRuneInString(start)
			start = start[:len(start)-size]
		}
	}
	// Two names that merely begin alike, as adhoc and ads do, keep their own initials.
	return when(len(start) > 3 || len(paths) > 3, start)
}
