package panel

import (
	"context"
	"errors"
	"hash/fnv"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/internal/analysis/compare"
	"github.com/yarnlab/yarnlab/internal/analysis/fix"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/view/inspect"
)

const (
	fixJob = "fix"
	fixApp = "fix.app"
	// fixApplied words the last fix, and fixText identifies the text that it gave.
	fixApplied = "fix.applied"
	fixText    = "fix.text"
)

func searchFix(f *frame, e page.Event) error {
	f.Vars["tab"] = "fix"
	f.Vars[fixApp] = e.Arg
	delete(f.Vars, fixText)
	text := f.textAsPlayed()
	f.startJob(fixJob, func(ctx context.Context, progress func(done, total int)) (any, error) {
		return fix.Search(ctx, text, e.Arg, progress)
	})
	return nil
}

// troubledApps are the apps that a fix could help.
func (f *frame) troubledApps() []*compare.Career {
	return memo(f, "troubled apps", func() []*compare.Career { return fix.Patients(f.report) })
}

func applyFix(f *frame, e page.Event) error {
	result, _ := f.job(fixJob).result.(*fix.Result)
	i, err := strconv.Atoi(e.Arg)
	if result == nil || err != nil || i < 0 || i >= len(result.All()) {
		return errors.New("the scenario has changed since that fix was found; search again")
	}
	chosen := result.All()[i]
	f.Vars[fixApplied] = strings.TrimRight(chosen.Text+". "+inspect.WhichFiles(f.Text, chosen.Scenario), ". ")
	f.Text = chosen.Scenario
	f.Vars[fixText] = fingerprint(chosen.Scenario)
	return nil
}

func fingerprint(text string) string {
	hash := fnv.New32a()
	hash.Write([]byte(text))
	return strconv.FormatUint(uint64(hash.Sum32()), 36)
}

func fixPanel(f *frame) g.Node {
	var body, applied g.Node
	job := f.job(fixJob)
	if result, _ := job.result.(*fix.Result); result != nil {
		body = inspect.Fixes(result, f.Text)
	}
	chosen := ""
	if job.running || body != nil {
		chosen = f.Vars[fixApp]
	}
	if f.Vars[fixText] == fingerprint(f.Text) {
		applied = inspect.Applied(f.Vars[fixApplied])
	}
	return h.Div(h.Class("ex ex-fix"), applied, inspect.TroubledApps(f.troubledApps(), chosen), f.jobOr(fixJob, body))
}
