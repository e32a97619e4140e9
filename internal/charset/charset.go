// Package charset turns a file's bytes into text. It stays out of the page, which has the browser's decoder.
package charset

import (
	"regexp"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// declaration finds the encoding that an XML file declares. It skips the UTF names:
// UTF-8 is the default, and a declaration that can be read as ASCII is not in UTF-16, whatever it says.
var declaration = regexp.MustCompile(`(?i)^\s*<\?xml[^>]*encoding\s*=\s*["']([^u"'][^"']*)["']`)

// Decode reads UTF-8, unless a byte order mark or an XML declaration names another encoding.
func Decode(data []byte) (string, error) {
	encoding := unicode.UTF8
	if match := declaration.FindSubmatch(data); match != nil {
		if declared, err := htmlindex.Get(string(match[1])); err == nil {
			encoding = declared
		}
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), data)
	return string(text), err
}
