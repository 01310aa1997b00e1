package ir

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A printer gives names in place of addresses and class IDs, so that its text is the same in every run.
// It numbers blocks and temporary slots as it meets them, since their real numbers depend on the class library's code.
type printer struct {
	*Translation
	memory      heap.Memory
	blocks      []*Block
	temporaries []int64
}

// Print returns the blocks that can be reached, as text. A node reads Op[immediates](operands), where
// "unchecked" marks one that cannot throw, and "else" one that jumps instead. No collection may run meanwhile.
func (tr *Translation) Print(memory heap.Memory) string {
	p := &printer{Translation: tr, memory: memory}
	entry := p.target(tr.Blocks[0])
	if len(p.blocks) == 0 {
		return "\tgoto " + entry + "\n"
	}
	var text strings.Builder
	for i := 0; i < len(p.blocks); i++ {
		b := p.blocks[i]
		fmt.Fprintf(&text, "b%d:\n", i)
		for _, n := range b.Statements {
			fmt.Fprintf(&text, "\t%s\n", p.node(n))
		}
		if b.Next != nil {
			fmt.Fprintf(&text, "\tgoto %s\n", p.target(b.Next))
		}
	}
	return text.String()
}

// numberIn returns the index of an item, which it appends if it is new.
func numberIn[T comparable](seen *[]T, item T) int {
	if !slices.Contains(*seen, item) {
		*seen = append(*seen, item)
	}
	return slices.Index(*seen, item)
}

func (p *printer) target(b *Block) string {
	for len(b.Statements) == 0 && b.Next != nil {
		b = b.Next
	}
	switch {
	case b.Place != nil:
		return fmt.Sprintf("segment %d", b.Place.BCI)
	case b.Exit != nil:
		return sideExit(b.Exit)
	}
	return fmt.Sprintf("b%d", numberIn(&p.blocks, b))
}

// sideExit names the instruction of the outermost method at which an exit goes on.
func sideExit(e *Exit) string {
	bci := e.BCI
	for scope := e.Scope; scope.Caller != nil; scope = scope.Caller {
		bci = scope.CallerBCI
	}
	if e.Scope.Caller != nil {
		return fmt.Sprintf("side exit inside the call at %d", bci)
	}
	return fmt.Sprintf("side exit at %d", bci)
}

func (p *printer) node(n *Node) string {
	var operands []string
	for _, operand := range n.Operands() {
		operands = append(operands, p.node(operand))
	}
	switch {
	case n.Op == Slot:
		return p.slot(n.A)
	case n.Op == Const:
		return constantText(n.Type, n.A)
	case n.Op == Cell:
		return p.object(n.cell())
	case n.Op == Set:
		return p.slot(n.A) + " = " + operands[0]
	case n.Op.IsBranch():
		return p.branch(n, operands)
	case n.Op.IsCall():
		return p.call(n, operands)
	}
	return n.Op.String() + enclosed("[", p.immediates(n), "]") + enclosed("(", operands, ")")
}

func enclosed(opening string, items []string, closing string) string {
	if len(items) == 0 {
		return ""
	}
	return opening + strings.Join(items, ", ") + closing
}

func (p *printer) immediates(n *Node) (items []string) {
	switch {
	case n.Field != nil:
		items = append(items, className(n.Field.Class)+"."+n.Field.Name)
	case n.Method != nil:
		items = append(items, methodName(n.Method))
	case n.Class != nil:
		items = append(items, className(n.Class))
	case n.Op.Family() == DivisionByConstant:
		items = append(items, fmt.Sprint(n.A))
	case n.Cases != nil:
		for i, key := range n.Cases.Keys {
			items = append(items, fmt.Sprintf("%d: %s", key, p.target(n.Cases.Targets[i])))
		}
	}
	if n.safe && n.Op.NeedsSite() {
		items = append(items, "unchecked")
	}
	if n.Target != nil && n.Op != Poll { // every poll has an exit, for when the code is evicted
		items = append(items, "else "+p.target(n.Target))
	}
	return items
}

func (p *printer) branch(n *Node, operands []string) string {
	relation, bound := n.Relation()
	switch {
	case n.Class != nil:
		operands = append(operands, className(n.Class))
	case len(operands) == 1:
		operands = append(operands, constantText(n.Args[0].Type, bound))
	}
	return fmt.Sprintf("%v %s %s %s goto %s", n.Op, operands[0], relation, operands[1], p.target(n.Target))
}

func (p *printer) call(n *Node, receiver []string) string {
	var arguments []string
	n.Method.ArgumentTypes(func(slot int, _ classfile.Type) { arguments = append(arguments, p.slot(n.A+int64(slot))) })
	copy(arguments, receiver)
	call := fmt.Sprintf("%v[%s](%s)", n.Op, methodName(n.Method), strings.Join(arguments, ", "))
	if n.Method.Result == classfile.Void {
		return call
	}
	return p.slot(n.A) + " = " + call
}

// slot names a local of the outermost method by its first variable, and any other slot as a temporary.
func (p *printer) slot(slot int64) string {
	m := p.Scope.Method
	if slot >= int64(m.Locals) {
		return fmt.Sprintf("t%d", numberIn(&p.temporaries, slot))
	}
	for bci := range classfile.Instructions(m.Code().Bytes) {
		if name := m.Code().LocalName(m.Pool(), int(slot), bci); name != "" {
			return name
		}
	}
	return fmt.Sprintf("local%d", slot)
}

// object names a constant by its class.
func (p *printer) object(cell heap.Cell) string {
	r := *p.memory.Cell(cell)
	if r == heap.Null {
		return "<not yet made>"
	}
	return "<" + className(loader.ClassOf(p.memory.ShapeOf(r))) + ">"
}

func constantText(t classfile.Type, bits int64) string {
	switch t {
	case classfile.Reference:
		return "null"
	case classfile.Float:
		return fmt.Sprint(math.Float32frombits(uint32(bits)), "f")
	case classfile.Double:
		if math.IsNaN(math.Float64frombits(uint64(bits))) { // it may be a mask
			return fmt.Sprintf("%#x", uint64(bits))
		}
		return fmt.Sprint(math.Float64frombits(uint64(bits)), "d")
	}
	return fmt.Sprint(bits)
}

// serialNumber matches what tells hidden classes of one name apart.
var serialNumber = regexp.MustCompile(`(\$\d+)?[+/]0x[0-9a-f]+$`)

func className(c *loader.Class) string {
	if c.IsArray() {
		return className(c.Component) + "[]"
	}
	name := serialNumber.ReplaceAllString(c.Name, "")
	return name[strings.LastIndexByte(name, '/')+1:]
}

func methodName(m *loader.Method) string { return className(m.Class) + "." + m.Name }
