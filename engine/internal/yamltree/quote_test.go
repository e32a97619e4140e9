package yamltree

import (
	"encoding/json"
	"testing"
)

func TestWrittenValuesReadBack(t *testing.T) {
	for _, text := range []string{"", "a b", "null", "~", "- a", "...", "50%", "a: b # c", "\"\\", "\t\r\n", "\x01\x7f\u0085\u2028\ufeff", "队列😀"} {
		written := []string{Quote(text)}
		if IsPlain(text) {
			written = append(written, text)
		}
		for _, value := range written {
			root, err := Parse("[" + value + "]")
			if err != nil || root.Content[0].Value != text {
				t.Errorf("%q, written as %s, does not read back as YAML: %v", text, value, err)
			}
		}
		var read string
		if err := json.Unmarshal([]byte(Quote(text)), &read); err != nil || read != text {
			t.Errorf("%q reads back from JSON as %q, %v", text, read, err)
		}
	}
}
