package disasm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/generic"
)

// Options say what a listing shows.
type Options struct {
	// Method, unless it is empty, leaves out the fields and the methods of other names.
	Method string
	// Verbose adds the constant pool, and each method's descriptor, frame size and local variables.
	Verbose bool
	// Translate, if not nil, gives the closures to set beside the code of the file's method of that index.
	Translate func(method int) (*Translation, error)
}

type listing struct {
	Options
	file *classfile.File
	text strings.Builder
}

// List returns the listing of a class.
func List(file *classfile.File, options Options) (string, error) {
	l := &listing{Options: options, file: file}
	if err := l.checkMethod(); err != nil {
		return "", err
	}
	if source := file.SourceFile(); source != "" {
		l.line(`Compiled from "%s"`, Printable(source))
	}
	if l.Verbose {
		l.line("%s\n  minor version: %d\n  major version: %d", classDeclaration(file), file.Minor, file.Major)
		l.pool()
		l.line("{")
	} else {
		l.line("%s {", classDeclaration(file))
	}
	for _, field := range file.Fields {
		if l.Method == "" {
			l.line("  %s;\n", fieldDeclaration(file, field))
		}
	}
	gap := ""
	for i, method := range file.Methods {
		if l.Method != "" && classfile.StandardText(method.Name) != l.Method {
			continue
		}
		l.line("%s  %s;", gap, methodDeclaration(file, method))
		if err := l.method(i); err != nil {
			return "", fmt.Errorf("%s.%s: %w", sourceName(file.Name), Printable(method.Name), err)
		}
		gap = "\n"
	}
	l.line("}")
	return l.text.String(), nil
}

func (l *listing) checkMethod() error {
	var names []string
	for _, method := range l.file.Methods {
		if classfile.StandardText(method.Name) == l.Method {
			return nil
		}
		names = append(names, Printable(method.Name))
	}
	if l.Method == "" {
		return nil
	}
	slices.Sort(names)
	return fmt.Errorf("%s declares no method %q; it has [%s]", sourceName(l.file.Name), l.Method, strings.Join(slices.Compact(names), " "))
}

func (l *listing) line(format string, args ...any) {
	l.text.WriteString(strings.TrimRight(fmt.Sprintf(format, args...), " "))
	l.text.WriteByte('\n')
}

// commented writes a line whose comment, if it has one, starts in javap's column.
func (l *listing) commented(indent int, text, comment string) {
	if comment != "" {
		text = fmt.Sprintf("%-39s // %s", text, comment)
	}
	l.line("%*s%s", indent, "", text)
}

func (l *listing) pool() {
	pool := &l.file.Pool
	l.line("Constant pool:")
	width := len(fmt.Sprint(pool.Len())) + 1
	for i := range uint16(pool.Len()) {
		if pool.Tag(i) == classfile.TagNone {
			continue
		}
		kind, _ := tagNames(pool.Tag(i))
		text, value := fmt.Sprintf("%*s = %-18s ", width, fmt.Sprintf("#%d", i), kind), Constant(pool, i)
		switch links := linksOf(pool, i); {
		case links == "":
			l.line("  %s%s", text, value)
		case value == "", pool.Tag(i) == classfile.TagMethodType:
			l.commented(2, text+links, " "+value)
		default:
			l.commented(2, text+links, value)
		}
	}
}

// linksOf spells the indexes that an entry consists of. A number or a text has none.
func linksOf(pool *classfile.Pool, i uint16) string {
	switch pool.Tag(i) {
	case classfile.TagClass, classfile.TagString, classfile.TagMethodType, classfile.TagModule, classfile.TagPackage:
		return fmt.Sprintf("#%d", pool.Link(i, 0))
	case classfile.TagFieldRef, classfile.TagMethodRef, classfile.TagInterfaceMethodRef:
		return fmt.Sprintf("#%d.#%d", pool.Link(i, 0), pool.Link(i, 1))
	case classfile.TagNameAndType, classfile.TagDynamic, classfile.TagInvokeDynamic:
		return fmt.Sprintf("#%d:#%d", pool.Link(i, 0), pool.Link(i, 1))
	case classfile.TagMethodHandle:
		kind, member := pool.MethodHandle(i)
		return fmt.Sprintf("%d:#%d", kind, member)
	}
	return ""
}

func (l *listing) method(index int) error {
	method, pool := l.file.Methods[index], &l.file.Pool
	if l.Verbose {
		l.line("    descriptor: %s", Printable(method.Descriptor))
	}
	body := method.Attributes.Find(pool, "Code")
	if body == nil {
		return nil
	}
	code, err := classfile.ParseCode(body, pool)
	if err != nil {
		return err
	}
	if err := code.CheckInstructions(); err != nil {
		return err
	}
	l.line("    Code:")
	indent := 4
	if l.Verbose {
		indent += 2
		l.line("      stack=%d, locals=%d, args_size=%d", code.MaxStack, code.MaxLocals, argumentCount(method))
	}
	handlers := code.Handlers
	if l.Translate == nil {
		l.instructions(indent, code.Bytes)
	} else {
		translation, err := l.Translate(index)
		if err != nil {
			return err
		}
		l.translation(translation)
		handlers = translation.Code.Handlers
	}
	l.handlers(indent, handlers)
	if l.Verbose {
		l.locals(code)
	}
	return nil
}

func argumentCount(method classfile.Member) int {
	count := len(generic.ParseMethod(method.Descriptor).Parameters)
	if !method.Flags.Has(classfile.Static) {
		count++
	}
	return count
}

func (l *listing) instructions(indent int, code []byte) {
	for bci := range classfile.Instructions(code) {
		mnemonic, operands, comment := parts(l.file, code, bci)
		l.commented(indent, fmt.Sprintf("%4d: %-13s %s", bci, mnemonic, operands), comment)
		if isSwitch(code[bci]) {
			for _, c := range casesOf(code, bci) {
				l.line("%*s: %d", indent+18, c.key, c.target)
			}
			l.line("%*s", indent+7, "}")
		}
	}
}

func (l *listing) handlers(indent int, handlers []classfile.Handler) {
	if len(handlers) > 0 {
		l.line("%*sException table:\n%*s   from    to  target type", indent, "", indent, "")
	}
	for _, h := range handlers {
		caught := "any"
		if h.CatchType != 0 {
			caught = "Class " + Constant(&l.file.Pool, h.CatchType)
		}
		l.line("%*d %5d %5d   %s", indent+8, h.Start, h.End, h.Target, caught)
	}
}

func (l *listing) locals(code classfile.Code) {
	pool := &l.file.Pool
	for name, body := range code.Attributes.All(pool) {
		if name != "LocalVariableTable" {
			continue
		}
		l.line("      LocalVariableTable:\n        Start  Length  Slot  Name   Signature")
		r := classfile.NewReader(body)
		for range r.U2() {
			start, length, name, descriptor, slot := r.U2(), r.U2(), r.U2(), r.U2(), r.U2()
			if r.Failed() {
				break
			}
			l.line("%13d %7d %5d %5s   %s", start, length, slot, Constant(pool, name), Constant(pool, descriptor))
		}
	}
}
