package ssa

import (
	"fmt"
	"path"
	"strings"

	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

func (t Type) String() string {
	return [...]string{"void", "int", "long", "float", "double", "ref", "address"}[t]
}

func (c Cond) String() string {
	names := map[Cond]string{Equal: "==", NotEqual: "!=", Less: "<", LessOrEqual: "<=", Greater: ">", GreaterOrEqual: ">=",
		Below: "<u", BelowOrEqual: "<=u", Above: ">u", AboveOrEqual: ">=u"}
	if c&Unordered != 0 {
		return names[c&^Unordered] + "?"
	}
	return names[c]
}

// String names the value by its ID, for messages.
func (v *Value) String() string { return fmt.Sprintf("v%d (%v)", v.ID, v.Op) }

// A Printer writes graphs as text. It numbers values as they appear, and shows no address or offset.
type Printer struct {
	*Graph
	// States adds the frame state of each value that has one, and Frequencies those of the blocks.
	States, Frequencies bool

	numbers map[*Value]int
}

// String returns the whole graph, a line for each block and each value.
func (p *Printer) String() string {
	var text strings.Builder
	for _, b := range p.Blocks {
		text.WriteString(p.Heading(b) + "\n")
		for _, values := range [][]*Value{b.Phis, b.Values} {
			for _, v := range values {
				text.WriteString("    " + p.Line(v) + "\n")
			}
		}
	}
	return text.String()
}

// Heading returns the line that starts a block.
func (p *Printer) Heading(b *Block) string {
	heading := fmt.Sprintf("b%d:", b.Index)
	if len(b.Preds) > 1 {
		heading += " from" + blockList(b.Preds)
	}
	if b.IsHeader() {
		heading += ", a loop"
	}
	if p.Frequencies {
		heading += fmt.Sprintf(" (frequency %.3g)", b.Frequency)
	}
	return heading
}

func blockList(blocks []*Block) (list string) {
	for _, b := range blocks {
		list += fmt.Sprintf(" b%d", b.Index)
	}
	return list
}

// Line returns the text of one value.
func (p *Printer) Line(v *Value) string {
	var words []string
	if v.Type != Void {
		words = append(words, p.name(v), "=", v.Type.String())
	}
	words = append(words, v.Op.String())
	args := v.Args
	if v.Op.HasCondition() {
		words, args = append(words, p.condition(v)), args[2:]
	}
	words = append(words, details(v)...)
	for _, arg := range args {
		if arg.Type != Void {
			words = append(words, p.name(arg))
		}
	}
	line := strings.Join(words, " ")
	if v.Op.has(terminates) && len(v.Block.Succs) > 0 {
		line += " ->" + blockList(v.Block.Succs)
	}
	if v.State != nil && p.States {
		line += "  " + p.state(v.State)
	}
	return line
}

func details(v *Value) (words []string) {
	switch {
	case v.Field != nil:
		words = append(words, simpleName(v.Field.Class)+"."+classfile.Printable(v.Field.Name))
	case v.Method != nil:
		words = append(words, simpleName(v.Method.Class)+"."+classfile.Printable(v.Method.Name))
	case v.Class != nil && !v.Op.HasCondition():
		words = append(words, simpleName(v.Class))
	case v.Width != 0 && v.Width != v.Width.Computational():
		words = append(words, v.Width.Keyword())
	}
	if v.Aux != 0 && (v.Op == LoadElement || v.Op == StoreElement) || v.Op == Param {
		words = append(words, fmt.Sprintf("%+d", v.Aux))
	}
	if v.Order != Plain {
		words = append(words, [...]string{Release: "release", Volatile: "volatile"}[v.Order])
	}
	if v.NoBarrier && v.Width == classfile.Reference {
		words = append(words, "without barrier")
	}
	if v.Failure != 0 && v.Op != LoopEntry {
		words = append(words, "("+v.Failure.String()+")")
	}
	return words
}

func (p *Printer) condition(v *Value) string {
	x, y := p.name(v.Args[0]), p.name(v.Args[1])
	switch {
	case v.Test == OfBits:
		x, y = x+"&"+y, "0"
	case v.Test == OfLength:
		y += ".length"
	case v.Test >= OfInstance:
		question := [...]string{OfInstance: "instanceof", OfCast: "castable to"}[v.Test]
		if v.Cond == Equal {
			question = "not " + question
		}
		return fmt.Sprintf("%s %s %s", x, question, simpleName(v.Class))
	}
	if v.Test == OfClass {
		x += ".class"
	}
	if id := v.Args[1]; (v.Test == OfClass || v.Args[0].Op == ClassOf) && id.Op == Const && id.Aux != 0 {
		y = simpleName(p.classWithID(id))
	}
	return fmt.Sprintf("%s %v %s", x, v.Cond, y)
}

func (p *Printer) state(s *FrameState) string {
	text := fmt.Sprintf("[%s@%d:%s]", classfile.Printable(s.Scope.Method.Name), s.BCI, p.names(s.Values))
	for _, object := range s.Objects {
		text += fmt.Sprintf(" %s={%s }", p.name(object.Args[0]), p.names(object.Args[1:]))
	}
	if s.Caller != nil {
		text += " in " + p.state(s.Caller)
	}
	return text
}

func (p *Printer) names(values []*Value) (list string) {
	for _, v := range values {
		list += " " + p.name(v)
	}
	return list
}

func (p *Printer) name(v *Value) string {
	switch {
	case v == nil:
		return "_"
	case v.IsNull():
		return "null"
	case v.Op == Const && v.Type.IsFloat():
		return fmt.Sprintf("%#v", v.float())
	case v.Op == Const:
		return fmt.Sprint(v.Aux)
	case v.Op == Object && v.Class != nil:
		return simpleName(v.Class) + ".class"
	case v.Op == Object && v.Facts.Class != nil:
		return "<" + simpleName(v.Facts.Class) + ">"
	case v.Op == Object:
		return "<statics>"
	}
	if p.numbers == nil {
		p.numbers = map[*Value]int{}
	}
	if p.numbers[v] == 0 {
		p.numbers[v] = len(p.numbers) + 1
	}
	return fmt.Sprintf("v%d", p.numbers[v])
}

// simpleName leaves out the package, and the number of a hidden class.
func simpleName(c *loader.Class) string {
	if c.IsArray() {
		return simpleName(c.Component) + "[]"
	}
	name := path.Base(c.Name)
	if c.Hidden {
		name = strings.TrimRight(name[:strings.LastIndexByte(name, '+')], "$0123456789")
	}
	return classfile.Printable(name)
}
