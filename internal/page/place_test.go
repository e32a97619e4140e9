package page_test

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/headless"
	"github.com/yarnlab/yarnlab/internal/page/link"
)

// profile is a browser's storage and clock, which its tabs share.
type profile struct {
	t       *testing.T
	storage localStorage
	clock   time.Time
}

func newProfile(t *testing.T) *profile {
	t.Helper()
	return &profile{t: t, storage: localStorage{}, clock: time.UnixMilli(1_700_000_000_000)}
}

// browserTab is a playground with an address bar and a history.
type browserTab struct {
	*headless.Driver
	*profile
	history []string
}

func (p *profile) visit(fragment string) *browserTab {
	b := &browserTab{profile: p, history: []string{fragment}}
	b.load()
	return b
}

func (b *browserTab) address() string { return b.history[len(b.history)-1] }

func (b *browserTab) load() {
	b.Driver = newTab(b.storage)
	b.State = page.New(page.Options{}, b.storage, func() time.Time { return b.clock })
	b.State.Open(link.View{Text: readFile(b.t, "../../scenarios/borrowing.yaml")}, "example=borrowing")
	b.State.Navigate(b.address(), "")
	b.rest()
}

// rest lets a second pass, in which the worker answers and the page saves.
func (b *browserTab) rest() {
	b.clock = b.clock.Add(time.Second)
	b.Settle()
	b.State.Save()
	b.State.WriteAddress(func(fragment string, isNew bool) bool {
		if isNew {
			b.history = append(b.history, "")
		}
		b.history[len(b.history)-1] = fragment
		return true
	})
	b.Settle()
}

func (b *browserTab) do(action, arg string, value ...string) {
	b.Do(action, arg, value...)
	b.rest()
}

func (b *browserTab) edit(from, to string) {
	b.do("text", "", strings.Replace(b.State.Text, from, to, 1))
}

func (b *browserTab) reload() {
	b.State.Leave()
	b.load()
}

func (b *browserTab) back() {
	b.history = b.history[:len(b.history)-1]
	b.State.Navigate(b.address(), "")
	b.rest()
}

func (b *browserTab) shows(region, part string) {
	b.t.Helper()
	if !strings.Contains(b.Regions[region], part) {
		b.t.Errorf("at #%.80s the region %s lacks %q:\n%.1500s", b.address(), region, part, b.Regions[region])
	}
}

func (p *profile) drafts() (ids []string) {
	for key := range p.storage {
		if id, isDraft := strings.CutPrefix(key, "yarnlab.draft."); isDraft {
			ids = append(ids, id)
		}
	}
	return ids
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestTheAddressSaysWhatIsOnScreen(t *testing.T) {
	type act [3]string
	for address, acts := range map[string][]act{
		"example=borrowing&step=2&select=queue:root.queueA&tab=why": {{"step", "", "2"}, {"select", "", "queue:root.queueA"}},
		"example=borrowing&select=cluster:":                         {{"select", "", "cluster:"}, {"set", "tab"}},
		"example=borrowing&baseline=pinned&tab=compare":             {{"compare.pin"}},
		"example=borrowing&form.search=a%3e%2E":                     {{"set", "form.search", "a>."}},
		"example=eight-apps&step=0":                                 {{"example", "", "eight-apps"}, {"reset"}},
		"example=dead-zone-fixed&before=dead-zone":                  {{"gallery.both", "dead-zone", "dead-zone-fixed"}},
		"example=dead-zone-fixed&before=dead-zone&baseline=":        {{"gallery.both", "dead-zone", "dead-zone-fixed"}, {"compare.unpin"}},
		"lesson=dead-zone&page=2&tab=":                              {{"lesson.open", "", "dead-zone"}, {"lesson.page", "", "1"}, {"set", "tab"}},
		"lesson=dead-zone&page=3&answer=2":                          {{"lesson.open", "", "dead-zone"}, {"lesson.answer", "", "2"}},
	} {
		t.Run(address, func(t *testing.T) {
			tab := newProfile(t).visit("")
			for _, a := range acts {
				tab.do(a[0], a[1], a[2])
			}
			same(t, "the address", tab.address(), address)
			copied := newProfile(t).visit(address)
			same(t, "the view in another browser", copied.State.View, tab.State.View)
			same(t, "its history", copied.history, []string{address})
		})
	}
}

func TestAnAddressWrittenByHandIsPutRightWithoutAnEntry(t *testing.T) {
	shared := link.Encode(link.View{Text: readFile(t, "../../scenarios/dead-zone.yaml")})
	for typed, want := range map[string]string{
		"example=borrowing&step=15s":       "example=borrowing&step=5",
		"example=dead-zone).":              "example=dead-zone",
		"lesson=dead-zone&page=99":         "lesson=dead-zone&page=4",
		"lesson=dead-zone&page=x&answer=9": "lesson=dead-zone",
		"lesson=dead-zone&lesson.done=a":   "lesson=dead-zone",
		"example=none&step=3":              "example=borrowing",
		"draft=none":                       "example=borrowing",
		shared + ".":                       shared,
		shared + ")":                       shared,
		shared + ">":                       shared,
		shared + "%3E":                     shared,
		shared + "&step=1":                 shared + "&step=1",
	} {
		same(t, typed, newProfile(t).visit(typed).history, []string{want})
	}
}

func TestBackGoesOneViewBack(t *testing.T) {
	tab := newProfile(t).visit("")
	tab.do("step", "", "3")
	tab.do("lesson.open", "", "even-preemption")
	tab.do("lesson.page", "", "1")
	tab.do("lesson.close", "")
	tab.reload()
	same(t, "the lesson, after leaving and a reload", tab.Regions["top"], "")
	for _, want := range []string{"lesson=even-preemption&page=2", "lesson=even-preemption", "example=borrowing&step=3"} {
		tab.back()
		same(t, "after Back", tab.State.Fragment(), want)
	}
}

func TestTheNextVisitOpensTheLatestWork(t *testing.T) {
	p := newProfile(t)
	tab := p.visit("")
	tab.edit("title: ", "title: My ")
	draft := tab.address()
	tab.do("lesson.open", "", "extras")
	tab.do("lesson.page", "", "4")
	tab.do("lesson.solve", "")
	tab.do("lesson.finish", "")
	tab.do("lesson.page", "", "1")
	same(t, "with a lesson left open", p.visit("").address(), "lesson=even-preemption&page=2")
	tab.do("lesson.close", "")
	same(t, "after leaving it", p.visit("").address(), draft)
}

func TestAChallengeKeepsItsEditAndMakesNoDraft(t *testing.T) {
	p := newProfile(t)
	tab := p.visit("lesson=dead-zone&page=4")
	start := tab.State.Text
	tab.edit("capacity: 0.1", "capacity: 0.2")
	attempt := tab.State.Text
	tab.do("lesson.page", "", "2")
	tab.do("lesson.page", "", "3")
	same(t, "after Back and Skip", tab.State.Text, attempt)
	tab.reload()
	same(t, "after a reload", tab.State.Text, attempt)
	same(t, "drafts", p.drafts(), nil)
	tab.do("lesson.restart", "")
	tab.reload()
	same(t, "after starting again", tab.State.Text, start)
}

func TestATrainersOwnLessonKeepsItsPlace(t *testing.T) {
	p := newProfile(t)
	tab := p.visit("")
	tab.do("import", "", readFile(t, "../../scenarios/lessons/dead-zone.yaml"))
	tab.do("lesson.page", "", "3")
	tab.do("lesson.solve", "")
	tab.reload()
	tab.shows("top", "Challenge met")
	tab.back()
	tab.shows("top", "Yet no container")
	same(t, "drafts", p.drafts(), nil)
}

func TestAMetChallengeIsTickedAtOnceInEveryTab(t *testing.T) {
	p := newProfile(t)
	one, two := p.visit("lesson=dead-zone&page=4"), p.visit("lesson=extras&page=5")
	one.do("lesson.solve", "")
	two.do("lesson.solve", "")
	same(t, "stored", p.storage["yarnlab.lessons"], "dead-zone extras")
	one.State.StorageChanged()
	same(t, "in the first tab", one.State.Vars[link.LessonsDone], "dead-zone extras")
}

func TestALessonsFiguresFollowAnEdit(t *testing.T) {
	tab := newProfile(t).visit("lesson=guarantees")
	tab.edit("{ 100,  50,  30,  20 }", "{ 100,  45,  35,  20 }")
	tab.shows("top", "45 MB")
	tab.shows("top", "You changed the scenario")
}

func TestAGuaranteeOfNothingDoesNotMeetTheFirstChallenge(t *testing.T) {
	tab := newProfile(t).visit("lesson=guarantees&page=5")
	tab.edit("{ 100,  50,  30,  20 }", "{ 100,  70,  30,  0 }")
	tab.shows("top", "queueC guaranteed 0 MB")
	tab.shows("charts", "as in Hadoop")
}

func TestSteppingInAnOlderTabUndoesNothing(t *testing.T) {
	p := newProfile(t)
	older := p.visit("")
	older.edit("title: ", "title: Old ")
	newer := p.visit(older.address())
	newer.edit("title: Old ", "title: New ")
	older.do("forward", "")
	same(t, "the draft that opens next", p.visit("").State.Text, newer.State.Text)
	same(t, "drafts", len(p.drafts()), 1)

	other := p.visit("example=dead-zone")
	other.edit("title: ", "title: Latest ")
	newer.do("step", "", "4")
	same(t, "the latest, after stepping in another", p.visit("").State.Text, other.State.Text)
}

func TestEachTabOnADraftKeepsItsOwnStep(t *testing.T) {
	p := newProfile(t)
	one := p.visit("")
	one.edit("title: ", "title: My ")
	two := p.visit(one.address())
	two.do("step", "", "4")
	two.do("select", "", "app:appA")
	before := one.State.View
	one.load()
	same(t, "the first tab after a reload", one.State.View, before)
}

func TestADeletedDraftComesBack(t *testing.T) {
	p := newProfile(t)
	one := p.visit("")
	one.edit("title: ", "title: My ")
	id := one.State.Draft()
	two := p.visit("example=dead-zone")
	two.do("draft.delete", "", id)
	same(t, "after deleting", p.drafts(), nil)
	two.do(two.State.Notice.Undo, "")
	same(t, "after undoing", p.drafts(), []string{id})
	two.do("draft.delete", "", id)
	one.reload()
	one.shows("about", "My Borrow")
}

func TestAnEditThatTheWorkerHasNotSeenSurvivesAReload(t *testing.T) {
	tab := newProfile(t).visit("")
	tab.State.Update(page.Event{Action: "field", Arg: "until", Value: "99s", Typed: true})
	tab.State.Next()
	tab.reload()
	tab.shows("stepper", "of 99 s")
}

func TestALinkBringsBackAFixAndASweep(t *testing.T) {
	for action, result := range map[string]string{"fix.search": "fix.apply", "sweep.setting": "sweep.use"} {
		tab := newProfile(t).visit("example=lone-user")
		tab.do(action, "report")
		tab.shows("tabs", result)
		for _, address := range []string{tab.address(), link.Encode(tab.State.Lasting())} {
			newProfile(t).visit(address).shows("tabs", result)
		}
	}
}
