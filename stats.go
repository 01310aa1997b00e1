package fastjvm

import "time"

// HeapStats describes a VM's heap at one moment.
type HeapStats struct {
	// Used counts the bytes of objects, garbage included. Committed is the heap's present size, and Max what it may grow to.
	Used, Committed, Max uint64
	// Metaspace is the bytes of loaded classes, which lie outside the heap.
	Metaspace uint64

	YoungCollections, FullCollections int64
	// Paused is the time that all those collections took.
	Paused time.Duration
}

// HeapStats returns the present figures, or the last ones if the VM has ended. Any goroutine may call it.
func (vm *VM) HeapStats() HeapStats {
	s := vm.runtime.Collector.Stats()
	return HeapStats{Used: s.Total.Used, Committed: s.Total.Committed, Max: s.Total.Max, Metaspace: s.Metadata,
		YoungCollections: s.YoungCount, FullCollections: s.FullCount, Paused: s.YoungTime + s.FullTime}
}
