package jni

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/cabi"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A slot is a function with the name that it has in jni.h.
type slot struct {
	name string
	function
}

// The types that a family of functions has a member for, in the order of the table.
const (
	primitiveTypes = "ZBCSIJFD"
	fieldTypes     = "L" + primitiveTypes
	resultTypes    = fieldTypes + "V"
)

// reservedSlots are null, at the start of the JNIEnv's table.
const reservedSlots = 4

// slots returns the rest of the table.
func slots() []slot {
	return slices.Concat([]slot{
		{"GetVersion", func0(func(e *env) (int32, error) { return e.jni.version(), nil })},
		{"DefineClass", func4(defineClass)},
		{"FindClass", func1(findClass)},
		{"FromReflectedMethod", func1(fromReflectedMethod)},
		{"FromReflectedField", func1(fromReflectedField)},
		{"ToReflectedMethod", func2(toReflectedMethod)},
		{"GetSuperclass", func1(getSuperclass)},
		{"IsAssignableFrom", func2(isAssignableFrom)},
		{"ToReflectedField", func2(toReflectedField)},
		{"Throw", func1(throw)},
		{"ThrowNew", func2(throwNew)},
		{"ExceptionOccurred", func0(exceptionOccurred).seeingException()},
		{"ExceptionDescribe", proc0(exceptionDescribe).seeingException()},
		{"ExceptionClear", proc0(exceptionClear).seeingException()},
		{"FatalError", proc1(fatalError)},
		{"PushLocalFrame", func1(pushLocalFrame).seeingException()},
		{"PopLocalFrame", func1(popLocalFrame).seeingException()},
		{"NewGlobalRef", func1(newGlobalRef)},
		{"DeleteGlobalRef", proc1(deleteGlobalRef)},
		{"DeleteLocalRef", proc1(deleteLocalRef).seeingException()},
		{"IsSameObject", func2(isSameObject)},
		{"NewLocalRef", func1(newLocalRef)},
		{"EnsureLocalCapacity", func1(ensureLocalCapacity)},
		{"AllocObject", func1(allocObject)},
	}, forms("NewObject", newObject), []slot{
		{"GetObjectClass", func1(getObjectClass)},
		{"IsInstanceOf", func2(isInstanceOf)},
		{"GetMethodID", func3(getMethodID)},
	}, calls("Call%sMethod", callVirtual), calls("CallNonvirtual%sMethod", callNonvirtual), []slot{
		{"GetFieldID", func3(getFieldID)},
	}, family("Get%sField", fieldTypes, getField), family("Set%sField", fieldTypes, setField), []slot{
		{"GetStaticMethodID", func3(getStaticMethodID)},
	}, calls("CallStatic%sMethod", callStatic), []slot{
		{"GetStaticFieldID", func3(getStaticFieldID)},
	}, family("GetStatic%sField", fieldTypes, getField), family("SetStatic%sField", fieldTypes, setField), []slot{
		{"NewString", func2(newString)},
		{"GetStringLength", func1(getStringLength)},
		{"GetStringChars", func2(getStringChars)},
		{"ReleaseStringChars", proc2(releaseCopy)},
		{"NewStringUTF", func1(newStringUTF)},
		{"GetStringUTFLength", func1(getStringUTFLength)},
		{"GetStringUTFChars", func2(getStringUTFChars)},
		{"ReleaseStringUTFChars", proc2(releaseCopy)},
		{"GetArrayLength", func1(getArrayLength)},
		{"NewObjectArray", func3(newObjectArray)},
		{"GetObjectArrayElement", func2(getObjectArrayElement)},
		{"SetObjectArrayElement", proc3(setObjectArrayElement)},
	},
		family("New%sArray", primitiveTypes, newArray),
		family("Get%sArrayElements", primitiveTypes, forAll(func2(getArrayElements))),
		family("Release%sArrayElements", primitiveTypes, forAll(proc3(releaseArrayElements))),
		family("Get%sArrayRegion", primitiveTypes, getArrayRegion),
		family("Set%sArrayRegion", primitiveTypes, setArrayRegion), []slot{
			{"RegisterNatives", func3(registerNatives)},
			{"UnregisterNatives", func1(unregisterNatives)},
			{"MonitorEnter", func1(monitorEnter)},
			{"MonitorExit", func1(monitorExit)},
			{"GetJavaVM", func1(getJavaVM)},
			{"GetStringRegion", proc4(getStringRegion)},
			{"GetStringUTFRegion", proc4(getStringUTFRegion)},
			{"GetPrimitiveArrayCritical", func2(getPrimitiveArrayCritical)},
			{"ReleasePrimitiveArrayCritical", proc0(releasePrimitiveArrayCritical)},
			{"GetStringCritical", func2(getStringCritical)},
			{"ReleaseStringCritical", proc2(releaseStringCritical)},
			{"NewWeakGlobalRef", func1(newWeakGlobalRef)},
			{"DeleteWeakGlobalRef", proc1(deleteWeakGlobalRef)},
			{"ExceptionCheck", func0(exceptionCheck).seeingException()},
			{"NewDirectByteBuffer", func2(newDirectByteBuffer)},
			{"GetDirectBufferAddress", func1(getDirectBufferAddress)},
			{"GetDirectBufferCapacity", func1(getDirectBufferCapacity)},
			{"GetObjectRefType", func1(getObjectRefType)},
			{"GetModule", func1(getModule)},
			{"IsVirtualThread", func1(isVirtualThread)},
			{"GetStringUTFLengthAsLong", func1(getStringUTFLengthAsLong)},
		})
}

func nameFor(format string, t classfile.Type) string {
	if t == classfile.Reference {
		return fmt.Sprintf(format, "Object")
	}
	return fmt.Sprintf(format, strings.ToUpper(t.Keyword()[:1])+t.Keyword()[1:])
}

func family(format, types string, member func(classfile.Type) function) (all []slot) {
	for _, t := range []classfile.Type(types) {
		all = append(all, slot{nameFor(format, t), member(t)})
	}
	return all
}

func forAll(f function) func(classfile.Type) function {
	return func(classfile.Type) function { return f }
}

// forms returns the three ways in which a function may get the arguments of a Java method.
func forms(name string, member func(form) function) []slot {
	return []slot{{name, member(variadic)}, {name + "V", member(inList)}, {name + "A", member(inArray)}}
}

func calls(format string, member func(classfile.Type, form) function) (all []slot) {
	for _, t := range []classfile.Type(resultTypes) {
		all = append(all, forms(nameFor(format, t), func(f form) function { return member(t, f) })...)
	}
	return all
}

// functionTable returns the address of the JNIEnv's table. It is set by init, since some of the functions need it.
var functionTable func() (uintptr, error)

func init() {
	functionTable = sync.OnceValues(func() (uintptr, error) {
		var handlers []func(*cabi.Incoming)
		for _, s := range slots() {
			handlers = append(handlers, s.serve)
		}
		return newTable(reservedSlots, handlers)
	})
	invocationTable = sync.OnceValues(newInvocationTable)
}

// newTable returns the address of an array that lasts as long as the process: some nulls, and then an entry for each handler.
func newTable(reserved int, handlers []func(*cabi.Incoming)) (uintptr, error) {
	address, err := allocate((reserved + len(handlers)) * int(unsafe.Sizeof(uintptr(0))))
	if err != nil {
		return 0, err
	}
	table := cArray[uintptr](address, reserved+len(handlers))
	clear(table)
	for i, handler := range handlers {
		if table[reserved+i], err = cabi.NewEntry(handler); err != nil {
			return 0, err
		}
	}
	return address, nil
}
