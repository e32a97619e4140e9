package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/analysis/fix"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
	"github.com/yarnlab/yarnlab/internal/charset"
)

// fileChange is what one of the files given becomes.
type fileChange struct {
	savedFile
	after []byte
}

// changesOf finds what files must become for the scenario that they make to have a fix. It fails unless they can hold
// every change of a setting, since half a fix is none.
func changesOf(files []savedFile, original *engine.Scenario, chosen fix.Fix) ([]fileChange, error) {
	edited := chosen.Scenario
	if len(files) == 1 && engine.IsScenario(files[0].Text) {
		after, err := charset.Encode(withSameLines(files[0].Text, original.Text(), edited), files[0].encoding)
		return []fileChange{{files[0], after}}, err
	}
	if slices.ContainsFunc(chosen.Changes, knob.Change.IsProposal) {
		return nil, errors.New("this fix needs a proposal that no release of Hadoop has; choose another with --apply")
	}
	fixed, err := engine.Parse(edited)
	if err != nil {
		return nil, err
	}
	document := scenario.Read(original.Text())
	for _, change := range chosen.Changes {
		key := change.Knob.Key
		if strings.HasPrefix(key, "yarn.resource-types.") && document.Get("assumed", key).Given() {
			return nil, fmt.Errorf("the change belongs in resource-types.xml, which is not edited; there, %s", change)
		}
	}
	var changes []fileChange
	for _, key := range document.ChangedFiles(scenario.Read(edited)) {
		before, isHeld, err := giveBack(original, key, files)
		if err != nil {
			return nil, err
		}
		if !isHeld {
			return nil, fmt.Errorf("the change belongs in %s; give that file too, as the XML that Hadoop reads", document.FileName(key))
		}
		// Only a file that would come back byte for byte is safe to change.
		i := slices.IndexFunc(files, func(f savedFile) bool { return bytes.Equal(f.data, before) })
		if i < 0 {
			return nil, fmt.Errorf("%s would change in more than the fix, as when it lies inside another file or its encoding is broken; "+
				"make the change by hand", document.FileName(key))
		}
		after, _, err := giveBack(fixed, key, files)
		if err != nil {
			return nil, err
		}
		changes = append(changes, fileChange{files[i], after})
	}
	if len(changes) == 0 {
		return nil, errors.New("this change is in none of Hadoop's files; --apply prints the scenario with it")
	}
	return changes, nil
}

// withSameLines makes an edit of a scenario in its file, whose lines are the same but for their ends and odd spaces.
func withSameLines(file, read, edited string) string {
	file, hasMark := strings.CutPrefix(file, "\ufeff")
	lineEnd := "\n"
	if strings.Contains(file, "\r\n") {
		lineEnd = "\r\n"
	}
	lines := strings.SplitAfter(file, "\n")
	if len(lines) != strings.Count(read, "\n")+1 {
		lines = strings.SplitAfter(read, "\n")
	}
	for _, edit := range slices.Backward(udiff.Lines(read, edited)) {
		first := strings.Count(read[:edit.Start], "\n")
		count := len(slices.Collect(strings.Lines(read[edit.Start:edit.End])))
		lines = slices.Replace(lines, first, first+count, strings.ReplaceAll(edit.New, "\n", lineEnd))
	}
	if hasMark {
		return "\ufeff" + strings.Join(lines, "")
	}
	return strings.Join(lines, "")
}

func patchOf(changes []fileChange) (string, error) {
	var whole strings.Builder
	for _, c := range changes {
		patch, err := c.patch()
		if err != nil {
			return "", err
		}
		whole.WriteString(patch)
	}
	return whole.String(), nil
}

// patch is the change as git diff would print it in the working directory.
func (c fileChange) patch() (string, error) {
	if strings.HasPrefix(c.encoding, "utf-16") {
		return "", fmt.Errorf("%s is in UTF-16, which a patch cannot hold; use --write", c.Name)
	}
	name := filepath.Clean(c.Name)
	if here, err := os.Getwd(); err == nil && filepath.IsAbs(name) {
		name, _ = filepath.Rel(here, name)
	}
	// git apply takes no path that leaves its folder, so the patch for such a file is one to apply beside it.
	if !filepath.IsLocal(name) {
		name = filepath.Base(c.Name)
	}
	name = filepath.ToSlash(name)
	// A tab ends a name that has a space.
	if strings.Contains(name, " ") {
		name += "\t"
	}
	edits := udiff.Lines(string(c.data), string(c.after))
	return udiff.ToUnified("a/"+name, "b/"+name, string(c.data), edits, udiff.DefaultContextLines)
}

// writeChanges replaces the files, unless someone has changed one meanwhile.
func writeChanges(changes []fileChange) error {
	var contents []newContent
	for _, c := range changes {
		// Reading a pipe again would wait for ever.
		if info, err := os.Stat(c.Name); err == nil && !info.Mode().IsRegular() {
			return fmt.Errorf("%s is no file that may be written, so nothing was changed", c.Name)
		}
		current, err := os.ReadFile(c.Name)
		if err != nil {
			return err
		}
		if !bytes.Equal(current, c.data) {
			return fmt.Errorf("%s has changed since it was read, so nothing was written", c.Name)
		}
		contents = append(contents, newContent{c.Name, c.after})
	}
	return replaceFiles(contents...)
}
