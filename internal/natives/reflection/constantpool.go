package reflection

import (
	"slices"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

func constantPoolNatives() rt.Natives {
	classes := []classfile.Tag{classfile.TagClass}
	fields := []classfile.Tag{classfile.TagFieldRef}
	methods := []classfile.Tag{classfile.TagMethodRef, classfile.TagInterfaceMethodRef}
	members := slices.Concat(fields, methods)
	return rt.Natives{
		"getSize0": rt.Func2(func(_ *rt.Thread, _, mirror rt.Handle) (int32, error) {
			return int32(mirror.Mirrored().Pool().Len()), nil
		}),

		"getTagAt0":    entryNative(entry.tag),
		"getIntAt0":    numberNative(rt.Value.Int, classfile.TagInteger),
		"getLongAt0":   numberNative(rt.Value.Long, classfile.TagLong),
		"getFloatAt0":  numberNative(rt.Value.Float, classfile.TagFloat),
		"getDoubleAt0": numberNative(rt.Value.Double, classfile.TagDouble),
		"getUTF8At0":   entryNative(entry.utf8, classfile.TagUTF8),
		"getStringAt0": entryNative(entry.stringConstant, classfile.TagString),

		"getClassAt0":          entryNative(entry.class, classes...),
		"getFieldAt0":          entryNative(entry.member, fields...),
		"getMethodAt0":         entryNative(entry.member, methods...),
		"getClassAtIfLoaded0":  entryNative(entry.classIfLoaded, classes...),
		"getFieldAtIfLoaded0":  entryNative(entry.memberIfLoaded, fields...),
		"getMethodAtIfLoaded0": entryNative(entry.memberIfLoaded, methods...),

		"getMemberRefInfoAt0":       entryNative(entry.memberTexts, members...),
		"getClassRefIndexAt0":       entryNative(entry.classIndex, members...),
		"getNameAndTypeRefIndexAt0": entryNative(entry.nameAndTypeIndex, append(members, classfile.TagInvokeDynamic)...),
		"getNameAndTypeRefInfoAt0":  entryNative(entry.nameAndTypeTexts, classfile.TagNameAndType),
	}
}

// newConstantPool makes a ConstantPool, which passes the class's mirror back to each native.
func newConstantPool(t *rt.Thread, c *loader.Class) (rt.Handle, error) {
	pool, err := t.New("jdk/internal/reflect/ConstantPool", "()V")
	if err != nil {
		return rt.Handle{}, err
	}
	pool.Set("constantPoolOop", t.HoldCell(c.Mirror))
	return pool, nil
}

// An entry is a constant that Java has asked about.
type entry struct {
	t     *rt.Thread
	owner *loader.Edition
	index uint16
}

// checkEntry confirms that an entry exists and, if any tags are given, has one of them.
func checkEntry(pool *classfile.Pool, index int32, tags ...classfile.Tag) error {
	switch {
	case index < 0 || int(index) >= pool.Len():
		return rt.Errorf(rt.IllegalArgumentException, "Constant pool index out of bounds")
	case len(tags) > 0 && !slices.Contains(tags, pool.Tag(uint16(index))):
		return rt.Errorf(rt.IllegalArgumentException, "Wrong type at constant pool index")
	}
	return nil
}

func entryNative[R any](read func(entry) (R, error), tags ...classfile.Tag) rt.Native {
	return rt.Func3(func(t *rt.Thread, _, mirror rt.Handle, index int32) (result R, err error) {
		c, index := mirror.Mirrored().ReflectedConstant(index)
		if err := checkEntry(c.Pool(), index, tags...); err != nil {
			return result, err
		}
		return read(entry{t, c, uint16(index)})
	})
}

func numberNative[R any](as func(rt.Value) R, tag classfile.Tag) rt.Native {
	return entryNative(func(e entry) (R, error) { return as(rt.Value(e.owner.Pool().Bits(e.index))), nil }, tag)
}

func (e entry) tag() (int8, error) { return int8(e.owner.Pool().Tag(e.index)), nil }

func (e entry) utf8() (rt.Handle, error) { return e.t.NewString(e.owner.Pool().UTF8(e.index)) }

func (e entry) stringConstant() (rt.Handle, error) { return e.t.Intern(e.owner.Pool().Text(e.index)) }

func (e entry) class() (rt.Handle, error) {
	c, err := e.owner.ResolveClass(e.t, e.index)
	if err != nil {
		return rt.Handle{}, err
	}
	return e.t.Mirror(c)
}

func (e entry) isLoaded(classIndex uint16) bool {
	return e.owner.Resolved(classIndex) != nil || e.owner.Class().Loader.Loaded(e.owner.Pool().ClassName(classIndex)) != nil
}

func (e entry) classIfLoaded() (rt.Handle, error) {
	if !e.isLoaded(e.index) {
		return rt.Handle{}, nil
	}
	return e.class()
}

func (e entry) member() (rt.Handle, error) {
	classIndex, name, descriptor := e.owner.Pool().Member(e.index)
	c, err := e.owner.ResolveClass(e.t, classIndex)
	if err != nil {
		return rt.Handle{}, err
	}
	kind := "method"
	if e.owner.Pool().Tag(e.index) == classfile.TagFieldRef {
		if f := c.LookupField(name, descriptor); f != nil {
			return ReflectField(e.t, f)
		}
		kind = "field"
	} else if m := c.LookupMethod(name, descriptor); m != nil && !m.Polymorphic {
		return ReflectMethod(e.t, m)
	}
	return rt.Handle{}, rt.Errorf("java/lang/RuntimeException", "Unable to look up %s in target class", kind)
}

func (e entry) memberIfLoaded() (rt.Handle, error) {
	if classIndex, _, _ := e.owner.Pool().Member(e.index); !e.isLoaded(classIndex) {
		return rt.Handle{}, nil
	}
	return e.member()
}

func (e entry) texts(texts ...string) (rt.Handle, error) {
	return rt.MapToArray(e.t, e.t.VM.Known.String, texts, e.t.NewString)
}

func (e entry) memberTexts() (rt.Handle, error) {
	classIndex, name, descriptor := e.owner.Pool().Member(e.index)
	return e.texts(e.owner.Pool().ClassName(classIndex), name, descriptor)
}

func (e entry) nameAndTypeTexts() (rt.Handle, error) {
	return e.texts(e.owner.Pool().NameAndType(e.index))
}

func (e entry) classIndex() (int32, error) {
	classIndex, _, _ := e.owner.Pool().Member(e.index)
	return int32(classIndex), nil
}

func (e entry) nameAndTypeIndex() (int32, error) {
	return int32(e.owner.Pool().NameAndTypeOf(e.index)), nil
}
