package tier

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/disasm"
	"github.com/fastjvm/fastjvm/internal/machine"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A listing shows a version's final graph, with the bytecode that each value comes from and the instructions that it became.
// It stands in for the compiler's emitter, to learn where each value's code starts.
type listing struct {
	machine.Emitter
	// pieces are in the order of the code, which has instructions up to end.
	pieces []piece
	end    int

	printer ssa.Printer
	text    strings.Builder
	shown   ssa.Position
}

// A piece is a run of instructions for one value. The first piece, which enters the method, has none.
type piece struct {
	value        *ssa.Value
	start        int
	instructions []machine.Instruction
}

// emitterFor returns the emitter for a version, and keeps its listing if one is wanted.
func (c *compiler) emitterFor(v *version) machine.Emitter {
	c.listing = nil
	if c.options.Prints == nil || !c.options.Prints(v.schedule.method.Method) {
		return c.emitter
	}
	c.listing = &listing{Emitter: c.emitter, pieces: []piece{{}}, printer: ssa.Printer{Graph: &c.graph, Frequencies: true}}
	return c.listing
}

// Emit implements machine.Emitter.
func (l *listing) Emit(g *ssa.Graph, recorder *machine.Recorder) machine.Assembly {
	recorder.OnLine = func(offset int, v *ssa.Value) { l.pieces = append(l.pieces, piece{value: v, start: offset}) }
	assembly := l.Emitter.Emit(g, recorder)
	l.end = assembly.Data
	return assembly
}

// printListing prints that of the version which has just been compiled, if one is wanted.
func (c *compiler) printListing(v *version) {
	l := c.listing
	if l == nil {
		return
	}
	c.listing = nil
	l.distribute(c.runtime.Disassemble(v.code.Bytes()[:l.end], v.code.Address(0)))
	m := v.schedule.method.Method
	l.line("Compiled method #%d %s, %s", v.id, classfile.Printable(v.subject()), classfile.Printable(m.Descriptor))
	l.body()
	l.line("")
	_, _ = io.WriteString(c.options.Listings, l.text.String()) // the program goes on even if nobody reads this
}

func (l *listing) distribute(instructions []machine.Instruction) {
	i := 0
	for _, in := range instructions {
		for i+1 < len(l.pieces) && l.pieces[i+1].start <= in.Offset {
			i++
		}
		l.pieces[i].instructions = append(l.pieces[i].instructions, in)
	}
}

// body lists the blocks with each value's first piece, and then the other pieces.
func (l *listing) body() {
	first, outOfLine := map[*ssa.Value]piece{}, []piece{}
	for _, p := range l.pieces {
		if _, isKnown := first[p.value]; isKnown {
			outOfLine = append(outOfLine, p)
		} else {
			first[p.value] = p
		}
	}
	l.line("entry:")
	l.instructions(first[nil])
	for _, b := range l.printer.Blocks {
		l.line("%s", l.printer.Heading(b))
		for _, v := range slices.Concat(b.Phis, b.Values) {
			l.value(v)
			l.instructions(first[v])
		}
	}
	if len(outOfLine) > 0 {
		l.line("out of line:")
	}
	for _, p := range outOfLine {
		l.value(p.value)
		l.instructions(p)
	}
}

func (l *listing) value(v *ssa.Value) {
	if v.Scope != nil && v.Position != l.shown {
		l.shown = v.Position
		l.line("  ; %s", sourceOf(v.Position))
	}
	l.line("    %s", l.printer.Line(v))
}

func (l *listing) instructions(p piece) {
	for _, in := range p.instructions {
		l.line("        %04x  %s", in.Offset, in.Text)
	}
}

func (l *listing) line(format string, args ...any) { fmt.Fprintf(&l.text, format+"\n", args...) }

// sourceOf gives the bytecode instruction at a position, and the calls through which it was inlined.
func sourceOf(at ssa.Position) string {
	m, instruction := at.Scope.Method, "entry"
	if at.BCI >= 0 {
		instruction = fmt.Sprintf("%d: %s", m.Code().Origin(int(at.BCI)), disasm.Instruction(m.Edition().File, m.Code().Bytes, int(at.BCI)))
	}
	var places []string
	for scope, bci := at.Scope, at.BCI; scope != nil; scope, bci = scope.Caller, scope.CallerBCI {
		place := classfile.Printable(nameOf(scope.Method))
		if line := scope.Method.Line(int(max(bci, 0))); line >= 0 {
			place += fmt.Sprintf(" line %d", line)
		}
		places = append(places, place)
	}
	return fmt.Sprintf("%s  [%s]", instruction, strings.Join(places, ", in "))
}
