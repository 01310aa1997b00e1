package disasm

import (
	"fmt"
	"strings"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A Translation is what an engine makes of a method.
type Translation struct {
	// Code is what the engine sees: the file's, with any subroutines expanded.
	Code *classfile.Code
	// Note, if not empty, is something to know of the whole method.
	Note     string
	Segments []Segment
}

// A Segment is a run of instructions, from Start up to End, that is translated at once. Segments may overlap.
type Segment struct {
	Title      string
	Start, End int
	Closures   []Closure
	// Note says why there are no closures to show.
	Note string
}

// A Closure does its statements in one call. It covers the instructions that earlier closures have not, up to End.
type Closure struct {
	End        int
	Statements []string
}

// bytecodeWidth is the room for an instruction to the left of the closures.
const bytecodeWidth = 38

func (l *listing) translation(t *Translation) {
	code := t.Code.Bytes
	if t.Note != "" {
		l.line("      %s", t.Note)
	}
	covered, closures := make([]bool, len(code)), 0
	for _, s := range t.Segments {
		l.line("      %s:", s.Title)
		bci := s.Start
		through := func(end int) (lines []string) {
			for ; bci < min(end, s.End); bci = classfile.Decode(code, bci).Next {
				lines, covered[bci] = append(lines, l.brief(code, bci)), true
			}
			return lines
		}
		for i, c := range s.Closures {
			if i == len(s.Closures)-1 {
				c.End = s.End // a goto is only the link to the next closure
			}
			closures++
			l.beside(through(c.End), c.Statements, fmt.Sprint(closures))
		}
		if rest := through(s.End); len(rest) > 0 {
			l.beside(rest, []string{"(" + s.Note + ")"}, "")
		}
	}
	count, title := 0, "      never reached:\n"
	for bci := range classfile.Instructions(code) {
		count++
		if !covered[bci] {
			l.line("%s    %s", title, l.brief(code, bci))
			title = ""
		}
	}
	l.line("      instructions: %d, closures: %d", count, closures)
}

// brief spells an instruction to fit in its column. What is cut off shows in the closure's statements.
func (l *listing) brief(code []byte, bci int) string {
	text := Instruction(l.file, code, bci)
	if mnemonic, _, comment := parts(l.file, code, bci); comment != "" {
		in, pool := classfile.Decode(code, bci), &l.file.Pool
		text = mnemonic + " " + Constant(pool, uint16(in.A))
		if in.Op.NamesMember() {
			_, name, _ := pool.Member(uint16(in.A))
			text = mnemonic + " " + Printable(name)
		}
	}
	line := []rune(fmt.Sprintf("%6d: %s", bci, text))
	if len(line) > bytecodeWidth {
		return string(line[:bytecodeWidth-3]) + "..."
	}
	return string(line)
}

// beside writes instructions and statements side by side, with a bracket between them.
func (l *listing) beside(instructions, statements []string, number string) {
	rows := max(len(instructions), len(statements))
	instructions = append(instructions, make([]string, rows-len(instructions))...)
	statements = append(statements, make([]string, rows-len(statements))...)
	for i := range rows {
		bracket := "│"
		switch {
		case rows == 1:
			bracket = "─"
		case i == 0:
			bracket = "┐"
		case i == rows-1:
			bracket = "┘"
		}
		l.line("    %-*s %s %2s  %s", bytecodeWidth, instructions[i], bracket, number, statements[i])
		number = strings.Repeat(" ", len(number))
	}
}
