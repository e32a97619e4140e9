package fair

import (
	"math"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// amVerdict is the outcome of the AM limits for one more AM.
type amVerdict struct {
	// blocker is empty if the AM may start.
	blocker report.Blocker
	// The limit that blocks is factor times base.
	used, base, limit resource.Amount
	factor            float32
}

// judgeAM decides whether a leaf may start one more AM. Hadoop: FSLeafQueue.canRunAppAM.
func (s *Scheduler) judgeAM(leaf *queue, am resource.Amount) amVerdict {
	if limit, capped := s.clusterAMLimit(); capped && !leaf.calculator().Fits(s.cluster.AMUsed.Add(am), limit) {
		return amVerdict{report.ClusterAMShare, s.cluster.AMUsed, s.cluster.Total, limit, s.file.ClusterMaxAMShare.Is}
	}
	if s.firstAMExempt(leaf) || leaf.anyAMShare() {
		return amVerdict{}
	}
	if base, limit := s.amLimit(leaf); !leaf.amUsed.Add(am).FitsIn(limit) {
		return amVerdict{report.QueueAMShare, leaf.amUsed, base, limit, leaf.conf.MaxAMShare.Is}
	}
	return amVerdict{}
}

func (s *Scheduler) overAMLimit(a *attempt) bool {
	return a.needsAM() && s.judgeAM(a.parent, a.AM.Size).blocker != ""
}

func (s *Scheduler) clusterAMLimit() (limit resource.Amount, capped bool) {
	share := s.file.ClusterMaxAMShare.Is
	if !s.clusterAMShare.Is || share <= 0 {
		return limit, false
	}
	return calc.Scale(s.cluster.Total, float64(share)), true
}

func (s *Scheduler) firstAMExempt(leaf *queue) bool {
	return s.clusterAMShare.Is && leaf.amUsed.IsZero()
}

// anyAMShare reports whether maxAMShare is -1.
func (q *queue) anyAMShare() bool { return math.Abs(float64(q.conf.MaxAMShare.Is+1)) < 0.0001 }

// amLimit gives a leaf's AM limit and what it is a part of: the share, or the free room where the share is 0.
// Hadoop keeps maxAMShare as a float, so 0.2 of 10240 rounds up to 2049.
func (s *Scheduler) amLimit(leaf *queue) (base, limit resource.Amount) {
	if leaf.anyAMShare() {
		return s.cluster.Total, s.cluster.Total
	}
	base, standIn := leaf.share, s.free.MinEach(leaf.max)
	if base.Memory == 0 {
		base.Memory = standIn.Memory
	}
	if base.VCores == 0 {
		base.VCores = standIn.VCores
	}
	return base, calc.ScaleUp(base, float64(leaf.conf.MaxAMShare.Is))
}
