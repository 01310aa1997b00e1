package loader

import (
	"unsafe"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A ClassTrait is something that the VM must know of a class of the JDK. Traits come from the table in special.go.
type ClassTrait uint32

// ClassTraitsOffset is where machine code finds them in a Class.
const ClassTraitsOffset = int32(unsafe.Offsetof(Class{}.traits))

// The traits of classes. Subclasses have those in inheritedTraits too.
const (
	// TrustsFinals says that the library never changes the class's final instance fields.
	TrustsFinals ClassTrait = 1 << iota
	// NamesArenas says that an instance keeps more classes alive than its own. The runtime knows which.
	NamesArenas
	// SkipsAccessChecks marks the accessors that reflection generates.
	SkipsAccessChecks
	// MethodAccessor marks the classes through which Method.invoke makes its call.
	MethodAccessor
	// DeclaresPolymorphic marks the classes that have signature polymorphic methods (JVMS §2.9.3).
	DeclaresPolymorphic
	// StackWalker marks the classes whose frames a stack walk leaves out at its start.
	StackWalker
	// Cloneable marks the classes that implement java.lang.Cloneable.
	Cloneable
	// RecordBase and EnumBase are java.lang.Record and java.lang.Enum.
	RecordBase
	EnumBase
	// ReflectedField is java.lang.reflect.Field.
	ReflectedField
	// VirtualThread is the class of virtual threads on a VM without continuations.
	VirtualThread
	// RootThreadContainer is the container of the threads that are in no executor.
	RootThreadContainer
	// BuiltInLoader marks the JDK's three class loaders, which are never unloaded.
	BuiltInLoader
	// PlatformLoader is the one of those whose classes are trusted as the boot loader's are.
	PlatformLoader
	// ReflectionLoader is the loader of generated accessors, which see what its parent's classes see.
	ReflectionLoader
	// InsideLock marks the classes whose frames lie between code that wants a lock and the wait for it.
	InsideLock
	// LockState marks the nested classes on which a thread parks for one of the library's locks.
	LockState
	// Ownable marks the synchronizers that record an owner.
	Ownable
	// LockCode marks the classes of the library's locks and conditions, whose state is half changed while their methods run.
	LockCode
	// Parker is the one of those that only parks and unparks.
	Parker
	// SetUpCode is SetsUp for every method of a class.
	SetUpCode
	// InitializerError is java.lang.ExceptionInInitializerError.
	InitializerError
	// HasOnlyConstants says that the class's initialiser does nothing but set its static fields, to the same in every run.
	HasOnlyConstants
	// UsesArchive says that its static fields get their objects from Archived ones, if those are set.
	UsesArchive

	inheritedTraits = NamesArenas | MethodAccessor | StackWalker | Cloneable | LockState | Ownable
)

// Is reports whether the class has one of the traits.
func (c *Class) Is(traits ClassTrait) bool { return c.traits&traits != 0 }

// A FieldTrait is something that the VM must know of a field of the JDK.
type FieldTrait uint8

// The traits of fields.
const (
	// ChangedByVM says that the field can change at any safepoint, with no store to it in any bytecode, be it final or not.
	ChangedByVM FieldTrait = 1 << iota
	// Referent is the field of a java.lang.ref.Reference that the collector does not trace.
	Referent
	// TrustedFinal is TrustsFinals for one field.
	TrustedFinal
	// CallSiteTarget is the field whose changes machine code is told of.
	CallSiteTarget
	// Stable fields change at most once, from their default value. So do the elements of arrays in them.
	Stable
	// Archived static fields may be set before their class is initialised.
	Archived
	// DowncallTarget holds the Address of the native method that makes a foreign call.
	DowncallTarget
)

// Is reports whether the field has one of the traits.
func (f *Field) Is(traits FieldTrait) bool { return f.traits&traits != 0 }

// IsTrustedFinal reports whether not even reflection may change the field.
func (f *Field) IsTrustedFinal() bool {
	return f.Flags.Has(classfile.Final) && (f.IsStatic() || f.Class.Hidden || f.Class.IsRecord())
}

// FirstStrictFinalVersion is the first version of class files in which only an initializer may set a final field.
const FirstStrictFinalVersion = 53

// IsConstant reports whether the field keeps its value once its class is initialised or its object constructed.
func (f *Field) IsConstant() bool {
	c := f.Class
	switch {
	case !f.Flags.Has(classfile.Final) || f.Is(ChangedByVM):
		return false
	case min(c.File.Major, c.Latest().File.Major) < FirstStrictFinalVersion && f.isSetOutsideInitializer():
		return false
	}
	return f.IsTrustedFinal() || f.Is(TrustedFinal) || c.Is(TrustsFinals)
}

// isSetOutsideInitializer goes by name alone, and reads the class's code once.
func (f *Field) isSetOutsideInitializer() bool {
	c := f.Class
	names := c.setLate.Load()
	if names == nil {
		names = new(c.fieldsSetOutsideInitializers())
		c.setLate.Store(names)
	}
	return (*names)[f.Name]
}

func (c *Class) fieldsSetOutsideInitializers() map[string]bool {
	names := map[string]bool{}
	for i := range c.Methods {
		m := c.Methods[i].Current()
		if m.Name == "<clinit>" {
			continue
		}
		for _, in := range classfile.Instructions(m.codeInFile().Bytes) {
			if in.Op == classfile.Putstatic || in.Op == classfile.Putfield && !m.IsConstructor() {
				_, name, _ := m.Pool().Member(uint16(in.A))
				names[name] = true
			}
		}
	}
	return names
}

// A MethodTrait is something that the VM must know of a method of the JDK, from an annotation or from the table in special.go.
type MethodTrait uint32

// The traits of methods.
const (
	// HiddenFrame methods are left out of stack traces. Every method of a hidden class is one.
	HiddenFrame MethodTrait = 1 << iota
	CallerSensitive
	ForceInline
	DontInline
	CompiledLambdaForm
	// AccessesArena marks the methods that check that an arena is open and then use its memory.
	AccessesArena
	// CallMachinery only passes on a reflective call or a method handle's, and so is nobody's caller.
	CallMachinery
	// BindsScopedValues says that the first parameter holds bindings, which the VM may look for in the frame.
	BindsScopedValues
	// Privileged is the method in whose frame the security manager finds a context and a caller.
	Privileged
	// ListsThreads marks the methods that return all threads.
	ListsThreads
	// FindsImage is how the reader of the JDK's image finds its file, by reflection.
	FindsImage
	// ReplacedByNative methods run as natives, although they have bytecode.
	ReplacedByNative
	// Trampoline marks MethodHandle.invokeBasic and the linkTo methods.
	Trampoline
	// LinksExactly is the trampoline that does not dispatch on its receiver, and LinksToNative the one for C functions.
	LinksExactly
	LinksToNative
	// CompilesWell methods have a Go intrinsic that beats closures, but not their own machine code.
	CompilesWell
	// CompilesWellIfShort methods have one that beats their machine code only beyond a SizeLimit.
	CompilesWellIfShort
	// SetsUp marks work whose failure lasts, such as a class's initialiser.
	SetsUp
	// BuildsThrowable methods are left out at the top of a stack trace, if they are the throwable's own.
	BuildsThrowable

	// An intrinsic that is onlyAsCandidate gives other results than the bytecode, as HotSpot's does in the releases that have one.
	onlyAsCandidate
	intrinsicCandidate
	annotationsRead
	overridden
	// A method is instrumented if its bytecode is an agent's, revised if it is of a later edition, and replaced once it is outdated.
	instrumented
	revised
	replaced
)

// Has reports whether the method has one of the traits.
func (m *Method) Has(traits MethodTrait) bool {
	if m.traits.Load()&uint32(annotationsRead) == 0 {
		m.traits.Or(uint32(m.annotatedTraits() | annotationsRead))
	}
	return MethodTrait(m.traits.Load())&traits != 0
}

// KeepsBytecode reports whether the method must do without its intrinsic: in this release, or because an agent has changed it.
func (m *Method) KeepsBytecode() bool {
	return m.listed(instrumented|replaced) || m.listed(onlyAsCandidate) && !m.Has(intrinsicCandidate)
}

// listed is Has for the traits that only the table gives. It spares the reading of annotations.
func (m *Method) listed(traits MethodTrait) bool { return MethodTrait(m.traits.Load())&traits != 0 }

func (m *Method) annotatedTraits() (found MethodTrait) {
	c := m.Class
	found = specialNames[m.Name]
	if c.Is(SetUpCode) {
		found |= SetsUp
	}
	if c.Hidden || m.Polymorphic {
		found |= HiddenFrame
	}
	if c.Is(MethodAccessor) {
		found |= CallMachinery
	}
	if !c.Trusted {
		return found
	}
	for annotation := range m.Attributes.Annotations(m.Pool()) {
		found |= methodAnnotations[annotation.Type]
	}
	if m.listed(DontInline) {
		found &^= ForceInline
	}
	return found
}
