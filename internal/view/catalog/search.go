package catalog

import (
	"slices"
	"strings"
)

// fillers are the words of a complaint that fit every example.
var fillers = strings.Fields(`a an the my our i we it its is are was were be been do does doesn't don't isn't aren't won't
	can't cannot can will not no never why how what when in on of to for with and or but get gets getting keep keeps
	app apps application applications job jobs yarn hadoop`)

// Search returns the entries that hold at least half of a query's telling words, the best match first.
func Search(entries []Entry, query string) []Entry {
	terms := termsOf(query)
	scores := make([]int, len(entries))
	best := 0
	for i, e := range entries {
		scores[i] = e.score(terms)
		best = max(best, scores[i])
	}
	var found []Entry
	for score := best; score > 0; score-- {
		for i, e := range entries {
			if scores[i] == score {
				found = append(found, e)
			}
		}
	}
	return found
}

// termsOf gives the stems of a query's words, less the fillers unless it has nothing else.
func termsOf(query string) []string {
	var all, telling []string
	for word := range strings.FieldsSeq(strings.ReplaceAll(query, "’", "'")) {
		word = strings.Trim(word, `.,;:!?"'()`)
		if word == "" {
			continue
		}
		lower := strings.ToLower(word)
		all = append(all, stem(lower))
		if !slices.Contains(fillers, lower) {
			telling = append(telling, stem(lower))
		}
	}
	if telling == nil {
		return all
	}
	return telling
}

// stem cuts an ending off, so that "killed" finds "kills", and "preemption" finds "preempted".
func stem(word string) string {
	const shortest = 4
	for _, ending := range []string{"ing", "ion", "ies", "ed", "s"} {
		if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) >= shortest {
			return rest
		}
	}
	return word
}

// score is 0 for no match. Each term that is found counts for more than where it is found.
func (e Entry) score(terms []string) int {
	headline := strings.ToLower(strings.Join([]string{e.Title, e.JIRA, e.Keywords}, " "))
	rest := strings.ToLower(strings.Join([]string{e.Name, e.Summary, e.Change, e.Scheduler}, " "))
	if e.Proposal {
		rest += " proposal"
	}
	found, inHeadline := 0, 0
	for _, term := range terms {
		if strings.Contains(headline, term) {
			inHeadline++
			found++
		} else if strings.Contains(rest, term) {
			found++
		}
	}
	if 2*found < len(terms) {
		return 0
	}
	return 1 + 3*found + inHeadline
}
