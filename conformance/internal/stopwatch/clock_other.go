//go:build !unix

package stopwatch

import "time"

// timeUsed is wall time, the only kind that a browser has.
func timeUsed() time.Duration { return time.Duration(time.Now().UnixNano()) }
