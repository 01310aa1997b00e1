package machine

import (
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
	// StubLeftC and StubStillInC follow a call of C, with the thread's lock or without it.
	StubLeftC
	StubStillInC
	// StubFault is no stub: a signal has come on C's stack.
	StubFault

	// StubEnter jumps into machine code. The others return to it, the last two with the registers that were kept.
	StubEnter
	StubResume
	StubRestore
	StubRestoreWithFloats

	StubArrayCopy
	StubSameBytes
	StubRemainder

	// The rest are the code of methods that run in Go. They do the common cases themselves.
	// StubConcatenate is called as StubCallGo is, and with the address of a loader.Recipe as well.
	StubConcatenate
	// StubLinkTo and StubLinkExactly are each the first of a run, which has a stub for each argument that the MemberName may be.
	StubLinkTo
	StubLinkExactly = StubLinkTo + LinkedArguments
	// stubIntrinsic starts a run with a stub for each loader.Intrinsic. Those that a Backend does not write are StubCall.
	stubIntrinsic = StubLinkExactly + LinkedArguments
	StubCount     = stubIntrinsic + Stub(loader.IntrinsicCount)

	// LinkedArguments is how many integers and references every processor passes in registers.
	LinkedArguments = 6
)

// StubFor returns the stub of an intrinsic.
func StubFor(intrinsic loader.Intrinsic) Stub { return stubIntrinsic + Stub(intrinsic) }

// StubOf returns the stub that a method starts at while it has no Code.
func StubOf(m *loader.Method) Stub {
	if m.IsTrampoline() {
		return stubOfTrampoline(m)
	}
	if m.KeepsBytecode() {
		return StubCall
	}
	return StubFor(m.Intrinsic)
}

func stubOfTrampoline(m *loader.Method) Stub {
	member := Stub(-1)
	m.ArgumentTypes(func(_ int, t classfile.Type) {
		if !ssa.TypeOf(t).IsFloat() {
			member++
		}
	})
	switch {
	case m.IsInvokeBasic() || member < 0 || member >= LinkedArguments || m.Has(loader.LinksToNative):
		return StubCall
	case m.Has(loader.LinksExactly):
		return StubLinkExactly + member
	}
	return StubLinkTo + member
}
