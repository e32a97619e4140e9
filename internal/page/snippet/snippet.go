// Package snippet writes the markup that puts a shared scenario into another page.
package snippet

import (
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"
)

// Snippet is one way to embed a scenario.
type Snippet struct {
	// Name is stable, Label is for a menu, and Text is what gets copied.
	Name, Label, Text string
}

// Image names the one snippet that needs a server.
const Image = "image"

// DefaultTitle names a scenario that has no title.
const DefaultTitle = "YARN simulation"

// FrameHeight suits the finding, a chart of a few queues and the stepper, in pixels.
const FrameHeight = 680

// All returns every snippet for a scenario. pageURL is the playground's address,
// and fragment the share link's, without the "#".
func All(pageURL, fragment, text, title string) []Snippet {
	base := Base(pageURL)
	title = strings.Join(strings.Fields(title), " ")
	if title == "" {
		title = DefaultTitle
	}
	label := markdownSpecial.Replace(title)
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return []Snippet{
		{"markdown", "Markdown", "[" + label + "](<" + base + "#" + fragment + ">)\n\n" +
			fence + "yaml\n" + strings.TrimRight(text, "\n") + "\n" + fence + "\n"},
		{"script", "Script tag", markup(h.Script(h.Src(base+"yarnlab.js"), h.Defer())) + "\n" +
			markup(g.El("yarn-lab", g.Attr("link", fragment))) + "\n"},
		{"iframe", "Iframe", Frame(base, fragment, title, "100%", FrameHeight) + "\n"},
		{Image, "Image from the server", "![" + label + "](<" + base + "api/chart.svg?" + fragment + ">)\n"},
		{"export", "Command for an offline file", `yarnlab export -o scenario.html "#` + fragment + "\"\n"},
	}
}

// Base returns the directory of a page's address, with its final slash.
func Base(pageURL string) string {
	if end := strings.IndexAny(pageURL, "?#"); end >= 0 {
		pageURL = pageURL[:end]
	}
	return pageURL[:strings.LastIndexByte(pageURL, '/')+1]
}

// Frame returns the iframe that shows a share link's fragment from the site at base.
func Frame(base, fragment, title, width string, height int) string {
	return markup(h.IFrame(h.Src(base+"embed.html#"+fragment), h.Title(title),
		h.Width(width), h.Height(strconv.Itoa(height)), h.Loading("lazy"), g.Attr("frameborder", "0")))
}

var markdownSpecial = strings.NewReplacer(
	`\`, `\\`, "[", `\[`, "]", `\]`, "<", `\<`, "`", "\\`", "*", `\*`, "_", `\_`, "&", `\&`)

func markup(node g.Node) string {
	var out strings.Builder
	_ = node.Render(&out) // a Builder takes every write
	return out.String()
}
