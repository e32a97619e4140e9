package preempt

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// A parsed value, and the setting that decisions name for it.
type (
	toggle struct {
		on bool
		*report.Setting
	}
	factor struct {
		by float64
		*report.Setting
	}
	delay struct {
		ms int64
		*report.Setting
	}
)

type config struct {
	calculator calc.Calculator
	intervalMs int64

	monitor, running, observeOnly, lazy toggle
	switches

	perRound, deadZone, termination factor
	wait                            delay
	evenly, conservative            toggle

	forReservations, countReservations toggle

	balance     toggle
	balanceWait delay

	byPriority, moveReservations toggle
	reservationDelay             delay

	intraQueue, intraConservative, userLimitFirst toggle
	intraThreshold, intraLimit                    factor
}

func readConfig(env *sim.Env) config {
	c := env.Conf
	flag := func(p *setting.Property) toggle { return toggleOf(c.Get(p)) }
	double := func(p *setting.Property) factor {
		v := c.Get(p)
		return factor{v.Float64(), v.Setting}
	}
	float := func(p *setting.Property) factor {
		v := c.Get(p)
		return factor{float64(v.Float32()), v.Setting}
	}
	millis := func(p *setting.Property) delay {
		v := c.Get(p)
		return delay{v.Int(), v.Setting}
	}
	cfg := config{
		calculator:  readCalculator(env),
		intervalMs:  readInterval(env),
		monitor:     readMonitor(env, c.Merged(setting.MonitorEnabled)),
		observeOnly: flag(setting.ObserveOnly),
		lazy:        flag(setting.LazyPreemption),
		switches:    readSwitches(c),

		perRound:     float(setting.PreemptionPerRound),
		deadZone:     double(setting.DeadZone),
		termination:  double(setting.NaturalTermination),
		wait:         millis(setting.MaxWaitBeforeKill),
		evenly:       flag(setting.PreemptEvenly),
		conservative: flag(setting.ConservativeDRF),

		forReservations:   flag(setting.SelectForReservations),
		countReservations: flag(setting.CountReservations),
		balance:           flag(setting.Balance),
		balanceWait:       millis(setting.BalanceWaitBeforeKill),

		byPriority:       flag(setting.PriorityPreemption),
		moveReservations: flag(setting.PriorityPreemptionMoves),
		reservationDelay: millis(setting.PriorityPreemptionDelay),

		intraQueue:        flag(setting.IntraQueuePreemption),
		intraConservative: flag(setting.IntraQueueConservativeDRF),
		userLimitFirst:    readIntraQueueOrder(env),
		intraThreshold:    float(setting.IntraQueueThreshold),
		intraLimit:        float(setting.IntraQueueLimit),
	}
	// The queues ask the merged configuration whether there is a monitor, but only yarn-site.xml starts one.
	cfg.running = readRunning(env, readMonitor(env, c.Site(setting.MonitorEnabled)))
	if cfg.balanceWait.ms <= 0 {
		cfg.balanceWait = cfg.wait
	}
	return cfg
}

func toggleOf(v conf.Value) toggle { return toggle{v.Bool(), v.Setting} }

func readCalculator(env *sim.Env) calc.Calculator {
	v := env.Conf.Get(setting.ResourceCalculator)
	if v.Value == setting.DominantCalculator {
		return env.Conf.Dominant()
	}
	if v.Value != setting.DefaultCalculator {
		env.Problems.Refuse(v.At, "%s must be %s or %s", v.Key, setting.DefaultCalculator, setting.DominantCalculator)
	}
	return calc.MemoryOnly
}

func readInterval(env *sim.Env) int64 {
	v := env.Conf.Get(setting.MonitoringInterval)
	if v.Int() <= 0 {
		env.Problems.Refuse(v.At, "%s must be above 0", v.Key)
	}
	return max(v.Int(), 1)
}

// readMonitor turns the monitor on by default for the states of Hadoop's tests, which call the policy directly.
func readMonitor(env *sim.Env, enabled conf.Value) toggle {
	monitor := toggleOf(enabled)
	if monitor.Origin == report.Default && setting.ScopeOf(string(env.Scenario.Source)) == setting.Testbed {
		monitor.on = true
		monitor.Value = "true"
	}
	return monitor
}

// readRunning is off if the monitor is, or if it has other policies only.
func readRunning(env *sim.Env, monitor toggle) toggle {
	policies := env.Conf.Get(setting.MonitorPolicies)
	if monitor.on && !slices.Contains(policies.List(), setting.PreemptionPolicy) {
		return toggle{false, policies.Setting}
	}
	return monitor
}

func readIntraQueueOrder(env *sim.Env) toggle {
	v := env.Conf.Get(setting.IntraQueueOrder)
	userLimitFirst := strings.EqualFold(v.Value, "userlimit_first")
	if !userLimitFirst && !strings.EqualFold(v.Value, "priority_first") {
		env.Problems.Refuse(v.At, "%s must be userlimit_first or priority_first, not %s", v.Key, phrase.Quote(v.Value))
	}
	return toggle{userLimitFirst, v.Setting}
}
