package monitor

import "unsafe"

// The offsets of what machine code reads and writes in a Table, and in a monitor, to enter and release it as acquire and release do.
const (
	ByIndexOffset = int32(unsafe.Offsetof(Table{}.byIndex))

	OwnerOffset     = int32(unsafe.Offsetof(monitor{}.owner))
	ReentriesOffset = int32(unsafe.Offsetof(monitor{}.reentries))
	EnteringOffset  = int32(unsafe.Offsetof(monitor{}.entering))
	HeirOffset      = int32(unsafe.Offsetof(monitor{}.heir))
	StarvingOffset  = int32(unsafe.Offsetof(monitor{}.starving))
)
