package generate

// Family is one kind of generated scenario.
type Family struct {
	Name string
	Make func(*Source) Scenario
	// Short and Full are how many go to Hadoop in CI and in the whole comparison; Recorded is how many of its
	// answers are kept for the tests.
	Short, Full, Recorded int
}

// Race is a large scenario on which the engine is timed against Hadoop.
type Race struct {
	Name string
	// Make builds the scenario at a size. The full one is Size{100, 100}.
	Make func(Size) Scenario
	// Target is how many times faster than Hadoop the engine means to be.
	Target float64
	// IsTimeline says that the race has more steps than one.
	IsTimeline bool
}

// Size scales a race, in percent. Cluster scales its queues, apps and nodes together; Depth scales the containers
// of each app in a single round, and the steps of a timeline.
type Size struct{ Cluster, Depth int }

// ofTimeline gives a timeline's length and its number of apps.
func (s Size) ofTimeline() (seconds, apps int) { return 180 * s.Depth / 100, 6 * s.Cluster }

// Families lists every family.
func Families() []Family {
	return []Family{
		{Name: "matrix", Make: Matrix, Short: 600, Full: 10_000, Recorded: 120},
		{Name: "mock", Make: MockState, Short: 400, Full: 5_000, Recorded: 100},
		{Name: "capacity", Make: CapacityTimeline, Short: 60, Full: 2000, Recorded: 100},
		{Name: "fair-shares", Make: FairShares, Short: 60, Full: 1000, Recorded: 80},
		{Name: "fair-preemption", Make: FairPreemption, Short: 60, Full: 2000, Recorded: 80},
		{Name: "fair-files", Make: FairFiles, Short: 100, Full: 1000, Recorded: 200},
		{Name: "gpu", Make: FurtherResources, Short: 120, Full: 3000, Recorded: 120},
	}
}

// Races lists every race.
func Races() []Race {
	return []Race{
		{Name: "round", Make: LargeRound, Target: 20},
		{Name: "capacity-timeline", Make: CapacityRace, Target: 100, IsTimeline: true},
		{Name: "fair-timeline", Make: FairRace, Target: 100, IsTimeline: true},
	}
}
