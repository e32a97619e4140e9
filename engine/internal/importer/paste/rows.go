package paste

import (
	"slices"
	"strings"
)

// rows finds the rows of the three commands' tables, and every mention of an app. Terminals and tickets change tabs and
// break long rows, so a row is known by its words alone.
func (r *reader) rows(text string) (statements []statement) {
	// The limit keeps a text of many mentions quick to read.
	const longestRow = 1500
	offset := 0
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		offset += strings.Index(text[offset:], word)
		at := offset
		offset += len(word)
		after := text[offset:min(offset+longestRow, len(text))]
		var apply func()
		switch {
		case strings.Contains(word, appPrefix):
			apply = r.appRow(word, after, at)
		case word == "root" || strings.HasPrefix(word, "root."):
			apply = r.queueRow(word, after, at)
		case strings.Contains(word, ":"):
			apply = r.nodeRow(word, after, at)
		}
		if apply != nil {
			statements = append(statements, statement{at, apply})
		}
	}
	return statements
}

func isSeparator(c rune) bool { return c == ' ' || c == '\t' || c == '\n' || c == '|' }

func firstWords(text string, count int) (words []string) {
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		words = append(words, word)
		if len(words) == count {
			break
		}
	}
	return words
}

func isAny(word string, choices ...string) bool {
	return slices.Contains(choices, strings.ToUpper(word))
}

// queueRow reads a row of yarn queue -list from its second column on.
func (r *reader) queueRow(path, after string, offset int) func() {
	columns := []string{state, capacity, currentCapacity, maximumCapacity, weight, parallelApps}
	cells := firstWords(after, len(columns))
	if len(cells) < len(columns) || !isAny(cells[0], "RUNNING", "STOPPED", "DRAINING") || !strings.HasSuffix(cells[1], "%") {
		return nil
	}
	return func() {
		r.beginQueue(path, offset)
		for i, column := range columns {
			r.queue.fields[column] = cells[i]
		}
		r.hasRead = true
	}
}

// nodeRow reads a row of yarn node -list.
func (r *reader) nodeRow(id, after string, offset int) func() {
	cells := firstWords(after, 1)
	states := []string{"NEW", "RUNNING", "UNHEALTHY", "DECOMMISSIONED", "LOST", "REBOOTED", "DECOMMISSIONING", "SHUTDOWN"}
	if len(cells) == 0 || !isAny(cells[0], states...) || !isNodeID(id) {
		return nil
	}
	// A time of day before such a word is no node; a row goes on with the node's web address.
	if cells = firstWords(after, 2); len(cells) < 2 || !isNodeID(cells[1]) && cells[1] != "N/A" && cells[1] != "null" {
		return nil
	}
	return func() {
		r.beginNode(id, offset)
		r.node.fields[nodeState] = cells[0]
	}
}

const appPrefix = "application_"

func isAppState(word string) bool {
	return isAny(word, "NEW", "NEW_SAVING", "SUBMITTED", "ACCEPTED", "RUNNING", "FINISHED", "FAILED", "KILLED")
}

// appRow reads a row of yarn application -list, or else takes the id as the subject of what follows.
func (r *reader) appRow(word, after string, offset int) func() {
	before, numbers, _ := strings.Cut(word, appPrefix)
	numbers = numbers[:len(numbers)-len(strings.TrimLeft(numbers, "0123456789_"))]
	if !strings.Contains(strings.Trim(numbers, "_"), "_") {
		return nil
	}
	id := appPrefix + strings.TrimRight(numbers, "_")
	// An address or a path with the id is part of a report, and starts none.
	if strings.HasSuffix(before, "/") {
		return func() { r.nameApp(id) }
	}
	row := appColumns(after)
	return func() {
		r.beginApp(id, offset)
		for column, value := range row {
			r.app.fields[column] = value
		}
		r.hasRead = r.hasRead || row != nil
	}
}

// appColumns counts back from the two states, since a name may have spaces.
func appColumns(after string) fields {
	const mostWords = 60
	after, _, _ = strings.Cut(after, "\n"+appPrefix)
	cells := firstWords(after, mostWords)
	for i := 3; i+1 < len(cells); i++ {
		if strings.HasPrefix(cells[i-3], appPrefix) {
			break
		}
		if !isAppState(cells[i]) || !isAny(cells[i+1], "UNDEFINED", "SUCCEEDED", "FAILED", "KILLED", "ENDED") {
			continue
		}
		// The type is left out; Flink's alone has two words.
		name := strings.TrimSuffix(strings.Join(cells[:i-3], " "), " Apache")
		return fields{appName: name, appUser: cells[i-2], appQueue: cells[i-1], state: cells[i]}
	}
	return nil
}

// nameApp gives its id to a report that was copied without its first line.
func (r *reader) nameApp(id string) {
	if r.app != nil && !strings.HasPrefix(r.app.id, appPrefix) && r.appsByID[id] == nil {
		delete(r.appsByID, r.app.id)
		r.app.id = id
		r.appsByID[id] = r.app
	}
}
