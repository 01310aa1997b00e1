package rt

import (
	"sync"
	"sync/atomic"
	"unsafe"
)

// The offsets of what machine code reads and writes in a Thread, and in a Header.
const (
	LimitOffset         = int32(unsafe.Offsetof(Thread{}.limit))
	BufferTopOffset     = int32(unsafe.Offsetof(Thread{}.Buffer) + unsafe.Offsetof(Thread{}.Buffer.Top))
	BufferEndOffset     = int32(unsafe.Offsetof(Thread{}.Buffer) + unsafe.Offsetof(Thread{}.Buffer.End))
	LockMarkOffset      = int32(unsafe.Offsetof(Thread{}.lockMark))
	ObjectOffset        = int32(unsafe.Offsetof(Thread{}.object))
	TopOffset           = int32(unsafe.Offsetof(Thread{}.top))
	NumberOffset        = int32(unsafe.Offsetof(Thread{}.Number))
	SavedRegisterOffset = int32(unsafe.Offsetof(Thread{}.savedRegister))
	VMOffset            = int32(unsafe.Offsetof(Thread{}.VM))
	// RunningOffset is that of a mutex, whose first 32 bits are 0 if it is free and 1 if it is held and nobody waits.
	RunningOffset = int32(unsafe.Offsetof(Thread{}.running))
	SafeOffset    = int32(unsafe.Offsetof(Thread{}.safe))

	CEnvOffset           = int32(unsafe.Offsetof(Thread{}.C) + unsafe.Offsetof(CState{}.Env))
	CStackOffset         = int32(unsafe.Offsetof(Thread{}.C) + unsafe.Offsetof(CState{}.Stack))
	CHasCalledBackOffset = int32(unsafe.Offsetof(Thread{}.C) + unsafe.Offsetof(CState{}.hasCalledBack))

	HeaderSiteOffset  = int32(unsafe.Offsetof(Header{}.site))
	HeaderFrameOffset = int32(unsafe.Offsetof(Header{}.frame))
)

// MonitorsOffset is that of the monitor.Table in a VM.
const MonitorsOffset = int32(unsafe.Offsetof(VM{}.monitors))

// The offsets in a VM of some that are Known.
const (
	MirrorClassOffset  = int32(unsafe.Offsetof(VM{}.Known) + unsafe.Offsetof(Known{}.MirrorClass))
	HandleFormOffset   = int32(unsafe.Offsetof(VM{}.Known) + unsafe.Offsetof(Known{}.HandleForm))
	FormEntryOffset    = int32(unsafe.Offsetof(VM{}.Known) + unsafe.Offsetof(Known{}.FormEntry))
	MemberTargetOffset = int32(unsafe.Offsetof(VM{}.Known) + unsafe.Offsetof(Known{}.MemberTarget))
	StringValueOffset  = int32(unsafe.Offsetof(VM{}.Known) + unsafe.Offsetof(Known{}.StringValue))
	StringCoderOffset  = int32(unsafe.Offsetof(VM{}.Known) + unsafe.Offsetof(Known{}.StringCoder))
)

// KnowsMutexes reports whether this version of Go keeps a mutex as RunningOffset says.
func KnowsMutexes() bool {
	var mu sync.Mutex
	state := (*atomic.Int32)(unsafe.Pointer(&mu))
	return mu.TryLock() && state.CompareAndSwap(1, 0) && mu.TryLock()
}
