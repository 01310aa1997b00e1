package invoke

import (
	"strconv"
	"strings"

	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/assemble"
)

// instanceField holds the only instance of a lambda that captures nothing.
const instanceField = "instance"

// A lambdaWriter writes a lambda's class. To reflection, it looks like the one that the JDK would write.
type lambdaWriter struct {
	*generator
	fn *lambda
}

// generate defines the lambda's class, and returns its factory method.
func (fn *lambda) generate(number int64) (*loader.Method, error) {
	metafactory, err := fn.t.BootClass("java/lang/invoke/InnerClassLambdaMetafactory")
	if err != nil {
		return nil, err
	}
	suffix := "$$Lambda"
	if metafactory.FieldNamed("counter") != nil {
		suffix += "$" + strconv.FormatInt(number, 10)
	}
	marker, err := fn.t.BootClass("java/io/Serializable")
	if err != nil {
		return nil, err
	}
	var interfaces []string
	marked := false
	for _, c := range fn.interfaces {
		interfaces, marked = append(interfaces, c.Name), marked || c.IsSubtypeOf(marker)
	}
	if fn.serializable && !marked {
		interfaces = append(interfaces, marker.Name)
	}

	w := lambdaWriter{newGenerator(fn.resolver, suffix, interfaces...), fn}
	w.writeFactory()
	for _, erased := range fn.methods {
		w.writeForwarder(erased)
	}
	if fn.serializable {
		w.writeReplace()
	} else if marked {
		w.writeRefusal("writeObject", "(Ljava/io/ObjectOutputStream;)V")
		w.writeRefusal("readObject", "(Ljava/io/ObjectInputStream;)V")
	}
	c, err := w.define(fn.caller)
	if err != nil {
		return nil, err
	}
	if len(fn.factory.parameters) == 0 {
		// No other thread knows the class yet, so this is as good as an initialiser, and has no code to translate.
		instance, err := fn.t.Allocate(c)
		if err != nil {
			return nil, err
		}
		fn.t.SetStatic(c, instanceField, instance)
	}
	return c.DeclaredMethod(entryName, fn.descriptor), nil
}

func capturedName(i int) string { return "arg$" + strconv.Itoa(i+1) }

// writeFactory writes the fields, the constructor and the call site's method.
func (w lambdaWriter) writeFactory() {
	captured, result := w.fn.factory.parameters, w.fn.factory.result.Descriptor()
	constructorType := strings.TrimSuffix(w.fn.descriptor, result) + "V"
	constructor := w.AddMethod(classfile.Private, "<init>", constructorType)
	constructor.Load(classfile.Reference, 0)
	w.callJDK(constructor, objectClass, "<init>", "()V")
	factory := w.AddMethod(entryFlags, entryName, w.fn.descriptor)
	if len(captured) == 0 {
		w.AddField(classfile.Private|classfile.Static|classfile.Final, instanceField, result)
		factory.Field(classfile.Getstatic, w.name, instanceField, result)
	} else {
		factory.Type(classfile.New, w.name)
		factory.Op(classfile.Dup)
		slot := uint8(0)
		for i, c := range captured {
			w.AddField(classfile.Private|classfile.Final, capturedName(i), c.Descriptor())
			factory.Load(c.Type, slot)
			constructor.Load(classfile.Reference, 0)
			constructor.Load(c.Type, slot+1)
			constructor.Field(classfile.Putfield, w.name, capturedName(i), c.Descriptor())
			slot += uint8(c.Type.Slots())
		}
		factory.Invoke(classfile.Invokespecial, w.name, "<init>", constructorType, false)
	}
	factory.Return(classfile.Reference)
	constructor.Return(classfile.Void)
}

func (w lambdaWriter) loadCaptured(code *assemble.Code, i int) {
	code.Load(classfile.Reference, 0)
	code.Field(classfile.Getfield, w.name, capturedName(i), w.fn.factory.parameters[i].Descriptor())
}

// writeForwarder writes one form of the interface's method.
func (w lambdaWriter) writeForwarder(erased signature) {
	fn, body := w.fn, &w.fn.body
	code := w.AddMethod(classfile.Public, fn.name, erased.descriptor)
	if body.kind == classfile.RefNewInvokeSpecial {
		code.Type(classfile.New, w.useClass(body.named))
		code.Op(classfile.Dup)
	}
	for i := range fn.factory.parameters {
		w.loadCaptured(code, i)
	}
	slot := uint8(1)
	for i, parameter := range erased.parameters {
		code.Load(parameter.Type, slot)
		w.convert(code, parameter, fn.dynamic.parameters[i])
		w.convert(code, fn.dynamic.parameters[i], body.parameters[len(fn.factory.parameters)+i])
		slot += uint8(parameter.Type.Slots())
	}
	w.call(code, body.named, body.method)
	if erased.result.Type != classfile.Void {
		w.convert(code, body.result, erased.result)
	}
	code.Return(erased.result.Type)
}

// writeReplace writes the method that puts a SerializedLambda in the lambda's place.
func (w lambdaWriter) writeReplace() {
	const serialized = "java/lang/invoke/SerializedLambda"
	fn, body := w.fn, &w.fn.body
	class, kind := body.method.Class, body.kind
	if kind == classfile.RefInvokeVirtual || kind == classfile.RefInvokeInterface {
		class, kind = dispatching(body.named, body.method)
	}
	code := w.AddMethod(classfile.Private|classfile.Final, "writeReplace", "()"+objectType)
	code.Type(classfile.New, serialized)
	code.Op(classfile.Dup)
	code.PushClass(w.useClass(w.caller))
	code.PushString(fn.factory.result.Name)
	code.PushString(fn.name)
	code.PushString(fn.methods[0].descriptor)
	code.PushInt(int16(kind))
	code.PushString(class.Name)
	code.PushString(body.method.Name)
	code.PushString(body.method.Descriptor)
	code.PushString(fn.dynamic.descriptor)
	code.PushInt(int16(len(fn.factory.parameters)))
	code.Type(classfile.Anewarray, objectClass)
	for i, c := range fn.factory.parameters {
		code.Op(classfile.Dup)
		code.PushInt(int16(i))
		w.loadCaptured(code, i)
		w.convert(code, c, w.t.VM.Known.Object)
		code.Op(classfile.Aastore)
	}
	const three = stringType + stringType + stringType
	code.Invoke(classfile.Invokespecial, serialized, "<init>", "(Ljava/lang/Class;"+three+"I"+three+stringType+"["+objectType+")V", false)
	code.Return(classfile.Reference)
}

// writeRefusal keeps a lambda from being serialised when only its interface says that it can be.
func (w lambdaWriter) writeRefusal(name, descriptor string) {
	const exception = "java/io/NotSerializableException"
	code := w.AddMethod(classfile.Private|classfile.Final, name, descriptor)
	code.Type(classfile.New, exception)
	code.Op(classfile.Dup)
	code.PushString("Non-serializable lambda")
	code.Invoke(classfile.Invokespecial, exception, "<init>", "("+stringType+")V", false)
	code.Op(classfile.Athrow)
}
