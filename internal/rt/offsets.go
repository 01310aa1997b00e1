package rt

import "unsafe"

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
