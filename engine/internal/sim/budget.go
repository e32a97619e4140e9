package sim

// portion is how much work is done between two looks at whether the run is still wanted: some milliseconds' worth.
const portion = 1 << 18

// Budget bounds the work of a run without a clock, so that every platform stops at the same point.
type Budget struct {
	// Cancelled, if set, says that nobody waits for the run any more. That uses the budget up.
	Cancelled func() bool

	// left is what remains of the portion in hand, and reserve the rest.
	left, reserve int64
	// guarding says that a call of Within is under way.
	guarding bool
}

// overdraft is the panic that leads from Spend back to Within.
type overdraft struct{}

// Within calls work, and abandons it at the Spend that overdraws the budget. So a loop needs only to spend, however
// deep it lies. What the work was changing is then left half done, and must not be used.
func (b *Budget) Within(work func()) {
	b.guarding = true
	defer func() {
		b.guarding = false
		if cause := recover(); cause != nil && cause != (overdraft{}) {
			panic(cause)
		}
	}()
	work()
}

// Spend charges units of work and reports whether the run may go on. Every loop that input can make long spends.
func (b *Budget) Spend(units int) bool {
	b.left -= int64(units)
	return b.left >= 0 || b.drawOnReserve()
}

func (b *Budget) drawOnReserve() bool {
	if b.Cancelled != nil && b.Cancelled() {
		b.reserve = 0
	}
	drawn := min(b.reserve, portion-b.left)
	b.reserve -= drawn
	b.left += drawn
	if b.Overdrawn() && b.guarding {
		panic(overdraft{})
	}
	return !b.Overdrawn()
}

// Exhaust overdraws the budget, to end a step that has been refused.
func (b *Budget) Exhaust() {
	b.left = 0
	b.reserve = 0
	b.Spend(1)
}

// Overdrawn reports whether the run has done more work than it may.
func (b *Budget) Overdrawn() bool { return b.left < 0 }
