package panel_test

import (
	"io/fs"
	"path"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/headless"
)

func example(name string) *headless.Driver {
	d := headless.New(repository, page.Options{})
	d.Do("example", "", name)
	return d
}

func TestTheDefaultSweepOfEveryExampleRuns(t *testing.T) {
	blamed := map[string]string{
		"eight-apps":        "root.default.maximum-am-resource-percent",
		"eight-apps-fixed":  "root.default.maximum-am-resource-percent",
		"launcher-deadlock": "root.etl.maxRunningApps",
		"lone-user":         "root.adhoc.user-limit-factor",
		"weight-zero":       "root.spare.weight",
	}
	files, _ := fs.Glob(repository, "scenarios/*.yaml")
	for _, file := range files {
		name := strings.TrimSuffix(path.Base(file), ".yaml")
		t.Run(name, func(t *testing.T) {
			d := example(name)
			d.Do("set", "tab", "sweep")
			d.Do("sweep.run", "")
			swept, plot := d.State.Vars["sweep.setting"], d.Regions["tabs"]
			if !strings.Contains(plot, "ex-column") || strings.Contains(plot, "is-refused") {
				t.Errorf("the sweep of %s does not run: %v", swept, d.State.Notice)
			}
			if want, ok := blamed[name]; ok && swept != want {
				t.Errorf("swept %s, want %s", swept, want)
			}
		})
	}
}

func TestASweepSaysWhyAValueIsRefused(t *testing.T) {
	d := example("eight-apps")
	d.Do("sweep.setting", "", "root.default.capacity")
	if !strings.Contains(d.Regions["tabs"], ">0 is refused: ") {
		t.Error(d.Regions["tabs"])
	}
}
