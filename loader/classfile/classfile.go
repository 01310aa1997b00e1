// Package classfile parses class files (JVMS chapter 4) and describes their bytecode.
//
// Parsing copies nothing: names, code and attributes point into the caller's
// bytes, which must never change afterwards. Names stay in modified UTF-8.
// A File that parsed is structurally whole, so its accessors cannot fail; given
// a wrong pool index they return a zero value.
package classfile

import (
	"fmt"
	"io"
	"slices"
)

// Flags are the access flags of a class or a member.
type Flags uint16

// The access flags. Some bits mean different things for classes, fields and methods.
const (
	Public       Flags = 0x0001
	Private      Flags = 0x0002
	Protected    Flags = 0x0004
	Static       Flags = 0x0008
	Final        Flags = 0x0010
	Super        Flags = 0x0020
	Synchronized Flags = 0x0020
	Volatile     Flags = 0x0040
	Bridge       Flags = 0x0040
	Transient    Flags = 0x0080
	Varargs      Flags = 0x0080
	Native       Flags = 0x0100
	Interface    Flags = 0x0200
	Abstract     Flags = 0x0400
	Strict       Flags = 0x0800
	Synthetic    Flags = 0x1000
	Annotation   Flags = 0x2000
	Enum         Flags = 0x4000
	Module       Flags = 0x8000
)

// The flags that mean something for a class, and for a nested one. Other bits are ignored (JVMS §4.1).
const (
	classFlags  = Public | Final | Super | Interface | Abstract | Synthetic | Annotation | Enum
	NestedFlags = classFlags | Private | Protected | Static
)

// The flags that mean something on a field and on a method (JVMS §4.5, §4.6).
const (
	FieldFlags  Flags = 0x50DF
	MethodFlags Flags = 0x1DFF
)

// Has reports whether any of the given flags is set.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

const (
	magic            = 0xCAFEBABE
	firstWithModules = 53
)

// A File is a parsed class file.
type File struct {
	Minor, Major uint16
	Pool         Pool
	Flags        Flags
	ThisIndex    uint16
	Name         string
	SuperName    string // empty for java/lang/Object
	Interfaces   []string
	Fields       []Member
	Methods      []Member
	Attributes   Attributes
}

// Bytes returns what the file was parsed from.
func (f *File) Bytes() []byte { return f.Pool.data }

// A Member is a field or a method.
type Member struct {
	Name, Descriptor string
	Attributes       Attributes
	Flags            Flags
}

// A FormatError says why bytes are not a class file.
type FormatError struct{ Reason string }

func (e *FormatError) Error() string { return e.Reason }

func formatError(format string, args ...any) error {
	return &FormatError{fmt.Sprintf(format, args...)}
}

// ErrTruncated is the error for a file that ends too early.
var ErrTruncated error = &FormatError{"Truncated class file"}

// MaxSize is the most bytes in a class file. It keeps a jar entry that inflates without end from filling the memory.
const MaxSize = 64 << 20

// ErrTooLarge is the error for a file of more than MaxSize bytes.
var ErrTooLarge error = &FormatError{fmt.Sprintf("Size is over the limit of %d MB", MaxSize>>20)}

// ReadAll takes a class file from a stream. Of one that is too large it takes only enough for Parse to say so.
func ReadAll(r io.Reader) ([]byte, error) { return io.ReadAll(io.LimitReader(r, MaxSize+1)) }

// Version returns the version that data claims, even if the rest cannot be parsed.
func Version(data []byte) (major, minor uint16, err error) {
	r := Reader{data: data}
	found := r.U4()
	minor, major = r.U2(), r.U2()
	switch {
	case r.failed:
		return 0, 0, ErrTruncated
	case found != magic:
		return 0, 0, formatError("Incompatible magic value %d", found)
	}
	return major, minor, nil
}

// Parse reads a class file. Its errors are *FormatError.
func Parse(data []byte) (*File, error) { return new(Parser).Parse(data) }

// A Parser reads one class file after another, for a caller that copies their members.
type Parser struct {
	// TrustsPool leaves unchecked that constants name others of the right kind. If one does not, its parts read as zero values.
	TrustsPool bool
	members    []Member
}

// Reset takes back the memory of the Fields and Methods of the files that have been parsed.
func (p *Parser) Reset() {
	clear(p.members)
	p.members = p.members[:0]
}

// Parse is the function of that name.
func (p *Parser) Parse(data []byte) (*File, error) {
	major, minor, err := Version(data)
	if err != nil {
		return nil, err
	}
	if len(data) > MaxSize {
		return nil, ErrTooLarge
	}
	f := &File{Major: major, Minor: minor}
	r := &Reader{data: data, at: 8}
	if err := f.Pool.parse(r); err != nil {
		return nil, err
	}
	if !p.TrustsPool {
		if err := f.Pool.checkLinks(); err != nil {
			return nil, err
		}
	}
	err = p.parseBody(f, r)
	switch {
	case r.failed:
		return nil, ErrTruncated
	case err != nil:
		return nil, err
	case !r.Done():
		return nil, formatError("Extra bytes at the end")
	}
	return f, nil
}

func (p *Parser) parseBody(f *File, r *Reader) (err error) {
	f.Flags = Flags(r.U2()) & (classFlags | Module)
	if f.Major < firstWithModules {
		f.Flags &^= Module
	}
	f.ThisIndex = r.U2()
	if f.Name = f.Pool.ClassName(f.ThisIndex); f.Name == "" {
		return formatError("Invalid this class index %d in constant pool", f.ThisIndex)
	}
	super := r.U2()
	if f.SuperName = f.Pool.ClassName(super); f.SuperName == "" && (super != 0 || f.Name != "java/lang/Object" && !f.Flags.Has(Module)) {
		return formatError("Invalid superclass index %d", super)
	}
	f.Interfaces = make([]string, r.U2())
	for i := range f.Interfaces {
		index := r.U2()
		if f.Interfaces[i] = f.Pool.ClassName(index); f.Interfaces[i] == "" {
			return formatError("Interface name has bad constant pool index %d", index)
		}
	}
	if f.Fields, err = p.parseMembers(f, r); err != nil {
		return err
	}
	if f.Methods, err = p.parseMembers(f, r); err != nil {
		return err
	}
	f.Attributes, err = ParseAttributes(r, &f.Pool)
	return err
}

func (p *Parser) parseMembers(f *File, r *Reader) ([]Member, error) {
	first := len(p.members)
	p.members = append(p.members, make([]Member, r.U2())...)
	members := slices.Clip(p.members[first:])
	for i := range members {
		m := &members[i]
		m.Flags = Flags(r.U2())
		name, descriptor := r.U2(), r.U2()
		if f.Pool.Tag(name) != TagUTF8 || f.Pool.Tag(descriptor) != TagUTF8 {
			return nil, formatError("Invalid constant pool index %d or %d for a member's name and type", name, descriptor)
		}
		m.Name, m.Descriptor = f.Pool.UTF8(name), f.Pool.UTF8(descriptor)
		var err error
		if m.Attributes, err = ParseAttributes(r, &f.Pool); err != nil {
			return nil, err
		}
	}
	return members, nil
}
