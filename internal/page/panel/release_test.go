package panel_test

import (
	"testing"

	"github.com/yarnlab/yarnlab/internal/page/headless"
)

func TestTheTopLineChoosesTheRelease(t *testing.T) {
	d := headless.Open(repository, oneFairQueue)
	d.Do("setting", "hadoop", "3.3.6")
	mustHold(t, d.State.Text, "hadoop: 3.3.6")
	mustHold(t, d.Regions["release"], `value="3.3.6" selected`)
	mustHold(t, d.Regions["charts"], "root.default")
	d.Do("setting", "hadoop", "3.4.2")
	if d.State.Text != oneFairQueue {
		t.Errorf("choosing the first release again leaves:\n%s", d.State.Text)
	}
}

func TestComparingTwoReleasesFindsTheCause(t *testing.T) {
	d := headless.Open(repository, oneFairQueue)
	d.Do("compare.release", "3.3.6")
	mustHold(t, d.HTML(), "comes from the lack of YARN-7769 alone", "browse/YARN-7769")
	d.Do("compare.cause", "YARN-7769")
	mustHold(t, d.State.Text, "YARN-7769: false")
	mustHold(t, d.HTML(), "Only this run has root.default")
	d.Do("undo", "")
	mustHold(t, d.HTML(), "comes from the lack of YARN-7769 alone")
}
