package setting

import "slices"

// ForLeaves reports whether only a leaf queue reads the setting. None of these is inherited from a parent.
func (p *Property) ForLeaves() bool {
	return slices.Contains([]*Property{
		QueueUserLimitFactor, QueueMinimumUserLimitPercent, QueueMaximumAMPercent, QueueMaximumApplications,
		DefaultApplicationPriority, SizeBasedWeight, FairMaxAMShare, FairQueueAMPreemption,
	}, p)
}
