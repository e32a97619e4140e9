package capacity

import (
	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// The decisions in this file set out how a queue's and a user's limits came about, from the terms that the scheduler
// kept when it computed them.

func (s *Scheduler) about(q *queue, p int, user string) subject {
	return subject{queue: q.Path, partition: s.partitions[p].name, user: user, measure: operand.Fitting(s.calc)}
}

func (s *Scheduler) explainGuarantee(q *queue, p int) *report.Decision {
	sh, about := &q.shares[p], s.about(q, p, "")
	guaranteed, total := operand.Amount("guaranteed", sh.guaranteed), operand.Amount("total", s.partitions[p].total)
	switch {
	case sh.written == nil:
		if sh.guaranteeWorking == nil || sh.guaranteeWorking.Reason != reason.NoShare {
			stand(&sh.guaranteeWorking, reason.NoShare, about, cite{s.capacitySetting(q, p)})
		}
		return sh.guaranteeWorking
	case q.parent == nil:
		return stand(&sh.guaranteeWorking, reason.RootGuarantee, about, nil, total, operand.Number("nodes", s.partitions[p].nodes))
	}
	code, part := reason.GuaranteeByPercent, sh.capacity
	switch {
	case q.Origin == config.FromLeafTemplate && !sh.entitled:
		code = reason.GuaranteeGivenOut
	case !s.boot.LegacyMode:
		code = reason.GuaranteeByVector
	case sh.written.Absolute && sh.guaranteed != sh.minimum:
		code = reason.GuaranteeShrunk
	case sh.written.Absolute:
		code = reason.GuaranteeByResources
	case sh.normalizedWeight > sh.capacity:
		code, part = reason.GuaranteeByWeight, sh.normalizedWeight
	}
	return stand(&sh.guaranteeWorking, code, about, cite{sh.written.CapacitySetting}, guaranteed, total,
		operand.Text("written", sh.written.CapacitySetting.Value), operand.Amount("parentGuaranteed", q.parent.shares[p].guaranteed),
		operand.Number("part", finite(part)), operand.Number("parentPart", finite(q.parent.shares[p].absolute)), operand.Number("absolute", finite(sh.absolute)))
}

func (s *Scheduler) explainMax(q *queue, p int) *report.Decision {
	sh := &q.shares[p]
	if sh.written == nil || q.parent == nil {
		return nil
	}
	code := reason.MaxByPercent
	if sh.written.Absolute || !s.boot.LegacyMode {
		code = reason.MaxByResources
	}
	return stand(&sh.maxWorking, code, s.about(q, p, ""), cite{sh.written.MaxSetting},
		operand.Amount("max", sh.max), operand.Amount("total", s.partitions[p].total), operand.Amount("parentMax", q.parent.shares[p].max),
		operand.Number("part", finite(sh.maxCapacity)), operand.Number("absolute", finite(sh.absoluteMax)))
}

func (s *Scheduler) explainAMLimit(q *queue, p int) *report.Decision {
	sh := &q.shares[p]
	if sh.written == nil {
		return nil
	}
	code, base := reason.AMLimitOfGuarantee, sh.written.CapacitySetting
	if !s.calc.Fits(sh.amBase, sh.guaranteed) {
		code, base = reason.AMLimitOfCeiling, sh.written.MaxSetting
	}
	return stand(&sh.amWorking, code, s.about(q, p, ""), cite{sh.amPercent().Setting, base},
		operand.Amount("limit", sh.amLimit), operand.Amount("base", sh.amBase), operand.Number("percent", sh.amPercent().N), operand.Amount("minimum", s.minimum))
}

func (s *Scheduler) explainUserLimit(q *queue, u *user, p int, limit resource.Amount) *report.Decision {
	l, code := s.baseLimit(q, p, forAsking), reason.UserLimitWorking
	if q.capsAtMax(p) {
		code = reason.UserLimitWorkingToMax
	}
	return stand(&u.usage[p].limitWorking, code, s.about(q, p, u.name), cite{q.UserLimitFactor.Setting, q.MinUserPercent.Setting, u.weight.Setting},
		operand.Amount("limit", limit), operand.Amount("shared", l.shared), operand.Number("weights", l.weights), operand.Amount("equalShare", l.equalShare),
		operand.Amount("current", l.current), operand.Number("percent", q.MinUserPercent.N), operand.Amount("floor", l.floor),
		operand.Number("factor", q.UserLimitFactor.N), operand.Amount("cap", l.cap), operand.Number("weight", u.weight.N))
}

func (s *Scheduler) explainUserAMLimit(q *queue, u *user, p int, limit resource.Amount) *report.Decision {
	sh, part, factor := &q.shares[p], q.userAMPart(u.weight.N, q.amUsers()), q.UserLimitFactor.N
	if factor == -1 {
		part, factor = 1, 1
	}
	return stand(&u.usage[p].amWorking, reason.UserAMLimitWorking, s.about(q, p, u.name),
		cite{sh.amPercent().Setting, q.UserLimitFactor.Setting, q.MinUserPercent.Setting},
		operand.Amount("limit", limit), operand.Amount("guaranteed", sh.guaranteed), operand.Number("percent", sh.amPercent().N),
		operand.Number("part", part), operand.Number("factor", factor), operand.Amount("queueLimit", sh.amLimit))
}
