package machine

import (
	"cmp"

	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A Stub is a piece of code that all methods share.
type Stub int

// The stubs. Those before StubEnter leave for serve, and are its reasons.
const (
	// StubReturned is no stub: a method has returned to closures.
	StubReturned Stub = iota
	// StubCall is the code of a method that has none. StubCallGo is for a caller that has put the arguments in their slots.
	StubCall
	StubCallGo
	// StubSlowPath keeps the integer registers, and StubSlowPathWithFloats all.
	StubSlowPath
	StubSlowPathWithFloats
	StubExit
	StubThrow
	StubInvalidated

	// StubEnter jumps into machine code. The others return to it, the last two with the registers that were kept.
	StubEnter
	StubResume
	StubRestore
	StubRestoreWithFloats

	StubArrayCopy
	StubSameBytes
	StubRemainder

	// The rest are the code of methods that run in Go. They do the common cases themselves.
	StubIdentityHash
	StubIsInstance
	StubIsAssignableFrom
	StubSuperclass
	StubCopyOfRange
	StubCopyOf
	StubClone
	StubLatin1Hash
	StubLatin1IndexOf
	StubLatin1Inflate
	StubCompareStrings
	StubInvokeBasic
	// StubLinkTo and StubLinkExactly are each the first of a run, which has a stub for each argument that the MemberName may be.
	StubLinkTo
	StubLinkExactly = StubLinkTo + LinkedArguments
	StubCount       = StubLinkExactly + LinkedArguments

	// LinkedArguments is how many integers and references every processor passes in registers.
	LinkedArguments = 6
)

var stubsOfIntrinsics = [...]Stub{
	loader.IdentityHash:          StubIdentityHash,
	loader.ClassIsInstance:       StubIsInstance,
	loader.ClassIsAssignableFrom: StubIsAssignableFrom,
	loader.ClassSuperclass:       StubSuperclass,
	loader.CopyOfRange:           StubCopyOfRange,
	loader.CopyOf:                StubCopyOf,
	loader.Clone:                 StubClone,
	loader.Latin1Hash:            StubLatin1Hash,
	loader.Latin1IndexOf:         StubLatin1IndexOf,
	loader.Latin1Inflate:         StubLatin1Inflate,
	loader.CompareStrings:        StubCompareStrings,
}

// StubOf returns the stub that a method starts at while it has no Code.
func StubOf(m *loader.Method) Stub {
	if m.IsTrampoline() {
		return stubOfTrampoline(m)
	}
	if int(m.Intrinsic) >= len(stubsOfIntrinsics) {
		return StubCall
	}
	return cmp.Or(stubsOfIntrinsics[m.Intrinsic], StubCall)
}

func stubOfTrampoline(m *loader.Method) Stub {
	member := Stub(-1)
	m.ArgumentTypes(func(_ int, t classfile.Type) {
		if !ssa.TypeOf(t).IsFloat() {
			member++
		}
	})
	switch {
	case !m.IsStatic():
		return StubInvokeBasic
	case member < 0 || member >= LinkedArguments || m.Has(loader.LinksToNative):
		return StubCall
	case m.Has(loader.LinksExactly):
		return StubLinkExactly + member
	}
	return StubLinkTo + member
}
