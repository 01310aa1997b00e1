package invoke

import (
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A lambda is a call site of LambdaMetafactory, with its static arguments resolved.
type lambda struct {
	// The site's name is that of the interface's method.
	site
	// factory takes what is captured, and gives the functional interface.
	factory    signature
	interfaces []*loader.Class
	// methods are the erased forms in which the interface's method is implemented: its own, then the bridges.
	methods []signature
	// dynamic is the form that is enforced at each call.
	dynamic      signature
	body         lambdaBody
	serializable bool
}

// A lambdaBody is the method that does a lambda's work.
type lambdaBody struct {
	kind   classfile.RefKind
	named  *loader.Class
	method *loader.Method
	// signature is the method handle's: a receiver is its first parameter, and a constructor has a result.
	signature
}

// The flags of altMetafactory.
const (
	flagSerializable = 1 << iota
	flagMarkers
	flagBridges
)

func (l *linker) linkLambda(s site, alternate bool) (*loader.Method, error) {
	fn := &lambda{site: s}
	if err := fn.resolve(alternate); err != nil {
		return nil, err
	}
	if !fn.isWellFormed() || !fn.fitsBody() {
		return nil, errUnusual
	}
	return fn.generate(l.lambdas.Add(1))
}

// next takes a static argument, which must have the given tag.
func (s *site) next(tag classfile.Tag) (index uint16, err error) {
	if len(s.Arguments) == 0 || s.pool().Tag(s.Arguments[0]) != tag {
		return 0, errUnusual
	}
	index, s.Arguments = s.Arguments[0], s.Arguments[1:]
	return index, nil
}

func (s *site) nextSignature() (signature, error) {
	index, err := s.next(classfile.TagMethodType)
	if err != nil {
		return signature{}, err
	}
	return s.signature(s.pool().Text(index))
}

func (s *site) nextClass() (*loader.Class, error) {
	index, err := s.next(classfile.TagClass)
	if err != nil {
		return nil, err
	}
	return s.edition.ResolveClass(s.t, index)
}

// appendCounted takes a count, and appends that many static arguments to list.
func appendCounted[T any](s *site, list []T, next func() (T, error)) ([]T, error) {
	index, err := s.next(classfile.TagInteger)
	for count := s.pool().Bits(index); count > 0 && err == nil; count-- {
		var item T
		item, err = next()
		list = append(list, item)
	}
	return list, err
}

func (fn *lambda) resolve(alternate bool) (err error) {
	if fn.factory, err = fn.signature(fn.descriptor); err != nil {
		return err
	}
	erased, err := fn.nextSignature()
	if err != nil {
		return err
	}
	fn.interfaces, fn.methods = []*loader.Class{fn.factory.result}, []signature{erased}
	if err := fn.resolveBody(); err != nil {
		return err
	}
	if fn.dynamic, err = fn.nextSignature(); err != nil || !alternate {
		return err
	}
	index, err := fn.next(classfile.TagInteger)
	flags := fn.pool().Bits(index)
	if flags&flagMarkers != 0 {
		fn.interfaces, err = appendCounted(&fn.site, fn.interfaces, fn.nextClass)
	}
	if flags&flagBridges != 0 && err == nil {
		fn.methods, err = appendCounted(&fn.site, fn.methods, fn.nextSignature)
	}
	fn.serializable = flags&flagSerializable != 0
	return err
}

func (fn *lambda) resolveBody() error {
	handle, err := fn.next(classfile.TagMethodHandle)
	if err != nil {
		return err
	}
	kind, member := fn.pool().MethodHandle(handle)
	if kind < classfile.RefInvokeVirtual {
		return errUnusual
	}
	classIndex, name, descriptor := fn.pool().Member(member)
	named, err := fn.edition.ResolveClass(fn.t, classIndex)
	if err != nil {
		return err
	}
	handleType, err := fn.signature(descriptor)
	if err != nil {
		return err
	}
	m, err := named.ResolveMethod(fn.t, fn.caller, name, descriptor, fn.pool().Tag(member) == classfile.TagInterfaceMethodRef)
	if err != nil || m.Polymorphic || named.IsArray() || name == "<clinit>" ||
		m.IsStatic() != (kind == classfile.RefInvokeStatic) || (name == "<init>") != (kind == classfile.RefNewInvokeSpecial) {
		return errUnusual
	}
	// Such a member can be used only on the caller's own instances (JVMS §5.4.3.5).
	restricted := m.Flags.Has(classfile.Protected) && !m.IsStatic() && !fn.caller.SharesPackageWith(m.Class)
	switch {
	case restricted, kind == classfile.RefInvokeSpecial && (m.Class != fn.caller || !m.Flags.Has(classfile.Private)):
		return errUnusual
	case kind == classfile.RefNewInvokeSpecial:
		handleType.result = named
	case kind != classfile.RefInvokeStatic:
		handleType.parameters = slices.Insert(handleType.parameters, 0, named)
	}
	fn.body = lambdaBody{kind, named, m, handleType}
	return nil
}

// isWellFormed reports whether a class can have the lambda's interfaces and methods, and whether each of those admits the dynamic form.
func (fn *lambda) isWellFormed() bool {
	for i, c := range fn.interfaces {
		if !c.IsInterface() || slices.Contains(fn.interfaces[:i], c) {
			return false
		}
	}
	for i, m := range fn.methods {
		repeats := slices.ContainsFunc(fn.methods[:i], func(earlier signature) bool { return earlier.descriptor == m.descriptor })
		parametersFit := slices.EqualFunc(fn.dynamic.parameters, m.parameters, (*loader.Class).IsSubtypeOf)
		if repeats || !parametersFit || !fn.dynamic.result.IsSubtypeOf(m.result) {
			return false
		}
	}
	const maxSlots = 253 // a method's limit, less a receiver and a method handle
	captured, _, _ := classfile.ParseSignature(fn.descriptor)
	passed, _, _ := classfile.ParseSignature(fn.dynamic.descriptor)
	return max(captured, passed) <= maxSlots && len(fn.Arguments) == 0 &&
		fn.name != "" && fn.name != entryName && !strings.ContainsAny(fn.name, ".;[/<>")
}

// fitsBody reports whether the captured values and the dynamic form suit the body, by LambdaMetafactory's rules.
func (fn *lambda) fitsBody() bool {
	given := slices.Concat(fn.factory.parameters, fn.dynamic.parameters)
	if len(given) != len(fn.body.parameters) {
		return false
	}
	hasReceiver := fn.body.kind != classfile.RefInvokeStatic && fn.body.kind != classfile.RefNewInvokeSpecial
	for i, wanted := range fn.body.parameters {
		var fits bool
		switch {
		case i == 0 && hasReceiver:
			fits = given[i].IsSubtypeOf(wanted)
		case i < len(fn.factory.parameters):
			fits = given[i] == wanted
		default:
			fits = fn.converts(given[i], wanted, false)
		}
		if !fits {
			return false
		}
	}
	if fn.dynamic.result.Type == classfile.Void {
		return true
	}
	return fn.body.result.Type != classfile.Void && fn.converts(fn.body.result, fn.dynamic.result, true)
}
