package sim

import "testing"

func TestABudgetMayBeSpentToTheLastUnit(t *testing.T) {
	budget := Budget{left: 10}
	if !budget.Spend(10) || budget.Overdrawn() {
		t.Error("10 units overdraw a budget of 10")
	}
	if budget.Spend(1) || !budget.Overdrawn() {
		t.Error("11 units do not overdraw a budget of 10")
	}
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
