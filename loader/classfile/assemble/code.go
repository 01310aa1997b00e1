package assemble

import (
	"encoding/binary"
	"math"
	"strings"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// Code is the body of a method being written.
type Code struct {
	class                   *Class
	attributeName           uint16
	bytes                   []byte
	depth, maxDepth, locals int
}

// A Label is a place further on that jumps lead to. The zero Label is ready for use.
type Label struct {
	jumps []int
	depth int
}

// emit writes an instruction that changes the depth of the stack by growth slots.
func (c *Code) emit(op classfile.Opcode, growth int, operands ...uint16) {
	c.bytes = appendU2(append(c.bytes, byte(op)), operands...)
	c.depth += growth
	c.maxDepth = max(c.maxDepth, c.depth)
}

func growthOf(op classfile.Opcode) (growth int) {
	pops, pushes, fixed := op.Effect()
	if !fixed {
		popped, order := op.Shuffle()
		return len(order) - popped
	}
	for _, letter := range pushes {
		growth += classfile.Type(letter).Slots()
	}
	for _, letter := range pops {
		growth -= classfile.Type(letter).Slots()
	}
	return growth
}

// Op writes instructions that have no operands.
func (c *Code) Op(ops ...classfile.Opcode) {
	for _, op := range ops {
		c.emit(op, growthOf(op))
	}
}

// forType returns the member of a family of opcodes, given the one for int.
func forType(intOp classfile.Opcode, t classfile.Type) classfile.Opcode {
	return intOp + classfile.Opcode(strings.IndexByte("IJFDL", byte(t.Computational())))
}

// Load pushes a local variable.
func (c *Code) Load(t classfile.Type, slot uint8) { c.local(classfile.Iload, t, slot) }

// Store pops a value into a local variable.
func (c *Code) Store(t classfile.Type, slot uint8) { c.local(classfile.Istore, t, slot) }

func (c *Code) local(intOp classfile.Opcode, t classfile.Type, slot uint8) {
	c.Op(forType(intOp, t))
	c.bytes = append(c.bytes, slot)
	c.locals = max(c.locals, int(slot)+t.Slots())
}

// Return returns a value of a type, or nothing for Void.
func (c *Code) Return(t classfile.Type) {
	if t == classfile.Void {
		c.Op(classfile.Return)
		return
	}
	c.Op(forType(classfile.Ireturn, t))
}

// PushInt pushes a small int.
func (c *Code) PushInt(n int16) { c.emit(classfile.Sipush, 1, uint16(n)) }

// PushLargeInt pushes any int.
func (c *Code) PushLargeInt(n int32) {
	c.emit(classfile.LdcW, 1, c.class.entry(classfile.TagInteger, "", uint16(n>>16), uint16(n)))
}

// PushString pushes a String.
func (c *Code) PushString(text string) {
	c.emit(classfile.LdcW, 1, c.class.entry(classfile.TagString, "", c.class.utf8(text)))
}

// PushClass pushes a java.lang.Class.
func (c *Code) PushClass(name string) { c.emit(classfile.LdcW, 1, c.class.ClassRef(name)) }

// Type writes new, anewarray, checkcast or instanceof.
func (c *Code) Type(op classfile.Opcode, class string) {
	c.emit(op, growthOf(op), c.class.ClassRef(class))
}

// Field writes an access to a field, and returns the index of the reference.
func (c *Code) Field(op classfile.Opcode, class, name, descriptor string) uint16 {
	index, growth := c.class.MemberRef(classfile.TagFieldRef, class, name, descriptor), classfile.TypeOf(descriptor).Slots()
	if op == classfile.Putstatic || op == classfile.Putfield {
		growth = -growth
	}
	if op == classfile.Getfield || op == classfile.Putfield {
		growth--
	}
	c.emit(op, growth, index)
	return index
}

// Invoke writes a call, and returns the index of the reference. inInterface says whether class is an interface.
func (c *Code) Invoke(op classfile.Opcode, class, name, descriptor string, inInterface bool) uint16 {
	tag := classfile.TagMethodRef
	if inInterface {
		tag = classfile.TagInterfaceMethodRef
	}
	index := c.class.MemberRef(tag, class, name, descriptor)
	slots, result, _ := classfile.ParseSignature(descriptor)
	if op != classfile.Invokestatic {
		slots++
	}
	c.emit(op, classfile.TypeOf(result).Slots()-slots, index)
	if op == classfile.Invokeinterface {
		c.bytes = append(c.bytes, byte(slots), 0)
	}
	return index
}

// Jump writes a goto or a conditional branch to a label that has not been placed yet.
func (c *Code) Jump(op classfile.Opcode, to *Label) {
	to.jumps = append(to.jumps, len(c.bytes))
	c.emit(op, growthOf(op), 0)
	to.depth = c.depth
}

// Place makes the jumps to a label lead to the next instruction.
func (c *Code) Place(label *Label) {
	for _, jump := range label.jumps {
		distance := len(c.bytes) - jump
		c.class.tooLarge = c.class.tooLarge || distance > math.MaxInt16
		binary.BigEndian.PutUint16(c.bytes[jump+1:], uint16(distance))
		c.depth = label.depth
	}
}

// appendAttribute appends the Code attribute (JVMS §4.7.3), which has no handlers and no attributes.
func (c *Code) appendAttribute(b []byte) []byte {
	const overhead = 12
	c.class.tooLarge = c.class.tooLarge || max(len(c.bytes), c.maxDepth) > math.MaxUint16
	b = binary.BigEndian.AppendUint32(appendU2(b, c.attributeName), uint32(overhead+len(c.bytes)))
	b = binary.BigEndian.AppendUint32(appendU2(b, uint16(c.maxDepth), uint16(c.locals)), uint32(len(c.bytes)))
	return appendU2(append(b, c.bytes...), 0, 0)
}
