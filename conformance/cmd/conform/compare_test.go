package main

import (
	"strings"
	"testing"
)

func TestAMisspeltFamilyIsRefused(t *testing.T) {
	if _, err := familiesNamed([]string{"matrix", "mocks"}); err == nil || !strings.Contains(err.Error(), `"mocks"`) {
		t.Errorf("got %v, want an error that names mocks", err)
	}
}

func TestTheExamplesAreFound(t *testing.T) {
	t.Chdir("../../..")
	found := strings.Join(examples(), " ")
	if !strings.Contains(found, "borrowing.yaml") || !strings.Contains(found, "left-out.yaml") {
		t.Errorf("found only %s", found)
	}
}
