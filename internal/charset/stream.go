package charset

import (
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader reads a stream as UTF-8, unless a byte order mark names another encoding.
func NewReader(source io.Reader) io.Reader {
	return transform.NewReader(source, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
}
