package classfile

import (
	"slices"
	"strings"
)

// Subroutines are expanded by copying. An instruction is copied once for each context that reaches
// it, a context being the return addresses that a ret may still use. In a copy, each ret therefore
// has one target and becomes a goto, and jsr becomes a push of null and a goto.
//
// Forgetting an address as soon as no ret can use it is what lets a subroutine that
// is left by a jump or by an exception rejoin the code outside.

const (
	maxCodeSize = 65535
	// maxExpansionWork bounds the steps spent on one method, far above what a compiler's output needs.
	maxExpansionWork = 1 << 23
)

func tooLargeToExpand() error {
	return formatError("Expanding the subroutines would pass the limit of %d bytes of code, or take too long", maxCodeSize)
}

// A returnAddress is the innermost address of a context. They are interned, and nil is the method's own context.
type returnAddress struct {
	outer *returnAddress
	jsr   int
	// The address is in local, unless depth is not zero: then it is that deep in the operand stack.
	local, depth int
}

// A place is an instruction in a context.
type place struct {
	context *returnAddress
	bci     int
}

// A copied instruction knows where control goes from it.
type copied struct {
	place
	next     *copied   // nil unless it falls through
	targets  []*copied // in the order of Instruction.Targets; for ret, where it returns to
	handlers []copiedHandler
	// start and end are its place in the new code.
	start, end int
}

type copiedHandler struct {
	index  int // in Code.Handlers
	target *copied
}

type expansion struct {
	code *Code
	pool *Pool
	// needed holds each pair of a bci and a local from which a ret through that local can be reached.
	needed   map[[2]int]bool
	contexts map[returnAddress]*returnAddress
	copyOf   map[place]*copied
	copies   []*copied // in the order found
	work     int
}

// ExpandSubroutines rewrites code that has jsr or ret into code that has neither, and fills in its
// Origins. It leaves other code alone. Its errors are *FormatError, and leave the code unchanged.
func ExpandSubroutines(code *Code, pool *Pool) error {
	isSubroutineOp := func(b byte) bool { return Opcode(b) == Jsr || Opcode(b) == JsrW || Opcode(b) == Ret }
	if !slices.ContainsFunc(code.Bytes, isSubroutineOp) {
		return nil
	}
	if err := code.CheckInstructions(); err != nil {
		return err
	}
	for _, in := range Instructions(code.Bytes) {
		if isSubroutineOp(byte(in.Op)) {
			e := expansion{code: code, pool: pool, needed: map[[2]int]bool{},
				contexts: map[returnAddress]*returnAddress{}, copyOf: map[place]*copied{}}
			return e.expand()
		}
	}
	return nil
}

func (e *expansion) expand() error {
	e.findNeeded()
	e.reach(nil, 0)
	for i := 0; i < len(e.copies); i++ {
		if i == maxCodeSize || e.work > maxExpansionWork {
			return tooLargeToExpand()
		}
		if err := e.follow(e.copies[i]); err != nil {
			return err
		}
	}
	return layOut(e.code, e.copies)
}

// findNeeded walks backwards from each ret to the stores into its local.
// A jsr leads both into its subroutine and past it.
func (e *expansion) findNeeded() {
	code := e.code.Bytes
	predecessors := make([][]int, len(code)+1)
	var pending [][2]int
	for bci, in := range Instructions(code) {
		for target := range in.Targets(code, bci) {
			predecessors[target] = append(predecessors[target], bci)
		}
		if in.Op.FallsThrough() || in.Op == Jsr {
			predecessors[in.Next] = append(predecessors[in.Next], bci)
		}
		if in.Op == Ret {
			pending = append(pending, [2]int{bci, in.A})
		}
		e.work += len(e.code.Handlers)
		if e.work > maxExpansionWork {
			return
		}
		for _, h := range e.code.Handlers {
			if h.Covers(bci) {
				predecessors[h.Target] = append(predecessors[h.Target], bci)
			}
		}
	}
	for len(pending) > 0 && e.work <= maxExpansionWork {
		pair := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		bci, local := pair[0], pair[1]
		if in := Decode(code, bci); e.needed[pair] || in.Stores() != Void && in.A == local {
			continue
		}
		e.needed[pair] = true
		e.work += 16 * len(predecessors[bci])
		for _, before := range predecessors[bci] {
			pending = append(pending, [2]int{before, local})
		}
	}
}

// reach returns the copy of the instruction at bci for a context.
func (e *expansion) reach(context *returnAddress, bci int) *copied {
	for context != nil && context.depth == 0 && !e.needed[[2]int{bci, context.local}] {
		context = context.outer
		e.work++
	}
	at := place{context, bci}
	if e.copyOf[at] == nil {
		e.copyOf[at] = &copied{place: at}
		e.copies = append(e.copies, e.copyOf[at])
	}
	e.work++
	return e.copyOf[at]
}

func (e *expansion) intern(address returnAddress) *returnAddress {
	if e.contexts[address] == nil {
		e.contexts[address] = &address
	}
	return e.contexts[address]
}

func (e *expansion) follow(c *copied) error {
	code := e.code.Bytes
	in := Decode(code, c.bci)
	caught := c.context // throwing empties the operand stack
	for caught != nil && caught.depth != 0 {
		caught = caught.outer
	}
	e.work += len(e.code.Handlers)
	for i, h := range e.code.Handlers {
		if h.Covers(c.bci) {
			c.handlers = append(c.handlers, copiedHandler{i, e.reach(caught, int(h.Target))})
		}
	}
	switch in.Op {
	case Jsr:
		if e.find(c.context, func(a *returnAddress) bool { return Decode(code, a.jsr).A == in.A }) != nil {
			return formatError("Recursive call to jsr entry at %d", c.bci)
		}
		c.targets = []*copied{e.reach(e.intern(returnAddress{outer: c.context, jsr: c.bci, depth: 1}), in.A)}
		return nil
	case Ret:
		address := e.find(c.context, func(a *returnAddress) bool { return a.depth == 0 && a.local == in.A })
		if address == nil {
			return formatError("Register %d does not contain return address at %d", in.A, c.bci)
		}
		if in.Next = Decode(code, address.jsr).Next; in.Next < len(code) {
			c.targets = []*copied{e.reach(address.outer, in.Next)}
			return nil
		}
		return formatError("Falling off the end of the code")
	}
	after := e.contextAfter(c.context, in)
	if in.Op.FallsThrough() {
		if in.Next == len(code) {
			return formatError("Falling off the end of the code")
		}
		c.next = e.reach(after, in.Next)
	}
	for target := range in.Targets(code, c.bci) {
		c.targets = append(c.targets, e.reach(after, target))
	}
	return nil
}

func (e *expansion) find(context *returnAddress, matches func(*returnAddress) bool) *returnAddress {
	for context != nil && !matches(context) {
		context = context.outer
		e.work++
	}
	return context
}

// contextAfter follows the innermost address down the operand stack until it is stored or dropped.
// If it is duplicated, the upper copy counts.
func (e *expansion) contextAfter(context *returnAddress, in Instruction) *returnAddress {
	if context == nil || context.depth == 0 {
		return context
	}
	moved := *context
	var pops, pushes int
	var order string
	if in.Op.IsShuffle() {
		pops, order = in.Op.Shuffle()
		pushes = len(order)
	} else {
		var pushed Type
		pops, pushed = in.StackEffect(e.pool)
		pushes = pushed.Slots()
	}
	switch kept := strings.LastIndexByte(order, byte('0'+pops-moved.depth)); {
	case moved.depth > pops:
		moved.depth += pushes - pops
	case kept >= 0:
		moved.depth = pushes - kept
	case in.Op == Astore:
		moved.local, moved.depth = in.A, 0
	default:
		return context.outer
	}
	return e.intern(moved)
}
