//go:build race

package race

import (
	"runtime"
	"unsafe"
)

// Enabled reports whether this is a race build.
const Enabled = true

// These never change. The detector keeps a clock for each address.
var (
	published uint64
	places    [1021]uint64
)

// Publish marks all that the goroutine has done as coming before the next Observe on any other.
func Publish() { runtime.RaceReleaseMerge(unsafe.Pointer(&published)) }

// Observe takes note of all that has been published.
func Observe() { runtime.RaceAcquire(unsafe.Pointer(&published)) }

// Exchange orders the goroutine with all others that exchange at the same place.
func Exchange(place uint32) {
	clock := unsafe.Pointer(&places[place%uint32(len(places))])
	runtime.RaceAcquire(clock)
	runtime.RaceReleaseMerge(clock)
}

// Patch stores a word that others read plainly, and for which the old value is as good as the new.
//
//go:norace
//go:noinline
func Patch(place *uint64, value uint64) {
	Publish()
	*place = value
}
