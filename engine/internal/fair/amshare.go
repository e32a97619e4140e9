package fair

import (
	"math"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// amLimits decides whether one more AM may start: by its leaf's maxAMShare and, with the patch cluster-am-share, by
// the cluster's.
type amLimits struct {
	cluster      *cluster.Cluster
	patch        alloc.Value[bool]
	clusterShare alloc.Value[float32]
	// fillsFurther is YARN-9323: the free room stands in for a share of 0 in further resources too.
	fillsFurther bool
	// scalesFurther is YARN-9318: maxAMShare applies to further resources too.
	scalesFurther bool
	// free is the cluster's room as Hadoop's metrics have it, which is as of the start of a heartbeat.
	free resource.Amount
}

func (l *amLimits) readFreeRoom() { l.free = l.cluster.Total.Sub(l.cluster.Used) }

// amVerdict is the outcome of the AM limits for one more AM.
type amVerdict struct {
	// blocker is empty if the AM may start.
	blocker report.Blocker
	// The limit that blocks is factor times base.
	used, base, limit resource.Amount
	factor            float32
}

// holdBack reports whether an attempt waits for an AM that may not start.
func (l *amLimits) holdBack(a *attempt) bool {
	return a.needsAM() && l.check(a.parent, a.AM.Size).blocker != ""
}

// check decides whether a leaf may start one more AM. Hadoop: FSLeafQueue.canRunAppAM.
func (l *amLimits) check(leaf *queue, am resource.Amount) amVerdict {
	limit, capped := l.ofCluster()
	if capped && !leaf.calculator().Fits(l.cluster.AMUsed.Add(am), limit) {
		return amVerdict{blocker: report.ClusterAMShare, used: l.cluster.AMUsed, base: l.cluster.Total, limit: limit, factor: l.clusterShare.Is}
	}
	// Released Hadoop makes no exception for a leaf's first AM. The patch does.
	exempt := l.patch.Is && leaf.amUsed.IsZero()
	if exempt || leaf.unlimitedAMShare() {
		return amVerdict{}
	}
	base, limit := l.ofLeaf(leaf)
	if !leaf.amUsed.Add(am).FitsIn(limit) {
		return amVerdict{blocker: report.QueueAMShare, used: leaf.amUsed, base: base, limit: limit, factor: leaf.conf.MaxAMShare.Is}
	}
	return amVerdict{}
}

// ofCluster gives the limit on all AMs together, if there is one.
func (l *amLimits) ofCluster() (limit resource.Amount, capped bool) {
	if !l.patch.Is || l.clusterShare.Is <= 0 {
		return resource.Amount{}, false
	}
	return calc.Scale(l.cluster.Total, float64(l.clusterShare.Is)), true
}

// ofLeaf gives a leaf's AM limit and what it is a part of: the share, or the free room where the share is 0.
// Hadoop keeps maxAMShare as a float, so 0.2 of 10240 rounds up to 2049. Hadoop: computeMaxAMResource.
func (l *amLimits) ofLeaf(leaf *queue) (base, limit resource.Amount) {
	if leaf.unlimitedAMShare() {
		return l.cluster.Total, l.cluster.Total
	}
	base = leaf.share.Zip(l.free.MinEach(leaf.max), func(share, free int64) int64 {
		if share == 0 {
			return free
		}
		return share
	})
	if !l.fillsFurther {
		base.Resources = leaf.share.Resources
	}
	limit = calc.ScaleUp(base, float64(leaf.conf.MaxAMShare.Is))
	if !l.scalesFurther {
		limit.Resources = base.Resources
	}
	return base, limit
}

// unlimitedAMShare reports whether maxAMShare is -1.
func (q *queue) unlimitedAMShare() bool { return math.Abs(float64(q.conf.MaxAMShare.Is+1)) < 0.0001 }
