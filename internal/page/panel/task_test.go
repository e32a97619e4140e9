package panel

import (
	"context"
	"testing"
)

func TestEndlessWorkPausesAndCanBeAbandoned(t *testing.T) {
	var ended error
	endless := newTask(func(ctx context.Context) {
		for ended == nil {
			ended = ctx.Err()
		}
	})
	endless.advance()
	if !endless.busy() || ended != nil {
		t.Fatalf("after one slice: busy %v, ended with %v", endless.busy(), ended)
	}
	endless.abandon()
	if endless.busy() || ended == nil {
		t.Errorf("after abandon: busy %v, ended with %v", endless.busy(), ended)
	}
}
