package main

import (
	"fmt"
	"html"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/internal/page/frames"
)

// isPage reports whether a file is a page of someone's docs.
func isPage(name string) bool {
	return isMarkdown(name) || slices.Contains([]string{".html", ".htm", ".rst"}, strings.ToLower(filepath.Ext(name)))
}

// checkPage checks the scenarios that a page shows, in its fences and in its embeds.
func (f *checkFlags) checkPage(cmd *cobra.Command, page engine.File) (status int) {
	var runs [][]engine.File
	markup := page.Text
	if isMarkdown(page.Name) {
		for _, text := range markdownScenarios(page.Text) {
			runs = append(runs, []engine.File{{Name: page.Name, Text: text}})
		}
		markup = withoutCode(page.Text)
	}
	for _, e := range findEmbeds(markup) {
		file, err := e.scenario(cmd, page.Name)
		switch {
		case err != nil:
			fmt.Fprintf(cmd.ErrOrStderr(), "%s:%d: %v\n", page.Name, e.line, err)
			status = statusRefused
		case file.Text != "":
			runs = append(runs, []engine.File{file})
		}
	}
	switch {
	case status != 0:
		fmt.Fprintln(cmd.OutOrStdout(), outcomes[status], page.Name)
		return status
	case len(runs) == 0:
		fmt.Fprintf(cmd.OutOrStdout(), "%s %s: it has no scenario to check\n", outcomes[0], page.Name)
		return 0
	}
	return f.checkRuns(cmd, page.Name, "", runs...)
}

// embed is a <yarn-lab> element in a page.
type embed struct {
	line       int
	attributes map[string]string
	// inline is the scenario inside it, padded to its place in the page.
	inline string
}

var (
	embedElement   = regexp.MustCompile(`(?is)<yarn-lab((?:\s(?:"[^"]*"|'[^']*'|[^>"'])*?)?)(?:/>|>(.*?)</yarn-lab\s*>)`)
	attribute      = regexp.MustCompile(`([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))`)
	inlineChild    = regexp.MustCompile(`(?is)<script[^>]*>(.*?)</script|<pre[^>]*>(?:\s*<code[^>]*>)?(.*?)</(?:code|pre)`)
	commentOrEmbed = regexp.MustCompile(`(?s)<!--.*?-->|<yarn-lab(?s:.*?)</yarn-lab`)
)

func findEmbeds(markup string) (embeds []embed) {
	// A comment inside an element is part of its scenario's XML.
	markup = commentOrEmbed.ReplaceAllStringFunc(markup, func(found string) string {
		if strings.HasPrefix(found, "<!--") {
			return string(blank([]byte(found)))
		}
		return found
	})
	for _, at := range embedElement.FindAllStringSubmatchIndex(markup, -1) {
		e := embed{line: 1 + strings.Count(markup[:at[0]], "\n"), attributes: map[string]string{}}
		for _, pair := range attribute.FindAllStringSubmatch(markup[at[2]:at[3]], -1) {
			e.attributes[strings.ToLower(pair[1])] = html.UnescapeString(pair[2] + pair[3] + pair[4])
		}
		if hasContent := at[4] >= 0; hasContent {
			e.inline = inlineScenario(markup, at[4], at[5])
		}
		embeds = append(embeds, e)
	}
	return embeds
}

// inlineScenario returns the text of the script or the <pre> in a stretch of markup.
func inlineScenario(markup string, start, end int) string {
	at := inlineChild.FindStringSubmatchIndex(markup[start:end])
	if at == nil {
		return ""
	}
	isScript := at[2] >= 0
	from, to := start+max(at[2], at[4]), start+max(at[3], at[5])
	text := markup[from:to]
	if !isScript {
		text = html.UnescapeString(text)
	}
	return strings.Repeat("\n", strings.Count(markup[:from], "\n")) + strings.TrimRight(text, " \t")
}

// blank turns all but the line breaks into spaces.
func blank(text []byte) []byte {
	for i := range text {
		if text[i] != '\n' {
			text[i] = ' '
		}
	}
	return text
}

// scenario finds what an embed shows, in the order in which the element looks. The text is empty if a fence holds
// it, or if it is not on this machine, which is said.
func (e embed) scenario(cmd *cobra.Command, pageName string) (engine.File, error) {
	file := engine.File{Name: pageName, Text: e.inline}
	if address := e.link(); address != "" {
		shared, err := openLink(address)
		return engine.File{Name: fmt.Sprintf("%s, the embed on line %d", pageName, e.line), Text: shared.Text}, err
	}
	if path := e.file(cmd, pageName, "src"); path != "" {
		text, err := readText(cmd, path)
		if err != nil {
			return file, err
		}
		file = engine.File{Name: path, Text: text}
	}
	path := e.file(cmd, pageName, "frames")
	if path == "" || file.Text != "" {
		return file, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return file, err
	}
	recording, err := frames.Read(data)
	if err != nil {
		return file, fmt.Errorf("%s: %w", path, err)
	}
	return engine.File{Name: path, Text: recording.Text}, nil
}

func (e embed) link() string {
	if e.attributes["link"] == "" && e.attributes["example"] != "" {
		return "example=" + url.QueryEscape(e.attributes["example"])
	}
	return e.attributes["link"]
}

// file returns the file beside the page that an attribute names. A site's generator may move files, so one that is
// not there is no fault.
func (e embed) file(cmd *cobra.Command, pageName, name string) string {
	address, given := e.attributes[name]
	if !given {
		return ""
	}
	if parsed, err := url.Parse(address); err == nil && parsed.Host == "" {
		path := filepath.Join(filepath.Dir(pageName), filepath.FromSlash(parsed.Path))
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return path
		}
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "%s:%d: %s is not beside this page, so it is not checked\n", pageName, e.line, address)
	return ""
}
