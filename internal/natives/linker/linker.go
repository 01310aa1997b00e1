// Package linker holds the natives behind java.lang.foreign.Linker.
//
// The class library works out which register or word of the stack each value takes, and splits structures. It asks the VM only
// for a way to make such a call, and for a C function that makes the opposite one.
package linker

import (
	"slices"
	"sync"

	"github.com/fastjvm/fastjvm/internal/ccall"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

type linker struct {
	host *ccall.Host
	// downcalls has the *loader.Method for each shape of call. There are few, so they stay.
	downcalls sync.Map
	// upcalls has the *rt.Global of each one's method handle, by its address.
	upcalls sync.Map
}

// NewLibrary returns the package's natives, and a function that frees what the VM has left.
func NewLibrary(host *ccall.Host) (library rt.Library, free func()) {
	l := &linker{host: host}
	return l.natives, l.freeUpcalls
}

func (l *linker) natives(class string) rt.Natives {
	switch class {
	case "jdk/internal/vm/ForeignLinkerSupport":
		return rt.Natives{"isSupported0()Z": rt.Constant(true)}
	case "jdk/internal/foreign/abi/SharedUtils":
		return rt.Natives{"getSystemLinker": rt.Func0(systemLinker)}
	case "jdk/internal/foreign/abi/NativeEntryPoint":
		return rt.Natives{
			"registerNatives":   rt.Nothing(),
			"makeDowncallStub":  rt.Func7(l.makeDowncall),
			"freeDowncallStub0": rt.Constant(true),
		}
	case "jdk/internal/foreign/abi/UpcallLinker":
		return rt.Natives{"registerNatives": rt.Nothing(), "makeUpcallStub": rt.Func4(l.makeUpcall)}
	case "jdk/internal/foreign/abi/UpcallStubs":
		return rt.Natives{"registerNatives": rt.Nothing(), "freeUpcallStub0": rt.Func1(l.freeUpcall)}
	}
	return nil
}

func systemLinker(t *rt.Thread) (rt.Handle, error) {
	return t.HoldResult(t.CallStatic(systemLinkerClass, "getInstance", "()L"+systemLinkerClass+";"))
}

// The types of a VMStorage that every processor has.
const integerStorage, vectorStorage = 0, 1

// placeOf reads a VMStorage.
func placeOf(storage rt.Handle, registers []int32) rt.CPlace {
	index := *rt.Field[int32](storage, "indexOrOffset")
	switch *rt.Field[int8](storage, "type") {
	case integerStorage:
		return rt.CPlace{Kind: rt.CInteger, Index: slices.Index(registers, index)}
	case vectorStorage:
		return rt.CPlace{Kind: rt.CFloat, Index: int(index)}
	case stackStorage:
		return rt.CPlace{Kind: rt.CStack, Index: int(index / 8)}
	}
	return rt.CPlace{Kind: [...]rt.CPlaceKind{rt.CTarget, rt.CResultBuffer, rt.CErrnoBuffer}[index]}
}

func resultPlaces(storages rt.Handle) (places []rt.CPlace) {
	for i := range storages.Length() {
		places = append(places, placeOf(storages.Element(i), resultRegisters))
	}
	return places
}

// typesOf reads a MethodType.
func typesOf(methodType rt.Handle) (parameters []classfile.Type, result classfile.Type) {
	classes := methodType.Get("ptypes")
	for i := range classes.Length() {
		parameters = append(parameters, classes.Element(i).Mirrored().Type)
	}
	return parameters, methodType.Get("rtype").Mirrored().Type
}

// basicDescriptor is that of a type as method handles pass it.
func basicDescriptor(t classfile.Type) string {
	if t == classfile.Reference {
		return "Ljava/lang/Object;"
	}
	return string(rune(t.Computational()))
}
