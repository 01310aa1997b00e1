package classfile

import (
	"encoding/binary"
	"iter"
	"unsafe"
)

// Attributes is an undecoded attribute table, without its count. It is a string only because that is smaller than a slice.
type Attributes string

func (a Attributes) bytes() []byte { return unsafe.Slice(unsafe.StringData(string(a)), len(a)) }

// ParseAttributes takes an attribute table with its count.
func ParseAttributes(r *Reader, pool *Pool) (Attributes, error) {
	count := r.U2()
	start := r.at
	for range count {
		if name := r.U2(); pool.Tag(name) != TagUTF8 {
			return "", formatError("Invalid attribute name index %d", name)
		}
		r.Bytes(int(r.U4()))
	}
	table := r.data[start:r.at]
	return Attributes(unsafe.String(unsafe.SliceData(table), len(table))), nil
}

// All yields the name and the body of each attribute.
func (a Attributes) All(pool *Pool) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for r := (Reader{data: a.bytes()}); !r.Done(); {
			if !yield(pool.UTF8(r.U2()), r.Bytes(int(r.U4()))) {
				return
			}
		}
	}
}

// Find returns the body of the first attribute of that name, or nil.
func (a Attributes) Find(pool *Pool, name string) []byte {
	const headerSize = 6
	for rest := a.bytes(); len(rest) >= headerSize; {
		end := min(headerSize+int(binary.BigEndian.Uint32(rest[2:])), len(rest))
		if pool.UTF8(uint16(u2(rest, 0))) == name {
			return rest[headerSize:end:end]
		}
		rest = rest[end:]
	}
	return nil
}

// Index returns the pool index that an attribute such as Signature consists of, or 0.
func (a Attributes) Index(pool *Pool, name string) uint16 { return NewReader(a.Find(pool, name)).U2() }

// Indexes returns the pool indexes that an attribute such as Exceptions lists.
func (a Attributes) Indexes(pool *Pool, name string) []uint16 {
	return NewReader(a.Find(pool, name)).Indexes()
}

// A VisibleAnnotation is a run-time visible annotation, as far as the VM needs it.
type VisibleAnnotation struct {
	// Type is a descriptor.
	Type string
	// Value is the annotation's element if it has just one and that is a string.
	Value string
}

// Annotations yields the run-time visible annotations. It stops at one that is cut short.
func (a Attributes) Annotations(pool *Pool) iter.Seq[VisibleAnnotation] {
	return func(yield func(VisibleAnnotation) bool) {
		r := Reader{data: a.Find(pool, "RuntimeVisibleAnnotations")}
		for range r.U2() {
			annotation := VisibleAnnotation{Type: pool.UTF8(r.U2())}
			pairs := r
			skipAnnotationPairs(&r)
			if count, _, tag := pairs.U2(), pairs.U2(), pairs.U1(); count == 1 && tag == 's' {
				annotation.Value = pool.UTF8(pairs.U2())
			}
			if r.failed || !yield(annotation) {
				return
			}
		}
	}
}

// Annotation finds the run-time visible annotation of a type, which is a descriptor.
func (a Attributes) Annotation(pool *Pool, descriptor string) (_ VisibleAnnotation, found bool) {
	for annotation := range a.Annotations(pool) {
		if annotation.Type == descriptor {
			return annotation, true
		}
	}
	return VisibleAnnotation{}, false
}

func skipAnnotationPairs(r *Reader) {
	for range r.U2() {
		r.U2()
		skipAnnotationValue(r)
	}
}

func skipAnnotationValue(r *Reader) {
	switch r.U1() {
	case 'e':
		r.U4()
	case '@':
		r.U2()
		skipAnnotationPairs(r)
	case '[':
		for range r.U2() {
			skipAnnotationValue(r)
		}
	default:
		r.U2()
	}
}

// SourceFile returns the name of the source file, or "".
func (f *File) SourceFile() string { return f.Pool.UTF8(f.Attributes.Index(&f.Pool, "SourceFile")) }

// A Bootstrap is an entry of the BootstrapMethods attribute.
type Bootstrap struct {
	Handle    uint16
	Arguments []uint16
}

// Bootstrap decodes one entry of the BootstrapMethods attribute. Its Handle is 0 if there is no such entry.
func (f *File) Bootstrap(index uint16) Bootstrap {
	r := NewReader(f.Attributes.Find(&f.Pool, "BootstrapMethods"))
	if index >= r.U2() {
		return Bootstrap{}
	}
	for range index {
		r.U2()
		r.Bytes(2 * int(r.U2()))
	}
	return Bootstrap{r.U2(), r.Indexes()}
}

// An InnerClass is an entry of the InnerClasses attribute. Outer and Name may be 0.
type InnerClass struct {
	Inner, Outer, Name uint16
	Flags              Flags
}

// InnerClasses decodes the InnerClasses attribute.
func (f *File) InnerClasses() []InnerClass {
	r := NewReader(f.Attributes.Find(&f.Pool, "InnerClasses"))
	list := make([]InnerClass, r.U2())
	for i := range list {
		list[i] = InnerClass{r.U2(), r.U2(), r.U2(), Flags(r.U2()) & NestedFlags}
	}
	return list
}

// OwnInnerClass returns the entry of InnerClasses that describes the file's own class.
func (f *File) OwnInnerClass() (entry InnerClass, found bool) {
	for _, entry := range f.InnerClasses() {
		if f.Pool.ClassName(entry.Inner) == f.Name {
			return entry, true
		}
	}
	return InnerClass{}, false
}

// Attribute returns the body of an attribute of the class, or nil. One that is newer than the file means nothing (JVMS §4.7).
func (f *File) Attribute(name string) []byte {
	var since uint16
	switch name {
	case "EnclosingMethod":
		since = 49
	case "NestHost", "NestMembers":
		since = 55
	case "Record":
		since = 60
	case "PermittedSubclasses":
		since = 61
	}
	if f.Major < since {
		return nil
	}
	return f.Attributes.Find(&f.Pool, name)
}

// RecordComponents decodes the Record attribute; isRecord is false if there is none.
func (f *File) RecordComponents() (components []Member, isRecord bool) {
	body := f.Attribute("Record")
	r := NewReader(body)
	for range r.U2() {
		component := Member{Name: f.Pool.UTF8(r.U2()), Descriptor: f.Pool.UTF8(r.U2())}
		var err error
		if component.Attributes, err = ParseAttributes(r, &f.Pool); err != nil {
			return nil, false
		}
		components = append(components, component)
	}
	return components, body != nil
}
