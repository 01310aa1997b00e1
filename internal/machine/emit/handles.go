package emit

import (
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// This file is linking.TrampolineTarget in machine code. A trampoline jumps on with the arguments where they are.

const (
	methodFlagsOffset = int32(unsafe.Offsetof(loader.Method{}.Member) + unsafe.Offsetof(classfile.Member{}.Flags))
	methodClassOffset = int32(unsafe.Offsetof(loader.Method{}.Class))
	tableIndexOffset  = int32(unsafe.Offsetof(loader.Method{}.TableIndex))
	classIDOffset     = int32(unsafe.Offsetof(loader.Class{}.ID))
)

// callee has the loader.Method that a trampoline has found.
const callee = Result

func (n natives) jumpToCallee() {
	n.LoadValue(Scratch, Direct(callee), ssa.Long)
	n.JumpTo(At(Scratch, machineOffset))
}

// selectByHandle replaces invokeBasic, in the scratch register, by the entry of the receiver's form if that has one yet.
// It is no stub, since a jump that all calls share is predicted badly.
func (n natives) selectByHandle() {
	const form, member = Temp0, Temp1
	done := n.NewLabel()
	n.knownField(form, Arg0, rt.HandleFormOffset, classfile.Reference)
	n.knownField(member, form, rt.FormEntryOffset, classfile.Reference)
	n.Compare(Bits32, Direct(member), Immediate(0))
	n.Hop(Equal, done)
	n.knownField(Scratch, member, rt.MemberTargetOffset, classfile.Long)
	n.Bind(done)
}

// linkTo is for a MemberName in a register. A receiver selects the callee, unless that is to be called exactly.
func (n natives) linkTo(member Register, exactly bool) {
	const index, class, wanted, entry = Temp0, Temp1, Temp2, Temp3
	found := n.NewLabel()
	n.knownField(callee, member, rt.MemberTargetOffset, classfile.Long)
	n.Test(Bits32, At(callee, methodFlagsOffset), Immediate(int32(classfile.Static)))
	n.Jump(NotEqual, found)
	n.Compare(Bits32, Direct(Arg0), Immediate(0))
	n.Jump(Equal, n.inGo)
	if !exactly {
		inTable, byInterface, implements := n.NewLabel(), n.NewLabel(), n.NewLabel()
		n.Load(Bits32, index, At(callee, tableIndexOffset))
		n.Compare(Bits32, Direct(index), Immediate(0))
		n.Jump(Negative, found)
		n.Load(Bits32, class, field(Arg0, 0))
		n.Load(Bits64, wanted, At(callee, methodClassOffset))
		n.Test(Bits32, At(wanted, flagsOffset), Immediate(int32(classfile.Interface)))
		n.Hop(NotEqual, byInterface)
		n.Arithmetic(Add, Bits32, Direct(class), Immediate(heap.VirtualMethodsOffset))
		n.Hop(Always, inTable)
		n.Bind(byInterface)
		n.Load(Bits32, wanted, At(wanted, classIDOffset))
		n.searchInterfaces(wanted, class, entry, implements)
		n.Jump(Always, n.inGo)
		n.Bind(implements)
		n.Arithmetic(Add, Bits32, Direct(class), metadata(entry, heap.InterfaceMethodsOffset))
		n.Bind(inTable)
		n.LoadAddress(Bits32, class, Indexed(class, index, 3, 0))
		n.Load(Bits64, callee, metadata(class, 0))
		n.Compare(Bits64, Direct(callee), Immediate(0))
		n.Jump(Equal, n.inGo)
	}
	n.Bind(found)
	n.jumpToCallee()
}
