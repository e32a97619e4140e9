package keys

import (
	"slices"
	"testing"
)

func TestConstantsPassOverTheOtherEntriesOfThePool(t *testing.T) {
	const (
		header = "\xca\xfe\xba\xbe\x00\x00\x00\x34\x00\x06"
		long   = "\x05\x00\x00\x00\x00\x00\x00\x00\x01"
		str    = "\x08\x00\x01"
	)
	class := header + "\x01\x00\x06yarn.a" + long + str + "\x01\x00\x06yarn.b" + "\x01\x00\x04past"
	if got := constants([]byte(class)); !slices.Equal(got, []string{"yarn.a", "yarn.b"}) {
		t.Errorf("got %q", got)
	}
}
