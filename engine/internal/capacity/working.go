package capacity

import (
	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// The decisions in this file set out how a queue's and a user's limits came about, from the terms that the scheduler
// kept when it computed them.

func (r *reporter) about(code string, q *queue, p int, user string) record.About {
	return record.About{Reason: code, Queue: q.Path, Partition: r.partitions[p].name, User: user, Measure: operand.Fitting(r.calc)}
}

func (r *reporter) explainGuarantee(q *queue, p int) *report.Decision {
	share := &q.shares[p]
	last := &share.reported.guarantee
	total := operand.Amount("total", r.partitions[p].total)
	if share.written == nil {
		// A setting that is not written is a new one at each call, so the recorder could not tell that it is the same.
		if *last != nil && (*last).Reason == reason.NoShare {
			return *last
		}
		return r.recorder.Make(last, r.about(reason.NoShare, q, p, ""), record.Cite{r.capacitySetting(q, p)})
	}
	if q.parent == nil {
		return r.recorder.Make(last, r.about(reason.RootGuarantee, q, p, ""), nil,
			total, operand.Number("nodes", r.partitions[p].nodes))
	}

	code := reason.GuaranteeByPercent
	part := share.capacity
	switch {
	case q.Origin == config.FromLeafTemplate && !share.entitled:
		code = reason.GuaranteeGivenOut
	case !r.boot.LegacyMode:
		code = reason.GuaranteeByVector
	case share.written.Absolute && share.guaranteed != share.minimum:
		code = reason.GuaranteeShrunk
	case share.written.Absolute:
		code = reason.GuaranteeByResources
	case share.normalizedWeight > share.capacity:
		code = reason.GuaranteeByWeight
		part = share.normalizedWeight
	}
	above := &q.parent.shares[p]
	return r.recorder.Make(last, r.about(code, q, p, ""), record.Cite{share.written.CapacitySetting},
		operand.Amount("guaranteed", share.guaranteed), total,
		operand.Text("written", share.written.CapacitySetting.Value), operand.Amount("parentGuaranteed", above.guaranteed),
		operand.Number("part", finite(part)), operand.Number("parentPart", finite(above.absolute)),
		operand.Number("absolute", finite(share.absolute)))
}

func (r *reporter) explainMax(q *queue, p int) *report.Decision {
	share := &q.shares[p]
	if share.written == nil || q.parent == nil {
		return nil
	}
	code := reason.MaxByPercent
	if share.written.Absolute || !r.boot.LegacyMode {
		code = reason.MaxByResources
	}
	return r.recorder.Make(&share.reported.max, r.about(code, q, p, ""), record.Cite{share.written.MaxSetting},
		operand.Amount("max", share.max), operand.Amount("total", r.partitions[p].total),
		operand.Amount("parentMax", q.parent.shares[p].max),
		operand.Number("part", finite(share.maxCapacity)), operand.Number("absolute", finite(share.absoluteMax)))
}

func (r *reporter) explainAMLimit(q *queue, p int) *report.Decision {
	share := &q.shares[p]
	if share.written == nil {
		return nil
	}
	code := reason.AMLimitOfGuarantee
	baseSetting := share.written.CapacitySetting
	if !r.calc.Fits(share.amBase, share.guaranteed) {
		code = reason.AMLimitOfCeiling
		baseSetting = share.written.MaxSetting
	}
	percent := share.amPercent()
	cite := record.Cite{percent.Setting, baseSetting, r.templateSwitch(q)}
	return r.recorder.Make(&share.reported.amLimit, r.about(code, q, p, ""), cite,
		operand.Amount("limit", share.amLimit), operand.Amount("base", share.amBase),
		operand.Number("percent", percent.N), operand.Amount("minimum", r.minimum))
}

// templateSwitch is the switch, if any, that hides the cluster-wide settings from a leaf.
func (r *reporter) templateSwitch(q *queue) *report.Setting {
	if q.Origin != config.FromLeafTemplate {
		return nil
	}
	return r.has.TemplatesSeeCluster.Setting
}

func (r *reporter) explainUserLimit(q *queue, u *user, p int, limit resource.Amount) *report.Decision {
	base := r.limits.base(q, p, forAsking)
	code := reason.UserLimitWorking
	if r.limits.capsAtMax(q, p) {
		code = reason.UserLimitWorkingToMax
	}
	cite := record.Cite{q.UserLimitFactor.Setting, q.MinUserPercent.Setting, u.weight.Setting, r.has.PendingUsersLeftOut.Setting}
	if q.shares[p].guaranteed.IsZero() {
		cite = append(cite, r.has.ZeroGuaranteeUsers.Setting)
	}
	return r.recorder.Make(&u.usage[p].reported.limit, r.about(code, q, p, u.name), cite,
		operand.Amount("limit", limit),
		operand.Amount("shared", base.shared), operand.Number("weights", base.weights), operand.Amount("equalShare", base.equalShare),
		operand.Amount("current", base.current), operand.Number("percent", q.MinUserPercent.N), operand.Amount("floor", base.floor),
		operand.Number("factor", q.UserLimitFactor.N), operand.Amount("cap", base.cap),
		operand.Number("weight", u.weight.N))
}

func (r *reporter) explainUserAMLimit(q *queue, u *user, p int, limit resource.Amount) *report.Decision {
	share := &q.shares[p]
	part := q.userAMPart(u.weight.N, q.amUsers())
	factor := q.UserLimitFactor.N
	if q.UsersUnlimited {
		part = 1
		factor = 1
	}
	percent := share.amPercent()
	cite := record.Cite{percent.Setting, q.UserLimitFactor.Setting, q.MinUserPercent.Setting}
	return r.recorder.Make(&u.usage[p].reported.amLimit, r.about(reason.UserAMLimitWorking, q, p, u.name), cite,
		operand.Amount("limit", limit), operand.Amount("guaranteed", share.guaranteed), operand.Number("percent", percent.N),
		operand.Number("part", part), operand.Number("factor", factor), operand.Amount("queueLimit", share.amLimit))
}
