package sim

import "testing"

func TestABudgetMayBeSpentToTheLastUnit(t *testing.T) {
	budget := Budget{reserve: 10}
	if !budget.Spend(10) || budget.Overdrawn() {
		t.Error("10 units overdraw a budget of 10")
	}
	if budget.Spend(1) || !budget.Overdrawn() {
		t.Error("11 units do not overdraw a budget of 10")
	}
}

func TestAnOverdraftEndsALoopThatOnlySpends(t *testing.T) {
	budget := Budget{reserve: 3*portion + 7}
	laps := 0
	budget.Within(func() {
		for {
			budget.Spend(1)
			laps++
		}
	})
	if laps != 3*portion+7 || !budget.Overdrawn() {
		t.Errorf("%d laps on a budget of %d", laps, 3*portion+7)
	}
}

func TestACancelledRunStopsWithinAPortion(t *testing.T) {
	laps := 0
	budget := Budget{reserve: 100 * portion, Cancelled: func() bool { return laps > 0 }}
	for budget.Spend(1) {
		laps++
	}
	if laps > portion+1 {
		t.Errorf("%d laps", laps)
	}
}

func TestWithinHidesNoOtherPanic(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "a bug" {
			t.Errorf("recovered %v", cause)
		}
	}()
	new(Budget).Within(func() { panic("a bug") })
}

func TestReuseSharesAValueAndNeverChangesAnEarlierOne(t *testing.T) {
	var last *int
	first := Reuse(&last, 1)
	if Reuse(&last, 1) != first {
		t.Error("the same value was copied again")
	}
	second := Reuse(&last, 2)
	if *first != 1 || *second != 2 || last != second {
		t.Errorf("first %d, second %d, last %d", *first, *second, *last)
	}
}
