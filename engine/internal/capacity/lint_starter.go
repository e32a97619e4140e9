package capacity

// lintShareOnAnyCluster is lintShares for made-up nodes: it says only what holds whatever the cluster's size.
func (l linter) lintShareOnAnyCluster(q *queue, share *queueShare, name string) {
	written := share.written
	isAbsolute := !written.Min.IsZero()
	hasOneForm := isAbsolute == !written.Max.IsZero()
	switch {
	case hasOneForm && share.guaranteed.Memory > share.max.Memory:
		l.surprise(written.MaxSetting,
			"the maximum of %s is below its guarantee; Hadoop 3.4.2 loads this, and the queue never reaches its guarantee", name)
	case isAbsolute && q.Leaf && !l.calc.Fits(l.minimum, written.Min):
		l.surprise(written.CapacitySetting,
			"the guarantee of %s rounds to zero containers: it is %v, and the smallest container is %v", name, written.Min, l.minimum)
	}
}

// maxRestsOnStarter reports whether a queue's maximum is a part of made-up nodes, and so would be larger on others.
func (l linter) maxRestsOnStarter(share *queueShare) bool {
	return l.env.Scenario.Starter.Nodes && share.written.Max.IsZero() && share.max.Memory > 0
}
