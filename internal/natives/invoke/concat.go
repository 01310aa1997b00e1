package invoke

import (
	"strings"

	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/assemble"
)

// The chars of a recipe that stand for an argument and for a constant.
const (
	argumentMark = '\x01'
	constantMark = '\x02'
)

// linkConcatenation links a call site of StringConcatFactory.
func linkConcatenation(s site) (*loader.Method, error) {
	const maxSlots = 200 // the JDK refuses more
	operands, err := s.signature(s.descriptor)
	if err != nil {
		return nil, err
	}
	index, err := s.next(classfile.TagString)
	recipe := s.pool().Text(index)
	slots, _, _ := classfile.ParseSignature(s.descriptor)
	if err != nil || slots > maxSlots || operands.result != s.t.VM.Known.String {
		return nil, errUnusual
	}
	arguments, constants := strings.Count(recipe, string(argumentMark)), strings.Count(recipe, string(constantMark))
	if arguments != len(operands.parameters) || constants != len(s.Arguments) {
		return nil, errUnusual
	}
	if recipe == string(argumentMark) && strings.ContainsRune("ZFD", rune(operands.parameters[0].Type)) {
		// As in the JDK, "" + flag is the literal "true" itself, and not a copy.
		return s.t.VM.Known.String.DeclaredMethod("valueOf", s.descriptor), nil
	}

	w := newConcatWriter(newGenerator(s.resolver, "$$Concat"), s.descriptor)
	slot := uint8(0)
	for {
		at := strings.IndexAny(recipe, string(argumentMark)+string(constantMark))
		if at < 0 {
			w.addText(recipe)
			return w.finish(!w.stringifies)
		}
		w.addText(recipe[:at])
		if recipe[at] == constantMark {
			if index, err = s.next(classfile.TagString); err != nil {
				return nil, err
			}
			w.addText(s.pool().Text(index))
		} else {
			operand := operands.parameters[0]
			w.code.Load(operand.Type, slot)
			w.addValue(operand)
			operands.parameters, slot = operands.parameters[1:], slot+uint8(operand.Type.Slots())
		}
		recipe = recipe[at+1:]
	}
}

// A concatWriter writes a method that builds a String. Its bytecode asks the JDK for the text of objects
// and of floating-point numbers, and passes that and all else to one native, which is a joiner.
type concatWriter struct {
	*generator
	descriptor string
	code       *assemble.Code
	joiner     joiner
	// parameters are the descriptors of the native's parameters so far, and slots is their size.
	parameters []byte
	slots      int32
	// stringifies is set once the bytecode does more than pass values on.
	stringifies bool
}

func newConcatWriter(g *generator, descriptor string) *concatWriter {
	return &concatWriter{generator: g, descriptor: descriptor, code: g.AddMethod(entryFlags, entryName, descriptor)}
}

func (w *concatWriter) addText(text string) {
	if text != "" {
		w.joiner = append(w.joiner, literalPiece(text))
	}
}

// addValue appends the value of class c that the code has just pushed.
func (w *concatWriter) addValue(c *loader.Class) {
	p, descriptor := loader.Piece{Slot: w.slots, Of: unboxed(c)}, c.Descriptor()
	switch {
	case c.Type == classfile.Float || c.Type == classfile.Double:
		w.callJDK(w.code, "java/lang/String", "valueOf", "("+descriptor+")"+stringType)
		p.Of, descriptor, w.stringifies = classfile.Reference, stringType, true
	case c.IsPrimitive() || c == w.t.VM.Known.String:
	case p.Of == classfile.Reference || p.Of == classfile.Float || p.Of == classfile.Double:
		w.callJDK(w.code, "java/lang/StringConcatHelper", "stringOf", "("+objectType+")"+stringType)
		p.Of, descriptor, w.stringifies = classfile.Reference, stringType, true
	default:
		p.BoxOffset = c.FieldNamed("value").Offset
	}
	w.joiner, w.parameters = append(w.joiner, p), append(w.parameters, descriptor...)
	w.slots += int32(classfile.TypeOf(descriptor).Slots())
}

// finish defines the class and returns the call site's method: the native itself, if the site's arguments suit it as they are.
func (w *concatWriter) finish(nativeSuffices bool) (*loader.Method, error) {
	const name = "join"
	descriptor := "(" + string(w.parameters) + ")" + stringType
	w.AddMethod(entryFlags|classfile.Native, name, descriptor)
	w.code.Invoke(classfile.Invokestatic, w.name, name, descriptor, false)
	w.code.Return(classfile.Reference)
	c, err := w.define(nil)
	if err != nil {
		return nil, err
	}
	bytes, err := w.t.VM.Classes.Primitive(classfile.Byte).ArrayClass()
	if err != nil {
		return nil, err
	}
	if len(w.joiner) > 0 {
		known := w.t.VM.Known.String
		c.Recipe = &loader.Recipe{Pieces: w.joiner, String: known.ID, Bytes: bytes.ID, StringSize: known.Shape.Size}
	}
	native := c.DeclaredMethod(name, descriptor)
	w.t.VM.AttachNative(native, w.joiner.join)
	if nativeSuffices {
		return native, nil
	}
	return c.DeclaredMethod(entryName, w.descriptor), nil
}
