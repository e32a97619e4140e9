package importer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/savedform"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/internal/yamltree"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// writer builds a scenario's YAML, and a map from its bytes back to the input.
type writer struct {
	out     strings.Builder
	anchors []anchor
}

// anchor says where the text from an offset on came from: one place, or byte for byte from an input.
type anchor struct {
	offset int
	at     report.Position
	locate func(offset int) report.Position
	source int
}

// point attributes what is written next to one place.
func (w *writer) point(at report.Position) {
	w.anchor(anchor{offset: w.out.Len(), at: at})
}

// anchor keeps the map small for text that is nearly all separators, whose later places then become rough.
func (w *writer) anchor(a anchor) {
	if len(w.anchors) < limit.Items/2 {
		w.anchors = append(w.anchors, a)
	}
}

// verbatim writes text that stands at an offset of an input.
func (w *writer) verbatim(in *input, source int, text string) {
	w.anchor(anchor{offset: w.out.Len(), locate: in.at, source: source})
	w.out.WriteString(printable(text))
}

func (w *writer) printf(format string, args ...any) { fmt.Fprintf(&w.out, format, args...) }

func (w *writer) finish() scenario.Text {
	anchors := w.anchors
	return scenario.Text{Value: w.out.String(), Locate: func(offset int) report.Position {
		after, _ := slices.BinarySearchFunc(anchors, offset+1, func(a anchor, offset int) int { return a.offset - offset })
		a := anchors[max(after-1, 0)]
		if a.locate == nil {
			return a.at
		}
		return a.locate(a.source + offset - a.offset)
	}}
}

func (w *writer) header(title string) {
	w.printf("yarnlab: %d\n", scenario.Format)
	if title != "" {
		w.printf("title: %s\n", scalar(title))
	}
}

// clusterHeader begins a scenario that stands for a real cluster, and so runs at its pace.
func (w *writer) clusterHeader(title string) {
	w.header(title)
	w.printf("pace: %s\n", report.HeartbeatPace)
}

// comment writes a sentence as comment lines.
func (w *writer) comment(text string) {
	const width = 88
	line := "#"
	text = strings.ToUpper(text[:1]) + strings.TrimSuffix(text[1:], ".") + "."
	for word := range strings.FieldsSeq(printable(text)) {
		if len(line)+len(word) > width && line != "#" {
			w.printf("%s\n", line)
			line = "#"
		}
		line += " " + word
	}
	w.printf("%s\n", line)
}

// conf writes the conf key, if there are any properties.
func (w *writer) conf(properties []scenario.Property) { w.properties("conf", properties) }

// properties writes a key that holds properties, if there are any.
func (w *writer) properties(key string, properties []scenario.Property) {
	for i, p := range properties {
		if i == 0 {
			w.printf("%s:\n", key)
		}
		w.point(p.KeyAt)
		w.printf("  %s: ", scalar(p.Key))
		w.point(p.ValueAt)
		w.printf("%s\n", scalar(p.Value))
	}
}

// copyXML writes an input's XML as a block of text. A whole file keeps every blank line and space.
func (w *writer) copyXML(key scenario.Source, in *input) {
	offset := in.start
	if start, _, isWhole := in.wholeXML(); isWhole {
		offset = start
		in.heldIn = string(key)
	}
	w.point(in.at(in.start))
	if strings.HasPrefix(strings.TrimLeft(in.text[offset:], "\n"), "<") {
		w.printf("%s: |\n", key)
	} else {
		w.printf("%s: |2\n", key) // YAML cannot tell its own indentation from the file's.
	}
	missingRoot := in.parsed().missingRoot
	if missingRoot != "" {
		w.printf("  <%s>\n", missingRoot)
	}
	for line := range strings.Lines(in.text[offset:in.end]) {
		if line != "\n" {
			w.out.WriteString("  ")
			w.verbatim(in, offset, strings.TrimSuffix(line, "\n"))
		}
		w.out.WriteString("\n")
		offset += len(line)
	}
	if missingRoot != "" {
		w.printf("  </%s>\n", missingRoot)
	}
}

// capacityXML writes properties as a capacity-scheduler.xml, one to a line.
func (w *writer) capacityXML(properties []scenario.Property) {
	w.printf("%s: |\n  <configuration>\n", scenario.CapacityScheduler)
	for _, p := range properties {
		w.point(p.KeyAt)
		w.printf("    <property><name>%s</name><value>", escapeXML(p.Key))
		w.point(p.ValueAt)
		w.printf("%s</value></property>\n", escapeXML(p.Value))
	}
	w.printf("  </configuration>\n")
}

func escapeXML(text string) string { return xmltree.Escape(printable(text)) }

// printable replaces the characters that YAML refuses, or takes for the end of a line.
func printable(text string) string {
	return strings.Map(func(c rune) rune {
		if !savedform.FitsYAML(c) {
			return ' '
		}
		return c
	}, text)
}

// scalar writes text as a YAML value. It quotes more than YAML needs: all but simple names and numbers.
func scalar(text string) string {
	special := func(c rune) bool {
		return (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '0' || c > '9') && !strings.ContainsRune("._-/ ", c)
	}
	if strings.ContainsFunc(text, special) || !yamltree.IsPlain(text) {
		return yamltree.Quote(text)
	}
	return text
}
