package inspect

import (
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// WhichFiles says in a sentence which of Hadoop's files hold an edit of a scenario. It is empty if none does.
func WhichFiles(before, after string) string {
	document := scenario.Read(before)
	var names []string
	for _, key := range document.ChangedFiles(scenario.Read(after)) {
		names = append(names, document.FileName(key))
	}
	if len(names) == 0 {
		return ""
	}
	return "In " + phrase.List(names) + "."
}
