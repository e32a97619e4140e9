package panel_test

import (
	"os"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/headless"
)

func TestAChallengeOpensOnItsSettingAndCannotBeSkipped(t *testing.T) {
	d := headless.New(os.DirFS("../../.."), page.Options{})
	d.Do("lesson.open", "", "dead-zone")
	d.Do("lesson.page", "", "3")
	if form := d.Regions["form"]; !strings.Contains(form, "preemption.max_ignored_over_capacity") || strings.Contains(form, "resource-calculator") {
		t.Errorf("the form should hold the dead zone alone:\n%s", form)
	}
	d.Do("lesson.finish", "")
	if !strings.Contains(d.Regions["top"], "The dead zone") {
		t.Error("an unmet challenge was finished")
	}
	d.Do("lesson.solve", "")
	d.Do("lesson.finish", "")
	if !strings.Contains(d.Regions["top"], "Natural termination") {
		t.Errorf("the next lesson did not open:\n%s", d.Regions["top"])
	}
}
