package charset

import (
	"bytes"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
)

const byteOrderMark = "\ufeff"

// Marked names the encoding that a byte order mark gives a file: utf-8, utf-16le or utf-16be. It is empty without one.
func Marked(data []byte) string {
	for _, name := range []string{"utf-8", "utf-16le", "utf-16be"} {
		if mark, err := Encode(byteOrderMark, name); err == nil && bytes.HasPrefix(data, mark) {
			return name
		}
	}
	return ""
}

// Encode turns an XML file's text back into bytes, in the encoding of that name. Without a name it takes the one that
// Decode would. A character that the encoding lacks becomes a reference, such as &#8364;.
func Encode(text, name string) ([]byte, error) {
	if match := declaration.FindStringSubmatch(text); match != nil && name == "" && !strings.HasPrefix(text, byteOrderMark) {
		name = match[1]
	}
	target, err := htmlindex.Get(name)
	if err != nil {
		target = unicode.UTF8
	}
	return encoding.HTMLEscapeUnsupported(target.NewEncoder()).Bytes([]byte(text))
}
