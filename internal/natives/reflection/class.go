package reflection

import (
	"strings"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

func classNatives() rt.Natives {
	return rt.Natives{
		"registerNatives":         rt.Nothing(),
		"forName0":                rt.Func3(forName),
		"getPrimitiveClass":       rt.Func1(primitiveClass),
		"desiredAssertionStatus0": rt.Func1(desiredAssertionStatus),
		"isInstance":              rt.Func2(isInstance),
		"isAssignableFrom":        rt.Func2(isAssignableFrom),
		"initClassName":           rt.Func1((*rt.Thread).NameOf),
		"getProtectionDomain0":    rt.Func1(protectionDomain),
		"getSigners":              rt.Func1(signers),
		"setSigners":              rt.Proc2(setSigners),

		"isInterface":             property((*loader.Class).IsInterface),
		"isArray":                 property((*loader.Class).IsArray),
		"isPrimitive":             property((*loader.Class).IsPrimitive),
		"isRecord0":               property((*loader.Class).IsRecord),
		"isHidden":                property(func(c *loader.Class) bool { return c.Hidden }),
		"getModifiers":            property(func(c *loader.Class) int32 { return int32(c.Modifiers()) }),
		"getClassAccessFlagsRaw0": property(accessFlags),
		"getClassFileVersion0":    property(classFileVersion),

		"getSuperclass":  query(superclass),
		"getInterfaces0": query(func(t *rt.Thread, c *loader.Class) (rt.Handle, error) { return Mirrors(t, c.Interfaces) }),
		"getGenericSignature0": fileQuery(func(t *rt.Thread, c *loader.Class) (rt.Handle, error) {
			latest := c.Latest()
			return signature(t, latest, latest.File.Attributes)
		}),
		"getRawAnnotations":     classAttribute(annotations),
		"getRawTypeAnnotations": classAttribute(typeAnnotations),
		"getConstantPool":       fileQuery(newConstantPool),

		"getDeclaredFields0":       rt.Func2(declaredFields),
		"getDeclaredMethods0":      rt.Func2(declaredMethods),
		"getDeclaredConstructors0": rt.Func2(declaredConstructors),
		"getRecordComponents0":     fileQuery(recordComponents),

		"getDeclaredClasses0":     query(declaredClasses),
		"getDeclaringClass0":      fileQuery(declaringClass),
		"getSimpleBinaryName0":    fileQuery(simpleBinaryName),
		"getEnclosingMethod0":     fileQuery(enclosingMethod),
		"getNestHost0":            query(func(t *rt.Thread, c *loader.Class) (rt.Handle, error) { return t.Mirror(c.NestHost(t)) }),
		"getNestMembers0":         query(nestMembers),
		"getPermittedSubclasses0": fileQuery(permittedSubclasses),
	}
}

// property makes a native of a fact about a class.
func property[R any](of func(*loader.Class) R) rt.Native {
	return rt.Func1(func(_ *rt.Thread, mirror rt.Handle) (R, error) { return of(mirror.Mirrored()), nil })
}

// query makes a native of a question about a class whose answer is an object.
func query(ask func(*rt.Thread, *loader.Class) (rt.Handle, error)) rt.Native {
	return rt.Func1(func(t *rt.Thread, mirror rt.Handle) (rt.Handle, error) { return ask(t, mirror.Mirrored()) })
}

// fileQuery is query for what only a class file says. For arrays and primitives the answer is null.
func fileQuery(ask func(*rt.Thread, *loader.Class) (rt.Handle, error)) rt.Native {
	return query(func(t *rt.Thread, c *loader.Class) (rt.Handle, error) {
		if c.File == nil {
			return rt.Handle{}, nil
		}
		return ask(t, c)
	})
}

func classAttribute(name string) rt.Native {
	return fileQuery(func(t *rt.Thread, c *loader.Class) (rt.Handle, error) {
		latest := c.Latest()
		return rawAttribute(t, latest, latest.File.Attributes, name)
	})
}

// Mirrors makes a Class[].
func Mirrors(t *rt.Thread, classes []*loader.Class) (rt.Handle, error) {
	return rt.MapToArray(t, t.VM.Known.Class, classes, t.Mirror)
}

func forName(t *rt.Thread, binaryName rt.Handle, initialize bool, classLoader rt.Handle) (rt.Handle, error) {
	if binaryName.IsNull() {
		return rt.Handle{}, rt.NullPointer()
	}
	name := binaryName.Name()
	wellFormed := !strings.Contains(name, "/")
	if name = loader.Slashed(name); !wellFormed || !isClassName(name) {
		var message any = name
		if !wellFormed {
			message = binaryName
		}
		return rt.Handle{}, t.ThrowNew(rt.ClassNotFoundException, "(Ljava/lang/String;)V", message)
	}
	l, err := t.LoaderOf(classLoader)
	if err != nil {
		return rt.Handle{}, err
	}
	c, err := t.FindClass(l, name)
	if err == nil && initialize {
		err = t.Initialize(c)
	}
	if err != nil {
		return rt.Handle{}, err
	}
	return t.Mirror(c)
}

// isClassName reports whether an internal name is worth asking a loader for.
func isClassName(name string) bool {
	if strings.HasPrefix(name, "[") {
		return classfile.IsFieldDescriptor(name)
	}
	return name != "" && name[0] != '/' && !strings.ContainsAny(name, ";[") && !strings.Contains(name, "//")
}

func primitiveClass(t *rt.Thread, keyword rt.Handle) (rt.Handle, error) {
	name := keyword.Name()
	for _, letter := range "VZBCSIJFD" {
		if c := t.VM.Classes.Primitive(classfile.Type(letter)); c.Name == name {
			return t.Mirror(c)
		}
	}
	return rt.Handle{}, rt.Errorf(rt.ClassNotFoundException, "%s", name)
}

func desiredAssertionStatus(t *rt.Thread, mirror rt.Handle) (bool, error) {
	c := mirror.Mirrored()
	return c.File != nil && t.VM.Assertions.Enabled(c), nil
}

func isInstance(_ *rt.Thread, this, object rt.Handle) (bool, error) {
	return object.IsInstanceOf(this.Mirrored()), nil
}

func isAssignableFrom(_ *rt.Thread, this, other rt.Handle) (bool, error) {
	if other.IsNull() {
		return false, rt.NullPointer()
	}
	return other.Mirrored().IsSubtypeOf(this.Mirrored()), nil
}

func protectionDomain(t *rt.Thread, this rt.Handle) (rt.Handle, error) {
	element, err := t.Mirror(this.Mirrored().Element())
	if err != nil {
		return rt.Handle{}, err
	}
	return element.Get("protectionDomain"), nil
}

// signers returns a copy, since the caller may change it.
func signers(t *rt.Thread, this rt.Handle) (rt.Handle, error) {
	list := this.Get("signers")
	if list.IsNull() {
		return list, nil
	}
	clone, err := t.NewArray(list.Class().Component, int(list.Length()))
	if err != nil {
		return rt.Handle{}, err
	}
	for i := range list.Length() {
		clone.SetElement(i, list.Element(i))
	}
	return clone, nil
}

func setSigners(_ *rt.Thread, this, list rt.Handle) error {
	if this.Mirrored().File != nil {
		this.Set("signers", list)
	}
	return nil
}

func accessFlags(c *loader.Class) int32 { return int32(c.Flags) }

func classFileVersion(c *loader.Class) int32 {
	if c.File == nil {
		return int32(c.Loader.Registry.Object.File.Major)
	}
	return int32(c.File.Minor)<<16 | int32(c.File.Major)
}

func superclass(t *rt.Thread, c *loader.Class) (rt.Handle, error) {
	if c.Super == nil || c.IsInterface() {
		return rt.Handle{}, nil
	}
	return t.Mirror(c.Super)
}
