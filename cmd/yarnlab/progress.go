package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
)

// A run that ends sooner shows no progress at all.
const progressInterval = 300 * time.Millisecond

const clearLine = "\r\x1b[K"

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// progressLine is a line of standard error that is rewritten while something long runs. Off a terminal it is silent.
type progressLine struct {
	terminal io.Writer
	last     time.Time
	shown    bool
}

func newProgressLine(cmd *cobra.Command) *progressLine {
	line := &progressLine{last: time.Now()}
	if isTerminal(cmd.ErrOrStderr()) {
		line.terminal = cmd.ErrOrStderr()
	}
	return line
}

func (p *progressLine) show(format string, args ...any) {
	if p.terminal != nil && time.Since(p.last) >= progressInterval {
		p.last = time.Now()
		p.shown = true
		fmt.Fprintf(p.terminal, clearLine+format+" (Ctrl-C cancels)", args...)
	}
}

func (p *progressLine) clear() {
	if p.shown {
		fmt.Fprint(p.terminal, clearLine)
	}
}

// play runs a scenario, showing its progress on a terminal.
func play(cmd *cobra.Command, scenario *engine.Scenario) (*report.Report, error) {
	line := newProgressLine(cmd)
	defer line.clear()
	return engine.Run(cmd.Context(), scenario, engine.Options{Progress: line.showTime})
}

func (p *progressLine) showTrial(trials int) { p.show("finding the cause, trial %d", trials) }

// showTime is the engine's option Progress.
func (p *progressLine) showTime(nowMs, untilMs int64) {
	now := phrase.Seconds(float64(nowMs))
	if untilMs < 0 {
		p.show("at %s", now)
	} else {
		p.show("at %s of %s", now, phrase.Seconds(float64(untilMs)))
	}
}
