package disasm

import (
	"fmt"
	"math"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// tagNames returns what a kind of entry is called in the constant pool's listing, and in an instruction's comment.
func tagNames(tag classfile.Tag) (inPool, inComment string) {
	names := [...][2]string{
		classfile.TagUTF8:               {"Utf8", "Utf8"},
		classfile.TagInteger:            {"Integer", "int"},
		classfile.TagFloat:              {"Float", "float"},
		classfile.TagLong:               {"Long", "long"},
		classfile.TagDouble:             {"Double", "double"},
		classfile.TagClass:              {"Class", "class"},
		classfile.TagString:             {"String", "String"},
		classfile.TagFieldRef:           {"Fieldref", "Field"},
		classfile.TagMethodRef:          {"Methodref", "Method"},
		classfile.TagInterfaceMethodRef: {"InterfaceMethodref", "InterfaceMethod"},
		classfile.TagNameAndType:        {"NameAndType", "NameAndType"},
		classfile.TagMethodHandle:       {"MethodHandle", "MethodHandle"},
		classfile.TagMethodType:         {"MethodType", "MethodType"},
		classfile.TagDynamic:            {"Dynamic", "Dynamic"},
		classfile.TagInvokeDynamic:      {"InvokeDynamic", "InvokeDynamic"},
		classfile.TagModule:             {"Module", "Module"},
		classfile.TagPackage:            {"Package", "Package"},
	}[tag]
	return names[0], names[1]
}

// reference is the comment on an instruction that names entry i. The file's own members go without their class.
func reference(file *classfile.File, i uint16) string {
	pool, tag := &file.Pool, file.Pool.Tag(i)
	switch tag {
	case classfile.TagNone:
		return fmt.Sprintf("#%d", i)
	case classfile.TagFieldRef, classfile.TagMethodRef, classfile.TagInterfaceMethodRef:
		if owner, _, _ := pool.Member(i); owner == file.ThisIndex {
			i = pool.NameAndTypeOf(i)
		}
	}
	_, kind := tagNames(tag)
	return kind + " " + Constant(pool, i)
}

// Constant spells entry i of a constant pool.
func Constant(pool *classfile.Pool, i uint16) string {
	switch pool.Tag(i) {
	case classfile.TagUTF8:
		return escaped(pool.UTF8(i))
	case classfile.TagString:
		return escaped(pool.Text(i))
	case classfile.TagInteger:
		return fmt.Sprint(int32(pool.Bits(i)))
	case classfile.TagLong:
		return fmt.Sprintf("%dl", int64(pool.Bits(i)))
	case classfile.TagFloat:
		return Float(float64(math.Float32frombits(uint32(pool.Bits(i)))), 32) + "f"
	case classfile.TagDouble:
		return Float(math.Float64frombits(pool.Bits(i)), 64) + "d"
	case classfile.TagClass:
		return quotedIfOdd(pool.ClassName(i))
	case classfile.TagModule, classfile.TagPackage:
		return quotedIfOdd(pool.Text(i))
	case classfile.TagMethodType:
		return Printable(pool.Text(i))
	case classfile.TagNameAndType:
		name, descriptor := pool.NameAndType(i)
		return quotedIfOdd(name) + ":" + Printable(descriptor)
	case classfile.TagFieldRef, classfile.TagMethodRef, classfile.TagInterfaceMethodRef:
		owner, _, _ := pool.Member(i)
		return Constant(pool, owner) + "." + Constant(pool, pool.NameAndTypeOf(i))
	case classfile.TagDynamic, classfile.TagInvokeDynamic:
		bootstrap, _, _ := pool.Member(i)
		return fmt.Sprintf("#%d:%s", bootstrap, Constant(pool, pool.NameAndTypeOf(i)))
	case classfile.TagMethodHandle:
		kind, member := pool.MethodHandle(i)
		kinds := [...]string{"getField", "getStatic", "putField", "putStatic",
			"invokeVirtual", "invokeStatic", "invokeSpecial", "newInvokeSpecial", "invokeInterface"}
		return "REF_" + kinds[kind-classfile.RefGetField] + " " + Constant(pool, member)
	}
	return fmt.Sprintf("#%d", i)
}
