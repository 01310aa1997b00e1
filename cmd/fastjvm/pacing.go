package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// paceGoCollection keeps Go's collector from running until Go's heap has reached 56 MiB, since most of what start-up allocates
// there stays alive. That holds for a while yet, so the next few collections allow half the usual growth, and the rest as usual.
func paceGoCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const firstCollection, atHundredPercent = 56 << 20, 4 << 20
	usual := debug.SetGCPercent(100 * firstCollection / atHundredPercent)
	const tightCollections = 3
	afterGoCollections(1, func() {
		debug.SetGCPercent(usual / 2)
		afterGoCollections(tightCollections, func() { debug.SetGCPercent(usual) })
	})
}

func afterGoCollections(count int, do func()) {
	if count == 0 {
		do()
		return
	}
	runtime.AddCleanup(new(*byte), func(left int) { afterGoCollections(left, do) }, count-1)
}
