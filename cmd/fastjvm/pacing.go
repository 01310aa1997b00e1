package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// paceGoCollection keeps Go's collector from running until Go's heap has reached 28 MiB, since most of what start-up allocates
// there stays alive. That holds for a while yet, so the next collection is paced by half the usual growth, and the rest as usual.
func paceGoCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const sevenTimesFourMiB = 700 // the first collection comes at 4 MiB times GOGC/100
	usual := debug.SetGCPercent(sevenTimesFourMiB)
	afterGoCollection(func() {
		debug.SetGCPercent(usual / 2)
		afterGoCollection(func() { debug.SetGCPercent(usual) })
	})
}

func afterGoCollection(do func()) {
	runtime.AddCleanup(new(*byte), func(struct{}) { do() }, struct{}{})
}
