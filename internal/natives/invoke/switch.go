package invoke

import (
	"math"

	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/assemble"
)

// selectorSlot has the first parameter of a pattern switch's call site, the value that is switched on.
const selectorSlot = 0

// A switchWriter writes the method that finds the first label that matches a selector.
type switchWriter struct {
	*generator
	code     *assemble.Code
	selector classfile.Type
	// restartSlot has the second parameter: after a guard has failed, the first label still to be tried.
	restartSlot uint8
	// enum is the selector's class in an enumSwitch, where a string names a constant.
	enum *loader.Class
}

// linkSwitch links a call site of SwitchBootstraps: typeSwitch, or enumSwitch if onEnum.
func linkSwitch(s site, onEnum bool) (*loader.Method, error) {
	signature, err := s.signature(s.descriptor)
	if err != nil {
		return nil, err
	}
	if len(signature.parameters) != 2 || signature.parameters[1].Descriptor() != "I" ||
		signature.result.Descriptor() != "I" || len(s.Arguments) >= math.MaxInt16 {
		return nil, errUnusual
	}
	w := switchWriter{generator: newGenerator(s.resolver, "$$TypeSwitch"), selector: classfile.TypeOf(signature.parameters[0].Descriptor())}
	w.restartSlot = uint8(w.selector.Slots())
	if onEnum {
		if w.enum = signature.parameters[0]; !isEnum(w.enum) {
			return nil, errUnusual
		}
	}
	w.code = w.AddMethod(entryFlags, entryName, s.descriptor)
	if err := w.write(s.Arguments); err != nil {
		return nil, err
	}
	c, err := w.define(nil)
	if err != nil {
		return nil, err
	}
	return c.DeclaredMethod(entryName, s.descriptor), nil
}

func isEnum(c *loader.Class) bool {
	return c.Flags.Has(classfile.Enum) && c.Super != nil && c.Super.Is(loader.EnumBase)
}

// write answers -1 for null, and the number of labels if none matches.
func (w switchWriter) write(labels []uint16) error {
	w.code.Load(classfile.Int, w.restartSlot)
	w.code.PushInt(int16(len(labels) + 1))
	w.callJDK(w.code, "java/util/Objects", "checkIndex", "(II)I")
	w.code.Op(classfile.Pop)
	if w.selector == classfile.Reference {
		var notNull assemble.Label
		w.code.Load(classfile.Reference, selectorSlot)
		w.code.Jump(classfile.Ifnonnull, &notNull)
		w.answer(-1)
		w.code.Place(&notNull)
	}
	for i, label := range labels {
		var next assemble.Label
		if err := w.test(label, &next); err != nil {
			return err
		}
		w.code.Load(classfile.Int, w.restartSlot)
		w.code.PushInt(int16(i))
		w.code.Jump(classfile.IfIcmpgt, &next)
		w.answer(i)
		w.code.Place(&next)
	}
	w.answer(len(labels))
	return nil
}

func (w switchWriter) answer(index int) {
	w.code.PushInt(int16(index))
	w.code.Return(classfile.Int)
}

// test writes code that jumps unless the selector matches a label.
func (w switchWriter) test(label uint16, otherwise *assemble.Label) error {
	switch tag := w.pool().Tag(label); {
	case w.selector != classfile.Reference:
		// A record's primitive component has a switch whose labels are all its own type.
		if w.primitiveClass(label) != string(rune(w.selector)) {
			return errUnusual
		}
	case tag == classfile.TagClass:
		c, err := w.edition.ResolveClass(w.t, label)
		if err != nil {
			return err
		} else if w.enum != nil && c != w.enum {
			return errUnusual
		}
		w.testClass(c, otherwise)
	case tag == classfile.TagString && w.enum != nil:
		return w.testConstant(w.enum, w.pool().Text(label), otherwise)
	case w.enum != nil:
		return errUnusual
	case tag == classfile.TagString:
		w.code.PushString(w.pool().Text(label))
		w.code.Load(classfile.Reference, selectorSlot)
		w.callJDK(w.code, "java/lang/String", "equals", "("+objectType+")Z")
		w.code.Jump(classfile.Ifeq, otherwise)
	case tag == classfile.TagInteger:
		w.testInteger(int32(w.pool().Bits(label)), otherwise)
	default:
		return w.testEnumDesc(label, otherwise)
	}
	return nil
}

func (w switchWriter) testClass(c *loader.Class, otherwise *assemble.Label) {
	w.code.Load(classfile.Reference, selectorSlot)
	w.code.Type(classfile.Instanceof, w.useClass(c))
	w.code.Jump(classfile.Ifeq, otherwise)
}

func (w switchWriter) testInteger(value int32, otherwise *assemble.Label) {
	unbox := func(class, method, descriptor string, otherwise *assemble.Label) {
		w.testClass(w.bootClass(class), otherwise)
		w.code.Load(classfile.Reference, selectorSlot)
		w.code.Type(classfile.Checkcast, class)
		w.callJDK(w.code, class, method, descriptor)
	}
	var notNumber, unboxed assemble.Label
	unbox("java/lang/Number", "intValue", "()I", &notNumber)
	w.code.Jump(classfile.Goto, &unboxed)
	w.code.Place(&notNumber)
	unbox("java/lang/Character", "charValue", "()C", otherwise)
	w.code.Place(&unboxed)
	w.code.PushLargeInt(value)
	w.code.Jump(classfile.IfIcmpne, otherwise)
}

// testConstant reads the constant's field, so the enum must be known to have an instance: it is not to be initialised here.
func (w switchWriter) testConstant(enum *loader.Class, name string, otherwise *assemble.Label) error {
	f := enum.DeclaredField(name, enum.Descriptor())
	if f == nil || !f.IsStatic() || !f.Flags.Has(classfile.Enum) {
		return errUnusual
	}
	w.code.Load(classfile.Reference, selectorSlot)
	w.getField(w.code, f)
	w.code.Jump(classfile.IfAcmpne, otherwise)
	return nil
}

// testEnumDesc takes a label that javac writes as EnumDesc.of(ClassDesc.of(class), name).
func (w switchWriter) testEnumDesc(label uint16, otherwise *assemble.Label) error {
	const enumDescOf = "java/lang/Enum$EnumDesc.of(Ljava/lang/constant/ClassDesc;" + stringType + ")Ljava/lang/Enum$EnumDesc;"
	constant := w.argumentsOfCall(label, enumDescOf)
	if len(constant) != 2 || w.pool().Tag(constant[1]) != classfile.TagString {
		return errUnusual
	}
	class := w.argumentsOfCall(constant[0], "java/lang/constant/ClassDesc.of("+stringType+")Ljava/lang/constant/ClassDesc;")
	if len(class) != 1 || w.pool().Tag(class[0]) != classfile.TagString {
		return errUnusual
	}
	descriptor := "L" + loader.Slashed(w.pool().Text(class[0])) + ";"
	if !classfile.IsFieldDescriptor(descriptor) {
		return errUnusual
	}
	enum, err := w.loadType(descriptor)
	if err != nil {
		w.t.Forget(err) // to the library, such a label only never matches
		return errUnusual
	} else if !isEnum(enum) {
		return errUnusual
	}
	w.testClass(enum, otherwise)
	return w.testConstant(enum, w.pool().Text(constant[1]), otherwise)
}

// argumentsOfCall returns what a dynamic constant passes to a static method through ConstantBootstraps.invoke,
// or nil if it does anything else.
func (r resolver) argumentsOfCall(constant uint16, method string) []uint16 {
	const invoke = "java/lang/invoke/ConstantBootstraps.invoke(Ljava/lang/invoke/MethodHandles$Lookup;" + stringType +
		"Ljava/lang/Class;Ljava/lang/invoke/MethodHandle;[" + objectType + ")" + objectType
	if r.pool().Tag(constant) != classfile.TagDynamic {
		return nil
	}
	s, err := r.site(constant)
	if err != nil || r.staticMethod(s.Handle) != invoke || len(s.Arguments) == 0 || r.staticMethod(s.Arguments[0]) != method {
		return nil
	}
	return s.Arguments[1:]
}

// primitiveClass returns the descriptor of a dynamic constant that is a primitive type, or "".
func (r resolver) primitiveClass(constant uint16) string {
	const bootstrap = "java/lang/invoke/ConstantBootstraps.primitiveClass(Ljava/lang/invoke/MethodHandles$Lookup;" +
		stringType + "Ljava/lang/Class;)Ljava/lang/Class;"
	if r.pool().Tag(constant) == classfile.TagDynamic {
		if s, err := r.site(constant); err == nil && r.staticMethod(s.Handle) == bootstrap && len(s.Arguments) == 0 {
			return s.name
		}
	}
	return ""
}

// staticMethod returns the class, name and descriptor of a constant that is a handle of a static method, or "".
func (r resolver) staticMethod(constant uint16) string {
	if r.pool().Tag(constant) != classfile.TagMethodHandle {
		return ""
	}
	kind, member := r.pool().MethodHandle(constant)
	if kind != classfile.RefInvokeStatic {
		return ""
	}
	class, name, descriptor := r.pool().Member(member)
	return r.pool().ClassName(class) + "." + name + descriptor
}
