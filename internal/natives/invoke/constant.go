package invoke

import (
	"github.com/fastjvm/fastjvm/internal/natives/reflection"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/boxing"
	"github.com/fastjvm/fastjvm/internal/rt/linking"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

func (*linker) LinkConstant(t *rt.Thread, caller *loader.Edition, index uint16) (*loader.Resolution, error) {
	return resolver{t: t, caller: caller.Class(), edition: caller}.linkConstant(index)
}

func (r resolver) linkConstant(index uint16) (_ *loader.Resolution, err error) {
	var object rt.Handle
	switch r.pool().Tag(index) {
	case classfile.TagMethodType:
		object, err = r.methodType(r.pool().Text(index))
	case classfile.TagMethodHandle:
		object, err = r.methodHandle(index)
	case classfile.TagDynamic:
		object, err = r.dynamicConstant(index)
	default:
		err = r.malformed("Constant pool entry %d cannot be loaded", index)
	}
	if err != nil {
		return nil, err
	}
	if of := r.pool().ConstantType(index); of != classfile.Reference {
		value, _ := boxing.Unbox(object, of) // Java has converted it
		return &loader.Resolution{Bits: uint64(value)}, nil
	}
	cell, err := r.caller.NewCell(object.Ref())
	return &loader.Resolution{Cell: cell}, err
}

// boxedConstant resolves a bootstrap method's argument.
func (r resolver) boxedConstant(index uint16) (rt.Handle, error) {
	if r.pool().Tag(index) == classfile.TagDynamic {
		// Resolving it from here, and not through the runtime, keeps count of the depth.
		r.depth++
		if _, err := r.edition.Resolve(r.t, index, func() (*loader.Resolution, error) { return r.linkConstant(index) }); err != nil {
			return rt.Handle{}, err
		}
	}
	constant, err := linking.Constant(r.t, r.edition, index)
	if of := r.pool().ConstantType(index); err == nil && of != classfile.Reference {
		return boxing.Box(r.t, constant.Bits, of)
	}
	return r.t.HoldCell(constant.Cell), err
}

func (r resolver) dynamicConstant(index uint16) (rt.Handle, error) {
	if r.depth > r.pool().Len() {
		return rt.Handle{}, r.t.StackOverflow() // it depends on itself (JVMS §5.4.3.6)
	}
	s, err := r.site(index)
	if err != nil {
		return rt.Handle{}, err
	}
	link, arguments, err := s.prepareUpcall("linkDynamicConstant", r.fieldType)
	if err != nil {
		return rt.Handle{}, err
	}
	return r.t.HoldResult(r.t.Call(link, arguments...))
}

func (r resolver) methodHandle(index uint16) (rt.Handle, error) {
	kind, member := r.pool().MethodHandle(index)
	classIndex, name, descriptor := r.pool().Member(member)
	named, err := r.edition.ResolveClass(r.t, classIndex)
	if err != nil {
		return rt.Handle{}, err
	}
	resolveType := r.methodType
	switch tag := r.pool().Tag(member); {
	case tag == classfile.TagFieldRef:
		resolveType = r.fieldType
	case named.IsInterface() != (tag == classfile.TagInterfaceMethodRef):
		is, should := "CONSTANT_MethodRef", "CONSTANT_InterfaceMethodRef"
		if !named.IsInterface() {
			is, should = should, is
		}
		return rt.Handle{}, rt.Errorf(loader.IncompatibleClassChangeError,
			"Inconsistent constant pool data in classfile for class %s. Method '%s' at index %d is %s and should be %s",
			named.Name, classfile.SourceSignature("", name, descriptor), index, is, should)
	}
	memberType, err := resolveType(descriptor)
	if err != nil {
		// HotSpot looks for the method before it loads the classes of its type.
		isMissing := func() bool {
			return named.LookupMethod(name, descriptor) == nil && named.PolymorphicMethod(name, descriptor) == nil
		}
		if kind >= classfile.RefInvokeVirtual && isMissing() && r.t.IsException(err, loader.NoClassDefFoundError) {
			r.t.Forget(err)
			err = rt.Errorf(loader.NoSuchMethodError, "'%s'", classfile.SourceSignature(named.String(), name, descriptor))
		}
		return rt.Handle{}, err
	}
	interned, err := r.t.Intern(name)
	if err != nil {
		return rt.Handle{}, err
	}
	return r.callUp("linkMethodHandleConstant", r.caller, int32(kind), named, interned, memberType)
}

func (r resolver) methodType(descriptor string) (rt.Handle, error) {
	s, err := r.signature(descriptor)
	if err != nil {
		return rt.Handle{}, err
	}
	parameters, err := reflection.Mirrors(r.t, s.parameters)
	if err != nil {
		return rt.Handle{}, err
	}
	return r.callUp("findMethodHandleType", s.result, parameters)
}

func (r resolver) fieldType(descriptor string) (rt.Handle, error) {
	if !classfile.IsFieldDescriptor(descriptor) {
		return rt.Handle{}, r.malformed("Illegal signature %q", descriptor)
	}
	c, err := r.loadType(descriptor)
	if err != nil {
		return rt.Handle{}, err
	}
	return r.t.Mirror(c)
}

func (r resolver) callUp(name string, arguments ...any) (rt.Handle, error) {
	m, err := upcall(r.t, name)
	if err != nil {
		return rt.Handle{}, err
	}
	return r.t.HoldResult(r.t.Call(m, arguments...))
}

// A signature is a method descriptor whose classes are resolved: a MethodType without the object.
type signature struct {
	descriptor string
	parameters []*loader.Class
	result     *loader.Class
}

func (r resolver) signature(descriptor string) (s signature, err error) {
	_, result, ok := classfile.ParseSignature(descriptor)
	if !ok {
		return s, r.malformed("Illegal signature %q", descriptor)
	}
	s.descriptor = descriptor
	for parameter := range classfile.Parameters(descriptor) {
		c, err := r.loadType(parameter)
		if err != nil {
			return s, err
		}
		s.parameters = append(s.parameters, c)
	}
	s.result, err = r.loadType(result)
	return s, err
}

func (r resolver) loadType(descriptor string) (*loader.Class, error) {
	c, err := r.caller.Loader.LoadType(r.t, descriptor)
	if err != nil {
		return nil, err
	}
	return c, r.caller.CheckAccess(c)
}
