package importer

import (
	"fmt"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/capacity"
	"github.com/yarnlab/yarnlab/engine/internal/fair"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/load"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// differences are the stated figures of one kind that the step at 0 s does not have.
type differences struct {
	at    report.Position
	first []string
	count int
}

func (d *differences) add(at report.Position, subject, stated, ours string) {
	const mostNamed = 3
	if d.count == 0 {
		d.at = at
	}
	d.count++
	if len(d.first) < mostNamed {
		d.first = append(d.first, fmt.Sprintf("%s is %s in the reply and %s here", subject, stated, ours))
	}
}

// memory adds a difference of more than the slack.
func (d *differences) memory(at report.Position, subject string, stated, ours, slack int64) {
	if max(stated-ours, ours-stated) > slack {
		d.add(at, subject, phrase.Megabytes(stated), phrase.Megabytes(ours))
	}
}

// use adds a difference in memory, or else one in a further resource that the reply states.
func (d *differences) use(at report.Position, subject string, stated, ours resource.Amount) {
	if stated.Memory != ours.Memory {
		d.memory(at, subject, stated.Memory, ours.Memory, 0)
		return
	}
	for kind, n := range stated.Resources.All() {
		if n != ours.Get(kind) {
			d.add(at, subject, phrase.Resource(float64(n), kind), phrase.Resource(float64(ours.Get(kind)), kind))
		}
	}
}

func (j *job) noteDifferences(d *differences, cause string) {
	if d.count == 0 {
		return
	}
	list := strings.Join(d.first, "; ")
	if more := d.count - len(d.first); more > 0 {
		list += fmt.Sprintf("; and %d more", more)
	}
	j.note(d.at, "at 0 s %s. %s", list, cause)
}

// compareWithReplies plays the written scenario's first step, and notes where it differs from what the replies state.
func (j *job) compareWithReplies() {
	s := j.cluster
	if s == nil || len(s.apps) == 0 && len(s.queues.leaves) == 0 || j.problems.Err() != nil {
		return
	}
	step := firstStep(j.finish())
	if step == nil {
		return
	}
	var state, limits differences
	s.compareQueues(step, &state, &limits)
	s.compareApps(step, &state)
	j.noteDifferences(&state, "The replies may be of different moments, or a setting was not given")
	j.noteDifferences(&limits, "That tells of another release, a setting that was not given, "+
		"or an AM limit that Hadoop last worked out under another load")
}

// firstStep is nil for a scenario that is refused. Its run will say why.
func firstStep(text scenario.Text) *report.Step {
	problems := &problem.List{}
	model := load.Scenario(text, problems)
	if problems.Err() != nil {
		return nil
	}
	env := sim.NewEnv(model, limit.Work/10)
	var world sim.Simulation
	if model.Source == scenario.Allocations {
		world = fair.New(env)
	} else {
		world = capacity.New(env)
	}
	if env.Problems.Err() != nil {
		return nil
	}
	step := world.Step(0)
	if env.Problems.Err() != nil || env.Budget.Overdrawn() {
		return nil
	}
	return step
}

func (s *snapshot) compareQueues(step *report.Step, state, limits *differences) {
	queues := map[string]*report.Queue{}
	for _, q := range step.Queues {
		queues[q.Name()] = q
	}
	for _, leaf := range s.queues.leaves {
		for _, p := range leaf.partitions {
			name := (&report.Queue{Path: leaf.path, Partition: p.label}).Name()
			ours := queues[name]
			if ours == nil {
				state.memory(leaf.at, "the use of "+name, p.used.Memory, 0, 0)
				continue
			}
			state.use(leaf.at, "the use of "+name, p.used, ours.Used)
			if leaf.statesAMs {
				state.memory(leaf.at, "the AM use of "+name, p.amUsed.Memory, ours.AMUsed.Memory, 0)
			}
			// Releases differ in how they round a share to whole megabytes.
			const rounding = 1
			if p.amLimit.Memory > 0 && ours.AMLimit != nil {
				limits.memory(leaf.at, "the AM limit of "+name, p.amLimit.Memory, ours.AMLimit.Memory, rounding)
			}
			if p.guaranteed.Memory > 0 && ours.Preemption != nil {
				limits.memory(leaf.at, "the guarantee of "+name, p.guaranteed.Memory, ours.Guaranteed.Memory, rounding)
			}
		}
	}
}

func (s *snapshot) compareApps(step *report.Step, state *differences) {
	apps := map[string]*report.App{}
	for _, app := range step.Apps {
		apps[app.Name] = app
	}
	for _, app := range s.apps {
		ours := apps[app.name]
		if ours == nil || app.isStandIn() {
			continue
		}
		// An app passes through NEW and SUBMITTED in an instant, and a scenario has neither.
		hasLastingState := app.state == string(report.Running) || app.state == string(report.Accepted)
		switch {
		case app.state == string(report.Accepted) && app.running:
			state.add(app.at, app.name+", whose AM has a container and is yet to register,", app.state, string(ours.State))
		case hasLastingState && app.state != string(ours.State):
			state.add(app.at, app.name, app.state, string(ours.State))
		case app.containers > 0 && app.containers != int64(ours.Containers):
			state.add(app.at, "the number of containers of "+app.name, digits(app.containers), digits(int64(ours.Containers)))
		case app.hasPriority && !s.fair && app.priority != int64(ours.Priority):
			state.add(app.at, "the priority of "+app.name, digits(app.priority), digits(int64(ours.Priority)))
		case len(app.holds) > 0:
			state.use(app.at, "the use of "+app.name, app.held(), ours.Used)
		}
	}
}
