package view

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
)

// shortfall words what a starved queue or app lacks.
func shortfall(st report.Starvation) string {
	// Only the first resource that is short is named.
	var amount string
	for _, kind := range resource.KindsOf(st.Short) {
		u := wholeUnit(kind)
		amount = u.exact(u.of(st.Short))
		if u.of(st.Short) > 0 {
			break
		}
	}
	share := "its fair-share threshold"
	if st.Kind == report.MinShare {
		share = "its minimum"
	}
	if st.Short != (resource.Amount{}) && st.Short.NonNegative().IsZero() {
		return "counted as below " + share + ", for holding more" + phrase.Further(st.Short.Times(-1), " by ")
	}
	return amount + " below " + share
}

// clock words how long a starved queue or app must still wait before it may preempt.
func clock(st report.Starvation, nowMs int64) string {
	switch {
	case st.DueMs < 0:
		return "no timeout applies"
	case st.DueMs > nowMs:
		return phrase.Time(st.DueMs-nowMs) + " left on the clock"
	}
	return "the timeout is over"
}

func starvationText(st report.Starvation, nowMs int64) string {
	return when(st.Kind != "", shortfall(st)+"; "+clock(st, nowMs))
}

// starvationNotes is silent where no clock runs, since the shortfall then leads to nothing.
func (s *scene) starvationNotes(of subject.Subject, st report.Starvation) g.Group {
	if st.Kind == "" || st.DueMs < 0 {
		return nil
	}
	return g.Group{s.subjectButton(of.With("starvation"), tag("warn", "starved")), h.Span(g.Text(starvationText(st, s.step.TimeMs)))}
}

func (s *scene) starvationFact(of subject.Subject, st report.Starvation) g.Node {
	return g.If(st.Kind != "", s.figureFact("Starved", of.With("starvation"), shortfall(st), h.Small(g.Text(clock(st, s.step.TimeMs)))))
}
