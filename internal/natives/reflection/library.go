// Package reflection has the natives of java.lang.Class, java.lang.reflect and jdk.internal.reflect.
//
// The JDK checks access in Java before it calls any of them. A Field, Method or Constructor names
// its member by clazz and slot, the member's index in the class's Fields or Methods. What the VM
// has added to a class for its own use is never shown.
package reflection

import "github.com/fastjvm/fastjvm/internal/rt"

// NewLibrary returns the natives of core reflection.
func NewLibrary() rt.Library {
	return func(class string) rt.Natives {
		switch class {
		case "java/lang/Class":
			return classNatives()
		case "java/lang/reflect/Array":
			return arrayNatives()
		case "java/lang/reflect/Executable":
			return executableNatives()
		case "java/lang/reflect/Field":
			return fieldNatives()
		case "jdk/internal/reflect/Reflection":
			return reflectionNatives()
		case "jdk/internal/reflect/ConstantPool":
			return constantPoolNatives()
		case "jdk/internal/reflect/NativeMethodAccessorImpl":
			return rt.Natives{"invoke0": rt.Func3(accessor{}.invokeMethod)}
		case "jdk/internal/reflect/DirectMethodHandleAccessor$NativeAccessor":
			return rt.Natives{"invoke0": rt.Func3(accessor{tellsCounts: true}.invokeMethod)}
		case "jdk/internal/reflect/NativeConstructorAccessorImpl":
			return rt.Natives{"newInstance0": rt.Func2(accessor{}.newInstance)}
		case "jdk/internal/reflect/DirectConstructorHandleAccessor$NativeAccessor":
			return rt.Natives{"newInstance0": rt.Func2(accessor{tellsCounts: true}.newInstance)}
		}
		return nil
	}
}
