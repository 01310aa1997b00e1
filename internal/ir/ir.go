// Package ir turns bytecode into blocks of typed statements over frame slots.
//
// The operand stack is gone: "iload a; iload b; iadd; istore c" is the one
// statement Set c (Add (Slot a) (Slot b)). There are two ways in:
//
//   - Segment translates from one place up to the next branch, cheaply, for code
//     that is about to run for the first time. Its statements fill the method's Profile.
//   - Optimize translates a hot method whole. It follows only the paths that the
//     profile has seen, inlines calls and folds constants. Any other path is an
//     Exit, which rebuilds plain frames and goes on in segments.
//
// Invariants: operands are evaluated left to right, in the order of their
// bytecodes. No operand holds a safepoint or writes a slot. A tree needs at most
// MaxDepth values at once. A local has the same slot in every translation, and
// an inlined method has the slots that its own frame would have.
package ir

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/flow"
)

// MaxDepth is the most values that evaluating a statement holds at one time.
const MaxDepth = 4

// A Node is a statement, or an operand of one.
type Node struct {
	Op   Op
	Type classfile.Type // of the value; Void for a statement
	// depth is how many values evaluating the tree holds at once.
	depth uint8
	// safe says that this node cannot throw, although its Op can.
	safe bool
	// stable is the number of array dimensions of a constant whose elements never change once set.
	stable uint8
	BCI    int32
	// Args are the operands; Op.Operands says how many.
	Args [MaxDepth]*Node
	// A, B and C are immediate operands. Each Op says what they mean.
	A, B, C int64

	// Scope and BCI are the instruction that the node comes from.
	Scope *rt.Scope
	// Refs are the slots with references that must survive if the node throws or reaches a safepoint.
	Refs rt.RefMap
	// Class and Method are what A or B stand for, where the Op names one.
	Class  *loader.Class
	Method *loader.Method
	Field  *loader.Field
	// Target is where a branch goes. Cases are the targets of a switch, whose default is Target.
	Target *Block
	Cases  *Cases

	facts facts
}

// Operands returns the node's operands.
func (n *Node) Operands() []*Node { return n.Args[:n.Op.Operands()] }

// Cases are the keys of a switch, ascending, and their targets.
type Cases struct {
	Keys    []int32
	Targets []*Block
}

// A Block is a list of statements, any of which may branch away. Unless the last
// always does, control passes to Next. A block with a Place or an Exit has nothing else.
type Block struct {
	Statements []*Node
	Next       *Block
	// Place says that the code goes on in the segment that starts there.
	Place *Place
	Exit  *Exit
	// Index numbers the blocks of a translation from 0.
	Index int
	// Consumes is the Slot node that the block evaluates first, if nothing needs that slot afterwards.
	Consumes *Node

	liveIn flow.SlotSet
	place  Place // what Place points to
}

// A Place is a point in a method where every value is in its own slot.
type Place struct {
	BCI int32
	// Top is the first slot above the operand stack, and Refs are the references on that stack.
	Top  int32
	Refs rt.RefMap
}

// A Translation is the IR of a segment or of a whole method. Blocks[0] is its entry.
// It is valid until the Translator that made it is used again.
type Translation struct {
	Scope *rt.Scope
	// Scopes are those of optimized code: the outermost, and one for each inlined call.
	Scopes []*rt.Scope
	// BCI is where a segment starts.
	BCI    int32
	Blocks []*Block
	// Pinned are the locals that stay references throughout, although nothing reads them.
	Pinned rt.RefMap
}

// OnlyJumpsTo returns the place that a segment without statements leads to, or nil if it has some.
func (tr *Translation) OnlyJumpsTo() *Place {
	b := tr.Blocks[0]
	for b.Place == nil && len(b.Statements) == 0 {
		b = b.Next
	}
	return b.Place
}

// facts are what is known of a reference.
type facts struct {
	// class is a class that the object is an instance of, if it is not null.
	class   *loader.Class
	exact   bool
	nonNull bool
}

// meet returns what is known of a value that may come from either side.
func (f facts) meet(other facts) facts {
	f.nonNull = f.nonNull && other.nonNull
	f.exact = f.exact && other.exact
	if f.class != other.class {
		f.class, f.exact = nil, false
	}
	return f
}

func (n *Node) slot() int32 { return int32(n.A) }

func (n *Node) cell() heap.Cell { return heap.Cell(n.A) }

func (n *Node) isLeaf() bool { return n.Op == Slot || n.Op == Const || n.Op == Cell }

func (n *Node) sameLeaf(other *Node) bool {
	return n != nil && other != nil && n.Op == other.Op && n.A == other.A
}

// own returns the traits of the node itself, without its operands.
func (n *Node) own() traits {
	if n.safe {
		return ops[n.Op].traits &^ throws
	}
	return ops[n.Op].traits
}

// all returns the traits of the whole tree.
func (n *Node) all() traits {
	t := n.own()
	for _, operand := range n.Operands() {
		t |= operand.all()
	}
	return t
}

func (n *Node) measure() {
	n.depth = 1
	for i, operand := range n.Operands() {
		n.depth = max(n.depth, uint8(i)+operand.depth)
	}
}
