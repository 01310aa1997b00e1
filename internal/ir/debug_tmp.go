package ir

import (
	"fmt"
	"os"
	"strings"
)

var dumpName = os.Getenv("DUMP")

func (n *Node) dbg() string {
	s := n.Op.String()
	switch {
	case n.Op == Slot:
		return fmt.Sprint("s", n.A)
	case n.Op == Const:
		return fmt.Sprint(n.A)
	case n.Op == Set:
		return fmt.Sprint("s", n.A, " = ", n.Args[0].dbg())
	case n.Field != nil:
		s += ":" + n.Field.Name
	case n.Method != nil:
		s += ":" + n.Method.Name
	}
	var a []string
	for _, o := range n.Operands() {
		a = append(a, o.dbg())
	}
	s += "(" + strings.Join(a, ",") + ")"
	if n.Op.IsBranch() {
		if n.Target.Exit != nil {
			s += " exit"
		} else {
			s += fmt.Sprint(" ->B", n.Target.Index)
		}
	}
	return s
}

func (tr *Translator) dump(entry int) {
	if dumpName == "" || !strings.Contains(tr.root.String(), dumpName) {
		return
	}
	fmt.Fprintln(os.Stderr, "==", tr.root.String(), entry)
	for _, b := range tr.out.Blocks {
		if b.Exit == nil {
			var a []string
			for _, n := range b.Statements {
				a = append(a, n.dbg())
			}
			if b.Next != nil {
				a = append(a, fmt.Sprint("B", b.Next.Index))
			}
			fmt.Fprintf(os.Stderr, "B%d: %s\n", b.Index, strings.Join(a, "; "))
		}
	}
}
