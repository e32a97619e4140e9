package charset

import "testing"

func TestDecode(t *testing.T) {
	for data, want := range map[string]string{
		"é":                                 "é",
		"\xef\xbb\xbfé":                     "é",
		"\xff\xfe\xe9\x00":                  "é",
		"\xfe\xff\x00\xe9":                  "é",
		"\xe9":                              "\ufffd",
		"<?xml encoding='ISO-8859-1'?>\xe9": "<?xml encoding='ISO-8859-1'?>é",
		"<?xml encoding='GBK'?>\xb6\xd3":    "<?xml encoding='GBK'?>队",
		"<?xml encoding='UTF-16'?>é":        "<?xml encoding='UTF-16'?>é",
	} {
		if got, err := Decode([]byte(data)); err != nil || got != want {
			t.Errorf("Decode(%q) = %q, %v; want %q", data, got, err, want)
		}
	}
}
