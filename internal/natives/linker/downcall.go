package linker

import (
	"fmt"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/assemble"
)

// makeDowncall returns the address of a native method, which MethodHandle.linkToNative passes its frame to.
// So every engine calls C as it does for JNI.
func (l *linker) makeDowncall(t *rt.Thread, methodType, _, arguments, results rt.Handle, hasResultBuffer bool, _ int32,
	mayBlock bool) (int64, error) {
	parameters, result := typesOf(methodType)
	function := &rt.CFunction{Result: result, IsCritical: !mayBlock}
	if hasResultBuffer {
		function.ResultRegisters = resultPlaces(results)
	}
	descriptor, slot := "(", int32(0)
	for i, parameter := range parameters {
		if storage := arguments.Element(int32(i)); !storage.IsNull() { // else it is the offset in the object before it
			addArgument(function, slot, parameter, placeOf(storage, argumentRegisters))
		}
		descriptor += basicDescriptor(parameter)
		slot += int32(parameter.Slots())
	}
	descriptor += basicDescriptor(classfile.Reference) + ")" + basicDescriptor(result) // the last argument is the NativeEntryPoint
	shape := fmt.Sprint(descriptor, function.Arguments, result, mayBlock, function.ResultRegisters)
	m, isKnown := l.downcalls.Load(shape)
	if !isKnown {
		defined, err := l.defineDowncall(t, descriptor, function)
		if err != nil {
			return 0, err
		}
		m, _ = l.downcalls.LoadOrStore(shape, defined)
	}
	return int64(m.(*loader.Method).Address()), nil
}

func addArgument(function *rt.CFunction, slot int32, of classfile.Type, to rt.CPlace) {
	a := rt.CArgument{From: rt.CValue, Slot: slot, Type: of, To: to}
	if of == classfile.Reference {
		a.From = rt.CInObject
	}
	if to.Kind == rt.CStack {
		function.StackWords = max(function.StackWords, to.Index+1)
	}
	function.Arguments = append(function.Arguments, a)
}

func (l *linker) defineDowncall(t *rt.Thread, descriptor string, function *rt.CFunction) (*loader.Method, error) {
	class := assemble.NewClass(classfile.Final|classfile.Super|classfile.Synthetic, "jdk/internal/foreign/abi/Downcall", "java/lang/Object")
	class.AddMethod(classfile.Static|classfile.Native, "call", descriptor)
	data, err := class.Bytes()
	if err != nil {
		return nil, err
	}
	options := loader.DefineOptions{Hidden: true, Trusted: true, Generated: true, Source: "the foreign linker"}
	c, err := t.VM.Classes.Boot.Define(t, data, options)
	if err != nil {
		return nil, err
	}
	m := &c.Methods[0]
	t.VM.AttachC(m, function, func(t *rt.Thread, f rt.Frame) (rt.Value, error) { return l.host.ThreadOf(t).Call(function, f) })
	return m, t.Initialize(c)
}
