package finding

import (
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
)

// madeUp says only what the input itself shows, where the nodes or the apps are not the user's.
func (r *run) madeUp() *report.Finding {
	queues := "The input has " + phrase.Plural(r.leaves(), "leaf queue") + ". "
	f := &report.Finding{Verdict: report.MadeUp}
	switch {
	case r.Starter.Nodes && r.Starter.Apps:
		f.Text = queues + "The nodes and apps shown are made up: give your own to see how they fare."
	case r.Starter.Apps:
		f.Text = queues + "The apps shown are made up: give your own to see how they fare."
	case r.Starter.Nodes:
		if rejected := r.rejected(); rejected != nil {
			return rejected // The queues and their rules decide that, on any nodes.
		}
		f.Text = queues + "The nodes shown are made up: give your own to see how the apps fare."
	default:
		return nil
	}
	return f
}

func (r *run) leaves() (count int) {
	for _, q := range r.last.Queues {
		if q.Leaf && q.Partition == "" {
			count++
		}
	}
	return count
}
