package load

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Hadoop takes any number for these settings, so a percentage or a sign that was never meant passes without a word.
var (
	fractions = []*setting.Property{
		setting.PreemptionPerRound, setting.NaturalTermination, setting.IntraQueueThreshold, setting.IntraQueueLimit,
		setting.FairUtilizationThreshold, setting.FairReservableNodes,
	}
	neverNegative = append([]*setting.Property{
		setting.DeadZone, setting.MaxWaitBeforeKill, setting.BalanceWaitBeforeKill, setting.FairWaitBeforeKill,
	}, fractions...)
)

func (c *keyChecker) checkRange(known *setting.Property, p scenario.Property) {
	value := strings.TrimSpace(p.Value)
	n, err := strconv.ParseFloat(value, 64)
	switch {
	case err != nil:
		// Whoever reads the setting refuses it.
	case n > 1 && slices.Contains(fractions, known):
		c.problems.Warn(report.Surprise, p.ValueAt, "%s is %s, but it is a fraction: 0.2 is 20%%, and 1 is all", p.Key, value)
	case n < 0 && slices.Contains(neverNegative, known):
		c.problems.Warn(report.Surprise, p.ValueAt, "%s is %s, and Hadoop takes that as it stands: a negative number does not turn it off", p.Key, value)
	}
}
