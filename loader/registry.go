// Package loader turns class files into linked classes (JVMS chapter 5).
//
// Go finds only the boot loader's classes, in the JDK's image and its BootPath. Every other
// loader is a Java object that the package reaches through an Env. The package
// never allocates a Java object and never holds a lock while it calls an Env,
// so it cannot delay a collection. Initialisation runs Java code and belongs to
// the runtime.
//
// Our own memory holds the addresses of Class and Method values, where Go's
// collector cannot see them. That is sound because Go does not move them and
// the Registry keeps them until their arena is unloaded.
package loader

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/jimage"
	"github.com/fastjvm/fastjvm/loader/ledger"
)

// An Env is the Java thread on whose behalf classes are loaded.
type Env interface {
	// LoadInJava asks a loader's Java object for a class. If there is none, the error is a NoClassDefFoundError.
	LoadInJava(l *Loader, name string) (*Class, error)
	// AsLinkageError returns the Error to give next time if err is a LinkageError, else nil (JVMS §5.4.3).
	AsLinkageError(err error) *Error
	// Forget says that an error will not be passed on.
	Forget(err error)
	// Defining returns the thread's own list of the classes whose supertypes it is loading.
	Defining() *[]Definition
	// Defined is told of each new class, and of its DefineOptions.Source.
	Defined(c *Class, source string)
}

// A Definition is a class on its way to being defined.
type Definition struct {
	loader *Loader
	name   string
}

// A Registry holds every loader, module and class of one VM.
type Registry struct {
	Heap  *heap.Heap    `freeze:"-"`
	Image *jimage.Image `freeze:"-"`
	Path  *BootPath     `freeze:"-"`
	Boot  *Loader
	// JavaBase exists from the start, before Java defines it.
	JavaBase *Module
	// Object is java.lang.Object.
	Object *Class
	// EnablePreview admits class files that use the JDK's preview features.
	EnablePreview bool
	Verification  Verification
	Contention    Contention
	// Ledger, unless nil, spares classes the checks that they have passed in an earlier run.
	Ledger *ledger.Ledger `freeze:"-"`
	// HasAgents is set once an agent has been loaded, and MayRedefine once one may redefine classes.
	HasAgents, MayRedefine atomic.Bool
	// VerifierMemory belongs to package verify.
	VerifierMemory sync.Pool `freeze:"-"`

	workspaces    sync.Pool             `freeze:"-"`
	uncompiled    func(*Method) uintptr `freeze:"-"`
	primitives    [26]*Class            // by descriptor letter
	arrayTypes    []*Class              // the interfaces of every array
	classCount    atomic.Int64
	unloadedCount atomic.Int64
	hiddenClasses atomic.Uint64

	mu          sync.Mutex // guards what follows, and every loader's tables
	loaders     table[Loader]
	modules     table[Module]
	constraints map[string][]*constraint `freeze:"-"`
	// These have every class, by the lifetime of its arena.
	permanent, collectable []*Class
}

// NewRegistry loads java.lang.Object and makes the primitive classes. path may be nil. uncompiled gives a Method.Machine.
func NewRegistry(env Env, h *heap.Heap, image *jimage.Image, path *BootPath, uncompiled func(*Method) uintptr) (*Registry, error) {
	r := new(Registry)
	r.attach(h, image, path, uncompiled)
	r.Boot = r.NewLoader("'bootstrap'", heap.Permanent)
	r.JavaBase = r.newModule(r.Boot, "java.base")
	var err error
	if r.Object, err = r.Boot.Load(env, "java/lang/Object"); err != nil {
		return nil, err
	}
	for _, name := range []string{"java/lang/Cloneable", "java/io/Serializable"} {
		c, err := r.Boot.Load(env, name)
		if err != nil {
			return nil, err
		}
		r.arrayTypes = append(r.arrayTypes, c)
	}
	for _, letter := range "VZBCSIJFD" {
		if r.primitives[letter-'A'], err = r.newPrimitive(classfile.Type(letter)); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (r *Registry) attach(h *heap.Heap, image *jimage.Image, path *BootPath, uncompiled func(*Method) uintptr) {
	r.Heap, r.Image, r.Path = h, image, cmp.Or(path, &BootPath{})
	r.uncompiled, r.constraints = uncompiled, map[string][]*constraint{}
}

// Primitive returns the class of a primitive type or of void.
func (r *Registry) Primitive(t classfile.Type) *Class { return r.primitives[t-'A'] }

// ClassCount returns the number of classes defined so far, without arrays.
func (r *Registry) ClassCount() int64 { return r.classCount.Load() }

// LoaderAt returns the loader with the given Index.
func (r *Registry) LoaderAt(index int32) *Loader {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.loaders.values[index]
}

// Classes returns every class, array class and primitive class.
func (r *Registry) Classes() []*Class {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Concat(r.permanent, r.collectable)
}

// considerReleasingImage follows each definition. Most of a class file is read only once, and the kernel maps its neighbours too.
func (r *Registry) considerReleasingImage() {
	const first, interval = 768, 256 // a small program never gets there
	if count := r.ClassCount(); count >= first && count%interval == 0 {
		r.Image.Release()
	}
}

// HasBootClassIn reports whether the boot loader has defined a class of a package.
func (r *Registry) HasBootClassIn(pkg string) bool {
	isOne := func(c *Class) bool { return c.Loader.IsBoot() && c.File != nil && c.Package() == pkg }
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.ContainsFunc(r.permanent, isOne) || slices.ContainsFunc(r.collectable, isOne)
}
