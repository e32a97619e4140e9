package importer

import (
	"path"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/held"
	"github.com/yarnlab/yarnlab/engine/internal/savedform"
	"github.com/yarnlab/yarnlab/engine/internal/section"
)

// maxCopiedBytes bounds the copies that a scenario keeps of the files that were rewritten. Each edit reads them again.
const maxCopiedBytes = 512 << 10

// fileName is the input's name without its folder. It is empty for a paste and for standard input.
func (in *input) fileName() string {
	if in.name == "" || in.name == "-" {
		return ""
	}
	return path.Base(strings.ReplaceAll(in.name, `\`, "/"))
}

// heldName is the name under which the input is given back. A part of a file must not pass for the file.
func (in *input) heldName() string {
	switch {
	case in.wrapped != nil:
		return ""
	case in.outer != nil && in.parsed().syntax == lineSyntax && in.fileName() != "":
		if in.kind == siteFile {
			return "yarn-site.properties"
		}
		return "capacity-scheduler.properties"
	}
	return in.fileName()
}

// wholeXML finds where the lines of an XML file start in the input's text, and how it was saved. It reports false for
// a few elements without their root, and for XML that had to be mended, as by taking off the marks of a quotation.
func (in *input) wholeXML() (start int, form savedform.Form, isWhole bool) {
	found := in.parsed()
	if found.syntax != xmlSyntax || found.missingRoot != "" {
		return 0, form, false
	}
	if strings.TrimSpace(in.text[:in.start]) != "" {
		start = strings.LastIndex(in.text[:in.start], "\n") + 1
	}
	if strings.TrimSpace(in.text[start:in.start]) != "" {
		return 0, form, false
	}
	form, isWhole = savedform.Of(in.raw, strings.Count(in.text[:start], "\n"), printable(in.text[start:in.end]))
	if !isWhole {
		// The blank lines above may be what is left of a fence.
		start = strings.LastIndex(in.text[:in.start], "\n") + 1
		form, isWhole = savedform.Of(in.raw, strings.Count(in.text[:start], "\n"), printable(in.text[start:in.end]))
	}
	// What stands around a paste is no part of a file.
	if in.fileName() == "" {
		form.Before = ""
		if form.After != nil && strings.TrimSpace(*form.After) != "" {
			form.After = nil
		}
	}
	return start, form, isWhole
}

func (in *input) isWholeXML() bool {
	_, _, isWhole := in.wholeXML()
	return isWhole
}

// writeRecord ends a scenario with what it was made from.
func (j *job) writeRecord() {
	record := held.Record{Files: j.heldFiles(), Starters: j.starters, Checksums: map[string]string{}}
	for _, part := range section.Split(j.out.String()) {
		if !isAlwaysUsers(part.Key) {
			record.Checksums[part.Key] = part.Checksum()
		}
	}
	j.printf("%s", section.List{record.Section()}.Text())
}

// heldFiles describes the inputs that count.
func (j *job) heldFiles() (files []held.File) {
	room := 0
	if j.keepsCopies {
		room = maxCopiedBytes
	}
	for _, in := range j.inputs {
		// A pasted property or two are an edit, and no file.
		isPastedProperty := in.kind == siteFile && in.heldIn == "" && in.fileName() == ""
		if in.isLeftOut || isPastedProperty || in.name == starterQueuesName {
			continue
		}
		f := held.File{Name: in.heldName(), Kind: string(in.kind), Key: in.heldIn}
		if in.heldIn != "" {
			_, f.Form, _ = in.wholeXML()
		} else if len(in.raw) <= room {
			f.Text = in.raw
			room -= len(in.raw)
		}
		files = append(files, f)
	}
	return files
}

// isAlwaysUsers finds the keys that opening a further file never replaces.
func isAlwaysUsers(key string) bool {
	return slices.Contains([]string{"yarnlab", "pace", "conf", held.Key}, key)
}
