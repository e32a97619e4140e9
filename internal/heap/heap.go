// Package heap gives a program that runs the engine room to allocate in.
package heap

// Go collects whenever the heap has doubled, from 4 MiB on, so a run of a few milliseconds would collect several times.
const roomBytes = 32 << 20

// ballast counts as live memory. It is never touched, so the system gives it no pages.
var ballast []byte

// MakeRoom lets about 32 MiB more be allocated between two collections, as -Xms does for a JVM.
func MakeRoom() {
	if ballast == nil {
		ballast = make([]byte, roomBytes)
	}
}
