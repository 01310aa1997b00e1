//go:build !race

package race

import "sync/atomic"

// Enabled reports whether this is a race build.
const Enabled = false

// Publish marks all that the goroutine has done as coming before the next Observe on any other.
func Publish() {}

// Observe takes note of all that has been published.
func Observe() {}

// Exchange orders the goroutine with all others that exchange at the same place.
func Exchange(uint32) {}

// Patch stores a word that others read plainly, and for which the old value is as good as the new.
func Patch(place *uint64, value uint64) { atomic.StoreUint64(place, value) }
