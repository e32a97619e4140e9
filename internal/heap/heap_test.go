package heap

import (
	"runtime"
	"testing"
)

func TestTheNextCollectionIsFarOff(t *testing.T) {
	MakeRoom()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	if room := stats.NextGC - stats.HeapAlloc; room < roomBytes {
		t.Errorf("only %d bytes may be allocated", room)
	}
}
