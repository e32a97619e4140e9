package panel

import "github.com/yarnlab/yarnlab/internal/page"

// resumeJob repeats the search or the sweep that a link or a draft was showing, since those hold only the question.
// It does so once for each document, when the panel is open. It also starts the search for what parts two releases.
func (f *frame) resumeJob() {
	s, tab := f.session, f.Vars["tab"]
	if s.started[tab] || !f.reportIsCurrent() {
		return
	}
	// A job that cannot start leaves the panel as it is before any question.
	switch {
	case tab == fixJob && f.Vars[fixApp] != "" && f.Vars[fixText] == "":
		s.started[tab] = true
		_ = searchFix(f, page.Event{Arg: f.Vars[fixApp]})
	case tab == "compare" && f.wantsCauses() && !s.started[f.causesJob()]:
		_ = searchCauses(f, page.Event{})
	case tab == sweepJob && f.Vars[sweepSetting] != "":
		s.started[tab] = true
		_ = f.startSweep()
	}
}
