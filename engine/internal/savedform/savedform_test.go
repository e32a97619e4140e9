package savedform

import (
	"slices"
	"strings"
	"testing"
)

func TestAnEditLeavesTheOtherLinesAsTheyWere(t *testing.T) {
	const file = "\ufeffOurs\r\n<a>\r\n<b>1</b>\n<!--\u00a0-->\r\n</a> \n\n"
	const plain = "<a>\n<b>1</b>\n<!-- -->\n</a>"
	form, isWhole := Of(file, 1, plain)
	if !isWhole {
		t.Fatal("the XML was not found")
	}
	for edited, want := range map[string]string{
		plain + "\n":                                file,
		strings.Replace(plain, "1", "2", 1):         strings.Replace(file, "1", "2", 1),
		strings.Replace(plain, "<b>1</b>\n", "", 1): strings.Replace(file, "<b>1</b>\n", "", 1),
		strings.Replace(plain, "<!", "<c/>\n<!", 1): strings.Replace(file, "<!", "<c/>\r\n<!", 1),
	} {
		if got := form.Restore(edited); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAMendedTextIsNotTheFile(t *testing.T) {
	if _, isWhole := Of("> <a>\n> </a>", 0, "  <a>\n  </a>"); isWhole {
		t.Error("a quotation counts as the file")
	}
}

func TestOriginsKeepsTheMostLines(t *testing.T) {
	got := origins(strings.Fields("a b c d b e"), strings.Fields("x a c d y b"))
	if want := []int{-1, 0, 2, 3, -1, 4}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
