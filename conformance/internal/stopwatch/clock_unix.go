//go:build unix

package stopwatch

import (
	"syscall"
	"time"
)

// timeUsed is the processor time of all the process's threads, the collector's too.
func timeUsed() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only on a wrong argument.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
