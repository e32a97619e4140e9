package capacity

// Exhaustive makes the scheduler walk every app on every heartbeat, as Hadoop does.
func (s *Scheduler) Exhaustive() { s.exhaustive = true }
