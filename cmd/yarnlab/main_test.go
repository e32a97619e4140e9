package main

import (
	"context"
	"io"
	"strings"
	"testing"
)

// idleInput interrupts the command that reads it, and then keeps it waiting.
type idleInput struct {
	interrupt context.CancelFunc
	closed    <-chan struct{}
}

func (in idleInput) Read([]byte) (int, error) {
	in.interrupt()
	<-in.closed
	return 0, io.ErrClosedPipe
}

func TestAnInterruptEndsAWaitForInput(t *testing.T) {
	for _, line := range []string{"run -", "lint -", "convert -", "export -", "queue -status a -"} {
		ctx, interrupt := context.WithCancel(t.Context())
		var stderr strings.Builder
		status := execute(ctx, strings.Fields(line), idleInput{interrupt, t.Context().Done()}, io.Discard, &stderr)
		if status != statusInterrupted || stderr.String() != "cancelled\n" {
			t.Errorf("%s: status %d, %q", line, status, &stderr)
		}
	}
}
