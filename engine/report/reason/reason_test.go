package reason

import "testing"

func TestNoCodeIsDefinedTwice(t *testing.T) {
	if parts := len(preemption) + len(capacity) + len(fair) + len(pace); len(table) != parts {
		t.Errorf("the parts hold %d codes and the table %d", parts, len(table))
	}
}

func TestEveryCodeHasKindPhaseAndText(t *testing.T) {
	for code, spec := range table {
		if spec.Kind == "" || spec.Phase == "" || spec.Text == "" {
			t.Errorf("%s is incomplete: %+v", code, spec)
		}
	}
}
