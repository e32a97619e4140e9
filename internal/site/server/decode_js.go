package server

import (
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decode reads UTF-8 and UTF-16. The tables of the other encodings would add to what the edge worker loads for each request.
func decode(data []byte) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return string(text), err
}
