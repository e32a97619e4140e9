package limit

// Limits on a run.
const (
	// Steps is how many steps a run may keep, and WatchedSteps how many a watched run may have: a month of seconds.
	Steps        = 100_000
	WatchedSteps = 3_000_000
	// OpenEndedSteps is where a run without until stops if it has not settled. While its apps get on it goes further,
	// and then stops IdleSteps after they should have done something more.
	OpenEndedSteps = 3_600
	IdleSteps      = 600
	// Work is the default budget of a run. A unit is about one visit to a queue, app, node or run of containers.
	Work = 2_000_000_000
	// WorkPerApp is what each app adds to that in a watched run, so that a longer trace may take longer.
	WorkPerApp = 100_000
	// Containers is how many may be live at once in a scheduler's cluster. Each takes memory of its own.
	Containers = 2_000_000
	// Entries is how many entries for queues, apps, nodes and decisions the steps of a report may list together.
	// A list that is the same as in the step before does not count.
	Entries = 20_000_000
)
