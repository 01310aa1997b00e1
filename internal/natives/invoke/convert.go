package invoke

import (
	"github.com/fastjvm/fastjvm/internal/rt/boxing"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/assemble"
)

// unboxed returns the primitive type that c is or wraps, else Reference.
func unboxed(c *loader.Class) classfile.Type {
	if c.IsPrimitive() {
		return c.Type
	}
	return c.Wraps()
}

// converts reports whether a lambda may pass a value of one type as another by widening, boxing and
// unboxing; and, if mayCast is set, by a cast. Neither type is void.
func (r resolver) converts(from, to *loader.Class, mayCast bool) bool {
	switch {
	case to.IsPrimitive() && unboxed(from) != classfile.Reference:
		_, widens := boxing.Widen(0, unboxed(from), to.Type)
		return widens
	case from.IsPrimitive():
		box, err := r.t.BootClass(boxing.Class(from.Type))
		return err == nil && box.IsSubtypeOf(to)
	}
	return mayCast || from.IsSubtypeOf(to)
}

// convert writes a conversion, which converts has allowed, of the value on the stack.
func (g *generator) convert(code *assemble.Code, from, to *loader.Class) {
	switch {
	case from.IsPrimitive() && to.IsPrimitive():
		widen(code, from.Type, to.Type)
	case from.IsPrimitive():
		g.box(code, from.Type)
	case to.IsPrimitive():
		g.unbox(code, from, to.Type)
	case !from.IsSubtypeOf(to):
		code.Type(classfile.Checkcast, g.useClass(to))
	}
}

func (g *generator) box(code *assemble.Code, primitive classfile.Type) {
	box := boxing.Class(primitive)
	g.callJDK(code, box, "valueOf", "("+string(primitive)+")L"+box+";")
}

func (g *generator) unbox(code *assemble.Code, from *loader.Class, to classfile.Type) {
	holder, primitive := from, unboxed(from)
	if primitive == classfile.Reference {
		// Any Number will do for a number.
		name := "java/lang/Number"
		if to == classfile.Boolean || to == classfile.Char {
			name = boxing.Class(to)
		}
		holder, primitive = g.bootClass(name), to
		g.convert(code, from, holder)
	}
	g.callJDK(code, holder.Name, primitive.Keyword()+"Value", "()"+string(primitive))
	widen(code, primitive, to)
}

func widen(code *assemble.Code, from, to classfile.Type) {
	switch string(from.Computational()) + string(to) {
	case "IJ":
		code.Op(classfile.I2l)
	case "IF":
		code.Op(classfile.I2f)
	case "ID":
		code.Op(classfile.I2d)
	case "JF":
		code.Op(classfile.L2f)
	case "JD":
		code.Op(classfile.L2d)
	case "FD":
		code.Op(classfile.F2d)
	}
}
