package naive

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/disasm"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// The most chars that are shown of a String, and of an exception's message.
const maxString, maxMessage = 40, 200

func threadName(t *rt.Thread) string {
	if t.Object() == heap.Null {
		return ""
	}
	return strings.ReplaceAll(textOf(t, t.Hold(t.Object()).Get("name").Ref(), maxString), "]", `\u005d`)
}

func describeArguments(t *rt.Thread, m *method, f rt.Frame) string {
	var arguments []string
	m.ArgumentTypes(func(slot int, kind classfile.Type) {
		arguments = append(arguments, m.label(slot, 0)+describe(t, *f.Slot(int32(slot)), kind))
	})
	return strings.Join(arguments, ", ")
}

// label names a local, if the class was compiled with javac -g.
func (m *method) label(local, pc int) string {
	if name := m.Code().LocalName(m.Pool(), local, pc); name != "" {
		return classfile.Printable(name) + "="
	}
	return ""
}

func describeFrame(t *rt.Thread, m *method, f rt.Frame, pc int, types *tracedFrame) string {
	references := m.references(pc)
	list := func(first int32, kinds []classfile.Type) string {
		var values []string
		for i, kind := range kinds {
			switch slot := first + int32(i); {
			case kind == secondHalf:
			case kind == unset, kind == classfile.Reference && !references.Has(slot): // the collector has not kept it up to date
				values = append(values, "_")
			default:
				values = append(values, m.label(int(slot), pc)+describe(t, *f.Slot(slot), kind))
			}
		}
		return strings.Join(values, ", ")
	}
	return fmt.Sprintf("locals [%s]  stack [%s]", list(0, types.locals[:m.Code().MaxLocals]), list(m.Locals+rt.HeaderSlots, types.stack))
}

// describe spells a value much as Java source does.
func describe(t *rt.Thread, v rt.Value, kind classfile.Type) string {
	switch kind {
	case classfile.Boolean:
		return strconv.FormatBool(v.Bool())
	case classfile.Char:
		return strconv.QuoteRune(rune(uint16(v)))
	case classfile.Long:
		return fmt.Sprintf("%dL", v.Long())
	case classfile.Float:
		return disasm.Float(float64(v.Float()), 32) + "f"
	case classfile.Double:
		return disasm.Float(v.Double(), 64)
	case classfile.Reference:
		return describeObject(t, v.Ref())
	default:
		return strconv.Itoa(int(v.Int()))
	}
}

func describeObject(t *rt.Thread, object heap.Ref) string {
	if object == heap.Null {
		return "null"
	}
	switch class, known := t.ClassOfObject(object), &t.VM.Known; {
	case class == known.String && t.GetRef(object, known.StringValue) != heap.Null: // else it is being constructed
		return `"` + textOf(t, object, maxString) + `"`
	case class == known.Class:
		return classfile.Printable(classfile.SourceName(t.Hold(object).Mirrored().Descriptor())) + ".class"
	case class.IsArray():
		name := classfile.Printable(classfile.SourceName(class.Descriptor()))
		return strings.Replace(name, "[]", fmt.Sprintf("[%d]", t.Length(object)), 1)
	default:
		return classfile.Printable(class.String())
	}
}

func describeException(t *rt.Thread, exception heap.Ref) string {
	text := describeObject(t, exception)
	if message := t.Hold(exception).Get("detailMessage"); !message.IsNull() {
		text += ": " + textOf(t, message.Ref(), maxMessage)
	}
	return text
}

// textOf returns the start of a String, at a cost that does not grow with the rest.
func textOf(t *rt.Thread, s heap.Ref, limit int) string {
	if s == heap.Null {
		return ""
	}
	data, coder := t.StringData(s)
	length := len(data) >> coder
	chars := make([]uint16, min(length, limit))
	for i := range chars {
		chars[i] = uint16(data[i<<coder])
		if coder != 0 {
			chars[i] |= uint16(data[2*i+1]) << 8
		}
	}
	text := classfile.Printable(classfile.EncodeText(chars))
	if length > limit {
		text += "..."
	}
	return text
}
