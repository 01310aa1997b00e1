package invoke

import (
	"errors"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/linking"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

const methodHandleNatives = "java/lang/invoke/MethodHandleNatives"

// NewLinker returns the linker for one VM.
func NewLinker() rt.Linker { return new(linker) }

type linker struct {
	// lambdas counts the lambda classes, for their names.
	lambdas atomic.Int64
}

// errUnusual says that a call site is not of a shape that is linked directly.
var errUnusual = errors.New("the call site needs its bootstrap method")

// A resolver resolves constants of one class's pool.
type resolver struct {
	t      *rt.Thread
	caller *loader.Class
	// edition is the caller's whose constants are being linked.
	edition *loader.Edition
	// depth counts the dynamic constants that are waiting for the present one as an argument.
	depth int
}

// A site is a Dynamic or an InvokeDynamic entry.
type site struct {
	resolver
	index            uint16
	name, descriptor string
	classfile.Bootstrap
}

func (r resolver) pool() *classfile.Pool { return r.edition.Pool() }

func (r resolver) malformed(format string, args ...any) error {
	return rt.Errorf(loader.ClassFormatError, format+" in class file %s", append(args, r.caller.Name)...)
}

func (r resolver) site(index uint16) (site, error) {
	bootstrap, name, descriptor := r.pool().Member(index)
	s := site{r, index, name, descriptor, r.edition.File.Bootstrap(bootstrap)}
	unloadable := func(argument uint16) bool { return r.pool().ConstantType(argument) == classfile.Void }
	if r.pool().Tag(s.Handle) != classfile.TagMethodHandle || slices.ContainsFunc(s.Arguments, unloadable) {
		return s, r.malformed("Invalid bootstrap method %d", bootstrap)
	}
	return s, nil
}

func (l *linker) LinkCallSite(t *rt.Thread, caller *loader.Edition, index uint16) (*loader.Resolution, error) {
	s, err := resolver{t: t, caller: caller.Class(), edition: caller}.site(index)
	if err != nil {
		return nil, err
	}
	switch m, err := l.linkDirectly(s); {
	case err == nil:
		return &loader.Resolution{Method: m}, nil
	case err != errUnusual:
		return nil, err
	}
	link, arguments, err := s.prepareUpcall("linkCallSite", s.methodType)
	if err != nil {
		return nil, err
	}
	return s.linkWithAppendix(link, arguments...)
}

// linkDirectly knows a bootstrap method by its name alone, since only the JDK can define classes in java.lang.
func (l *linker) linkDirectly(s site) (*loader.Method, error) {
	const (
		leading    = "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;"
		methodType = "Ljava/lang/invoke/MethodType;"
		handle     = "Ljava/lang/invoke/MethodHandle;"
		callSite   = ")Ljava/lang/invoke/CallSite;"
	)
	kind, member := s.pool().MethodHandle(s.Handle)
	if kind != classfile.RefInvokeStatic || s.pool().Tag(member) != classfile.TagMethodRef {
		return nil, errUnusual
	}
	class, name, descriptor := s.pool().Member(member)
	switch s.pool().ClassName(class) + "." + name + descriptor {
	case "java/lang/invoke/LambdaMetafactory.metafactory" + leading + methodType + methodType + handle + methodType + callSite:
		return l.linkLambda(s, false)
	case "java/lang/invoke/LambdaMetafactory.altMetafactory" + leading + methodType + "[" + objectType + callSite:
		return l.linkLambda(s, true)
	case "java/lang/invoke/StringConcatFactory.makeConcatWithConstants" + leading + methodType + stringType + "[" + objectType + callSite:
		return linkConcatenation(s)
	case "java/lang/runtime/ObjectMethods.bootstrap" + leading +
		"Ljava/lang/invoke/TypeDescriptor;Ljava/lang/Class;" + stringType + "[" + handle + ")" + objectType:
		return linkRecordMethod(s)
	case "java/lang/runtime/SwitchBootstraps.typeSwitch" + leading + methodType + "[" + objectType + callSite:
		return linkSwitch(s, false)
	case "java/lang/runtime/SwitchBootstraps.enumSwitch" + leading + methodType + "[" + objectType + callSite:
		return linkSwitch(s, true)
	}
	return nil, errUnusual
}

func (*linker) LinkPolymorphic(t *rt.Thread, caller *loader.Class, m *loader.Method) (*loader.Resolution, error) {
	r := resolver{t: t, caller: caller}
	methodType, err := r.methodType(m.Descriptor)
	if err != nil {
		return nil, err
	}
	name, err := t.Intern(m.Name)
	if err != nil {
		return nil, err
	}
	link, err := upcall(t, "linkMethod")
	if err != nil {
		return nil, err
	}
	return r.linkWithAppendix(link, caller, int32(classfile.RefInvokeVirtual), m.Class, name, methodType)
}

// upcall returns the method of MethodHandleNatives with that name. Its parameters vary with the JDK.
func upcall(t *rt.Thread, name string) (*loader.Method, error) {
	c, err := t.BootClass(methodHandleNatives)
	if err != nil {
		return nil, err
	}
	for i := range c.Methods {
		if c.Methods[i].Name == name {
			return &c.Methods[i], nil
		}
	}
	return nil, rt.Errorf(loader.NoSuchMethodError, "%v.%s", c, name)
}

// linkWithAppendix makes an up-call that returns a MemberName, and puts an appendix in the array that it gets last.
func (r resolver) linkWithAppendix(link *loader.Method, arguments ...any) (*loader.Resolution, error) {
	box, err := r.t.NewArray(r.t.VM.Known.Object, 1)
	if err != nil {
		return nil, err
	}
	member, err := r.t.Call(link, append(arguments, box)...)
	if err != nil {
		return nil, err
	}
	linked := &loader.Resolution{Method: linking.MemberTarget(r.t.VM, member.Ref())}
	if appendix := box.Element(0); !appendix.IsNull() {
		linked.Cell, err = r.caller.NewCell(appendix.Ref())
	}
	return linked, err
}

// prepareUpcall returns linkCallSite or linkDynamicConstant, with the arguments that both start with.
func (s site) prepareUpcall(name string, resolveType func(descriptor string) (rt.Handle, error)) (*loader.Method, []any, error) {
	link, err := upcall(s.t, name)
	if err != nil {
		return nil, nil, err
	}
	arguments := []any{s.caller}
	if strings.HasPrefix(link.Descriptor, "("+objectType+"I") {
		arguments = append(arguments, int32(s.index))
	}
	for _, resolve := range []func() (rt.Handle, error){
		func() (rt.Handle, error) { return s.boxedConstant(s.Handle) },
		func() (rt.Handle, error) { return s.t.Intern(s.name) },
		func() (rt.Handle, error) { return resolveType(s.descriptor) },
		s.staticArguments,
	} {
		argument, err := resolve()
		if err != nil {
			return nil, nil, err
		}
		arguments = append(arguments, argument)
	}
	return link, arguments, nil
}

// staticArguments returns null for none, else an Object[]. One argument goes alone unless it could be taken for either.
func (s site) staticArguments() (rt.Handle, error) {
	if len(s.Arguments) == 0 {
		return rt.Handle{}, nil
	}
	array, err := rt.MapToArray(s.t, s.t.VM.Known.Object, s.Arguments, s.boxedConstant)
	if err != nil || len(s.Arguments) > 1 {
		return array, err
	}
	if only := array.Element(0); !only.IsNull() && !only.Class().IsArray() {
		return only, nil
	}
	return array, nil
}
