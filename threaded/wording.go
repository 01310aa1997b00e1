package threaded

import (
	"fmt"
	"math"
	"path"
	"strings"

	"github.com/fastjvm/fastjvm/internal/disasm"
	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A wording turns the steps of a segment into statements that read like Java. It runs them on a stack of phrases.
type wording struct {
	method     *loader.Method
	values     []phrase
	statements []string
}

// A phrase is an expression. A loose one needs brackets to be an operand.
type phrase struct {
	text  string
	loose bool
}

func (p phrase) String() string {
	if p.loose {
		return "(" + p.text + ")"
	}
	return p.text
}

func (w *wording) say(format string, args ...any) {
	w.statements = append(w.statements, fmt.Sprintf(format, args...))
}

func (w *wording) yield(format string, args ...any) {
	w.values = append(w.values, phrase{text: fmt.Sprintf(format, args...)})
}

func (w *wording) yieldLoose(format string, args ...any) {
	w.values = append(w.values, phrase{fmt.Sprintf(format, args...), true})
}

// finish returns the statements of a closure. The values that it leaves pass to the next in registers.
func (w *wording) finish() (statements []string) {
	for i, value := range w.values {
		if register := fmt.Sprintf("%%r%d", i); value.text != register {
			w.say("%s = %s", register, value.text)
			w.values[i] = phrase{text: register}
		}
	}
	statements, w.statements = w.statements, nil
	return statements
}

func (w *wording) add(s *step) {
	rest := len(w.values) - s.op.Operands()
	args := append([]phrase(nil), w.values[rest:]...)
	w.values = w.values[:rest]
	op, n := s.op, s.node
	switch {
	case op.Family() == ir.FieldLoad, op.Family() == ir.FieldStore, op.IsRaw():
		w.field(s, args)
	case op.IsCall():
		w.call(n)
	case op == ir.Keep:
		w.statement(s, args)
		w.yield("%s", w.assigned(n))
	case op.IsStatement():
		w.statement(s, args)
	default:
		w.value(s, args)
	}
}

func (w *wording) value(s *step, args []phrase) {
	op, n := s.op, s.node
	switch {
	case op == ir.Slot:
		w.yield("%s", w.slot(n.A, int(n.BCI)))
	case op == ir.Const, op == ir.WideConst:
		w.yield("%s", literal(n.Type, n.A))
	case op == ir.Cell:
		w.yield("%s", w.object(n))
	case op == ir.NoteReceiver:
		w.say("note the class of %v", args[0])
		w.values = append(w.values, args[0])
	case operator(op) != "":
		w.yieldLoose("%v %s %v", args[0], operator(op), args[1])
	case op == ir.DivIntBy, op == ir.DivLongBy:
		w.yieldLoose("%v / %d", args[0], n.A)
	case op == ir.RemIntBy, op == ir.RemLongBy:
		w.yieldLoose("%v %% %d", args[0], n.A)
	case op == ir.Neg, op == ir.NegFloat, op == ir.NegDouble:
		w.yieldLoose("-%v", args[0])
	case op.Family() == ir.Conversion:
		_, to, _ := strings.Cut(op.String(), "To")
		w.yield("(%s) %v", strings.ToLower(to), args[0])
	case op.Family() == ir.Comparison:
		w.yield("compare(%s, %s)", args[0].text, args[1].text)
	case op == ir.Length:
		w.yield("%v.length", args[0])
	case op.Family() == ir.ElementLoad:
		w.yield("%v[%s]", args[0], args[1].text)
	case op.Family() == ir.TypeTest:
		w.yieldLoose("%v instanceof %s", args[0], simpleName(n.Class))
	case op.Family() == ir.Cast:
		w.yieldLoose("(%s) %v", simpleName(n.Class), args[0])
	case op == ir.New:
		w.yieldLoose("new %s", simpleName(n.Class))
	case op == ir.NewArray:
		w.yieldLoose("new %s", strings.Replace(simpleName(n.Class), "[]", "["+args[0].text+"]", 1))
	case op == ir.NewMultiArray:
		array := simpleName(n.Class)
		for i := range n.C {
			array = strings.Replace(array, "[]", "["+w.slot(n.B+i, int(n.BCI))+"]", 1)
		}
		w.yieldLoose("new %s", array)
	default:
		w.yield("%v%v", op, args)
	}
}

func operator(op ir.Op) string {
	return [ir.OpCount]string{
		ir.Add: "+", ir.AddFloat: "+", ir.AddDouble: "+", ir.Sub: "-", ir.SubFloat: "-", ir.SubDouble: "-",
		ir.Mul: "*", ir.MulFloat: "*", ir.MulDouble: "*", ir.DivInt: "/", ir.DivLong: "/", ir.DivFloat: "/", ir.DivDouble: "/",
		ir.RemInt: "%", ir.RemLong: "%", ir.RemDouble: "%", ir.And: "&", ir.Or: "|", ir.Xor: "^",
		ir.ShlInt: "<<", ir.ShlLong: "<<", ir.ShrInt: ">>", ir.ShrLong: ">>", ir.UshrInt: ">>>", ir.UshrLong: ">>>",
	}[op]
}

func (w *wording) statement(s *step, args []phrase) {
	op, n := s.op, s.node
	switch {
	case op == ir.Set, op == ir.Keep:
		w.say("%s = %s", w.assigned(n), args[0].text)
	case op == ir.Increment:
		w.say("%s += %d", w.assigned(n), s.immediate[1])
	case op.Family() == ir.ElementStore:
		w.say("%v[%s] = %s", args[0], args[1].text, args[2].text)
	case op.IsBranch():
		w.say("if (%s) goto %d", condition(n, args), destination(n.Target))
	case op.Family() == ir.Switch:
		w.say("switch (%s)", args[0].text)
		for i, key := range n.Cases.Keys {
			w.say("  case %d: goto %d", key, destination(n.Cases.Targets[i]))
		}
		w.say("  default: goto %d", destination(n.Target))
	case op == ir.CheckNull:
		w.say("check %v != null", args[0])
	case op == ir.CheckInterface:
		w.say("check %v instanceof %s", args[0], simpleName(n.Class))
	case op == ir.Initialize:
		w.say("initialise %s, if need be", simpleName(n.Class))
	case op == ir.CountEntry:
		w.say("count the call")
	case op == ir.CountLoop:
		w.say("count the iteration, and poll")
	case op == ir.ReturnVoid:
		w.say("return")
	case len(args) == 1: // return, throw, lock, unlock, discard
		w.say("%s %s", strings.ToLower(op.String()), args[0].text)
	default:
		w.say("%v%v", op, args)
	}
}

func destination(b *ir.Block) int32 {
	for b.Place == nil {
		b = b.Next
	}
	return b.Place.BCI
}

func condition(n *ir.Node, args []phrase) string {
	relation, bound := n.Relation()
	if len(args) == 2 {
		return fmt.Sprintf("%v %s %v", args[0], relation, args[1])
	}
	return fmt.Sprintf("%v %s %s", args[0], relation, literal(n.Args[0].Type, bound))
}

// field words an access to the field that the step's instruction names. In a segment, only volatile ones are raw.
func (w *wording) field(s *step, args []phrase) {
	_, name, _ := w.method.Pool().Member(uint16(w.instruction(s.node).A))
	field := fmt.Sprintf("%v.%s", args[0], disasm.Printable(name))
	if s.op.IsRaw() {
		field = "volatile(" + field + ")"
	}
	if s.op.IsStatement() {
		w.say("%s = %s", field, args[len(args)-1].text)
	} else {
		w.yield("%s", field)
	}
}

func (w *wording) call(n *ir.Node) {
	var arguments []string
	n.Method.ArgumentTypes(func(slot int, _ classfile.Type) {
		arguments = append(arguments, w.slot(n.A+int64(slot), int(n.BCI)))
	})
	result := ""
	if n.Method.Result != classfile.Void {
		result = w.slot(n.A, int(n.BCI)) + " = "
	}
	how := [...]string{"call", "call virtual", "call interface"}[n.Op-ir.Call]
	w.say("%s%s %s.%s(%s)", result, how, simpleName(n.Method.Class), disasm.Printable(n.Method.Name), strings.Join(arguments, ", "))
}

func (w *wording) instruction(n *ir.Node) classfile.Instruction {
	return classfile.Decode(w.method.Code().Bytes, int(n.BCI))
}

// object names what is in a cell: a constant, the holder of a class's statics, or a call's appendix.
func (w *wording) object(n *ir.Node) string {
	class, edition, in := w.method.Class, w.method.Edition(), w.instruction(n)
	pool, index := edition.Pool(), uint16(in.A)
	switch {
	case n.A == int64(class.Mirror):
		return simpleName(class) + ".class"
	case in.Op == classfile.Getstatic, in.Op == classfile.Putstatic:
		return simpleName(edition.Resolved(index).Field.Class)
	case in.Op != classfile.Ldc:
		return "appendix"
	case pool.Tag(index) == classfile.TagString:
		return `"` + disasm.Constant(pool, index) + `"`
	case pool.Tag(index) == classfile.TagClass:
		return simpleName(edition.Resolved(index).Class) + ".class"
	}
	return disasm.Constant(pool, index)
}

// assigned names the slot that a statement sets. A variable's scope starts only after its first store.
func (w *wording) assigned(n *ir.Node) string {
	in := w.instruction(n)
	if in.Op == classfile.Dup || in.Op == classfile.Dup2 { // translated together with the store that follows
		in = classfile.Decode(w.method.Code().Bytes, in.Next)
	}
	return w.slot(n.A, min(in.Next, len(w.method.Code().Bytes)-1))
}

func (w *wording) slot(slot int64, bci int) string {
	m := w.method
	if depth := slot - int64(m.Locals+rt.HeaderSlots); depth >= 0 {
		return fmt.Sprintf("stack%d", depth)
	}
	switch name := m.Code().LocalName(m.Pool(), int(slot), bci); {
	case name != "":
		return disasm.Printable(name)
	case m.IsSynchronized() && slot == int64(m.Locals-1):
		return "monitor"
	case slot == 0 && !m.IsStatic():
		return "this"
	}
	return fmt.Sprintf("local%d", slot)
}

func literal(t classfile.Type, bits int64) string {
	switch t {
	case classfile.Reference:
		return "null"
	case classfile.Float:
		return disasm.Float(float64(math.Float32frombits(uint32(bits))), 32) + "f"
	case classfile.Double:
		return disasm.Float(math.Float64frombits(uint64(bits)), 64)
	}
	return fmt.Sprint(bits)
}

func simpleName(c *loader.Class) string {
	if c.IsArray() {
		return simpleName(c.Component) + "[]"
	}
	return disasm.Printable(path.Base(c.Name))
}
