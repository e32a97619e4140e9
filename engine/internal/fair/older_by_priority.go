package fair

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// markByRequestPriority is the older preemption's choice of victims before YARN-596. It goes through one list of all
// the containers of the leaves that are over their share. Marks do not count against a leaf's use, so a single leaf
// may pay for all, and fall below its share.
func (p *topDownPreemption) markByRequestPriority(owed *deficits) {
	if !owed.remain() {
		return
	}
	killed := map[*queue]resource.Amount{}
	for _, m := range p.marks {
		if m.killNow {
			killed[m.attempt.parent] = killed[m.attempt.parent].Add(m.group.Size)
		}
	}
	for _, run := range p.runsByRequestPriority() {
		a := p.attemptOf(run.App)
		leaf := a.parent
		lapsed := p.lapsedMarksOf(run)
		for len(lapsed) > 0 || a.unmarked(run) > 0 {
			used := leaf.used.Sub(killed[leaf])
			if !owed.remain() || used.Memory <= leaf.share.Memory || !p.spend(1) {
				break
			}
			var m *mark
			if len(lapsed) > 0 {
				m, lapsed = lapsed[0], lapsed[1:]
				p.renew(m, owed.beneficiary().path)
			} else {
				m = p.markNewest(run, owed.beneficiary().path)
			}
			if m.killNow {
				killed[leaf] = killed[leaf].Add(run.Group.Size)
			}
			p.explainVictimByRequest(m, used, owed)
			owed.pay(run.Group.Size)
		}
	}
	if owed.remain() {
		p.explainNoVictim(record.About{Reason: reason.FairNoLeafOver}, record.Cite{p.victimByPolicy.source})
	}
}

// runsByRequestPriority lists the runs of all preemptable leaves: the last task group first, and then by falling
// container id, which begins with the app's.
func (p *topDownPreemption) runsByRequestPriority() (runs []*cluster.Run) {
	for _, leaf := range p.leaves {
		if !leaf.conf.Preemptable.Is {
			continue
		}
		for _, a := range leaf.apps {
			runs = append(runs, a.Runs...)
		}
	}
	p.spend(8 * len(runs))
	slices.SortStableFunc(runs, func(a, b *cluster.Run) int {
		return cmp.Or(
			cmp.Compare(b.Group.Rank, a.Group.Rank),
			cmp.Compare(b.App.SubmittedMs, a.App.SubmittedMs),
			cmp.Compare(b.App.Index, a.App.Index),
			cmp.Compare(b.FirstID, a.FirstID))
	})
	return runs
}

// lapsedMarksOf lists a run's marks that the preemption has forgotten, newest container first.
func (p *topDownPreemption) lapsedMarksOf(run *cluster.Run) (lapsed []*mark) {
	a := p.attemptOf(run.App)
	if a.unmarked(run) == run.Count {
		return nil
	}
	p.spend(len(p.marks))
	for _, m := range p.marks {
		inRun := m.attempt == a && m.id >= run.FirstID && m.id < run.FirstID+run.Count
		if inRun && m.lapsed {
			lapsed = append(lapsed, m)
		}
	}
	return lapsed
}

// renew takes up a lapsed mark again. Its wait has run on meanwhile.
func (p *topDownPreemption) renew(m *mark, beneficiary string) {
	m.lapsed = false
	m.beneficiary = beneficiary
	m.killNow = m.dueMs < p.nowMs()
}

func (p *topDownPreemption) explainVictimByRequest(m *mark, leafUsed resource.Amount, owed *deficits) {
	leaf := m.attempt.parent
	timeout := owed.beneficiary().conf.FairTimeoutMs.Source
	p.noteContainer(m.about(reason.FairOlderVictimByRequest),
		record.Cite{p.victimByPolicy.source, leaf.conf.Preemptable.Source, leaf.conf.Weight.Source, leaf.conf.Min.Source, timeout},
		operand.Amount("used", leafUsed),
		operand.Amount("share", leaf.share),
		operand.Amount("sum", owed.sum),
		operand.Number("rank", m.group.Rank))
}
