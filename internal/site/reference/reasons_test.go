package reference

import (
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/report/reason"
)

func TestThePageOfReasonsListsEveryCode(t *testing.T) {
	page := ReasonsPage()
	for _, code := range reason.Codes() {
		if !strings.Contains(page, "| `"+code+"` |") {
			t.Errorf("%s is missing", code)
		}
	}
}
