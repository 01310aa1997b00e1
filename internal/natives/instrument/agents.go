// Package instrument is the VM's side of java.lang.instrument: it starts Java agents, shows them classes, and redefines classes for them.
//
// Invariants:
//   - Until the first agent is loaded, nothing here runs.
//   - An agent is not shown the classes that its own transformers cause to be loaded on the same thread.
//   - A request to redefine several classes changes all of them in one stop of the world, or none.
package instrument

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

const implementation = "sun/instrument/InstrumentationImpl"

// Agents are those of one VM. They implement rt.Agents. The zero value has none.
type Agents struct {
	// OnFirstLate, unless nil, is called when the first agent arrives, if that is after the VM has started. It must reach no safepoint.
	OnFirstLate func()

	// mu guards the rest, and each agent's prefixes. Nobody reaches a safepoint while holding it.
	mu sync.Mutex
	// all is only appended to. Java knows an agent by its index.
	all []*agent
	// unshown are the classes that may have been loaded ahead of the program, before there was an agent.
	unshown map[*loader.Class]bool
	// readers are the named modules that have been given access to the agents' classes.
	readers map[int32]*loader.Module
}

// A kind tells the two lists of an agent's transformers apart. They are called in this order.
type kind int

const (
	plain kind = iota
	retransforming
	kinds
)

type agent struct {
	*Jar
	// object is its Instrumentation. It is set before there are any transformers.
	object          *rt.Global
	hasTransformers [kinds]atomic.Bool
	prefixes        [kinds][]string
	// busy has each *rt.Thread that is in one of its transformers.
	busy sync.Map
}

func (a *Agents) list() []*agent {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.all
}

// Premain starts the agent of a -javaagent option, whose BootClassPath the VM already has.
func (a *Agents) Premain(t *rt.Thread, jar *Jar) error {
	t.VM.Classes.HasAgents.Store(true)
	if err := AppendToClassPath(t, jar.Path); err != nil {
		return err
	}
	return a.start(t, jar, "loadClassAndCallPremain", false)
}

// Agentmain starts an agent in a VM that is running. With warns, the class library says so where it knows how.
func (a *Agents) Agentmain(t *rt.Thread, jar *Jar, warns bool) error {
	if !t.VM.Classes.HasAgents.Swap(true) {
		a.noteUnshown(t)
		if a.OnFirstLate != nil {
			a.OnFirstLate()
		}
	}
	t.VM.Classes.Path.Append(jar.BootClassPath...)
	return a.start(t, jar, "loadClassAndCallAgentmain", warns)
}

func (a *Agents) start(t *rt.Thread, jar *Jar, entry string, warns bool) error {
	defer t.Release(t.Held())
	if (jar.CanRedefine || jar.CanRetransform) && !t.VM.Classes.MayRedefine.Load() {
		t.StopTheWorld(func() { t.VM.Engine.ExpectRedefinitions(t.VM) })
	}
	ag := &agent{Jar: jar}
	object, err := newInstrumentation(t, a.add(ag), jar, warns)
	if err != nil {
		return err
	}
	ag.object = t.NewGlobal(object.Ref())
	var options rt.Handle
	if jar.HasOptions {
		if options, err = t.NewString(jar.Options); err != nil {
			return err
		}
	}
	_, err = t.CallVirtual(object, entry, "(Ljava/lang/String;Ljava/lang/String;)V", jar.Class, options)
	return err
}

func (a *Agents) add(ag *agent) (index int64) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.all = append(a.all, ag)
	return int64(len(a.all) - 1)
}

func newInstrumentation(t *rt.Thread, index int64, jar *Jar, warns bool) (rt.Handle, error) {
	class, err := t.BootClass(implementation)
	if err != nil {
		return rt.Handle{}, err
	}
	if class.DeclaredMethod("<init>", "(JZZZ)V") != nil {
		return t.New(implementation, "(JZZZ)V", index, jar.CanRedefine, jar.CanPrefixNatives, warns)
	}
	return t.New(implementation, "(JZZ)V", index, jar.CanRedefine, jar.CanPrefixNatives)
}

// IsAvailable reports whether the module java.instrument has been defined.
func IsAvailable(vm *rt.VM) bool { return vm.Classes.Boot.ModuleOf("sun/instrument").IsNamed() }

// AppendToClassPath has the system class loader search a jar too.
func AppendToClassPath(t *rt.Thread, path string) error {
	defer t.Release(t.Held())
	system, err := t.HoldResult(t.CallStatic("java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;"))
	if err != nil {
		return err
	}
	appendTo := system.Class().LookupMethod("appendToClassPathForInstrumentation", "(Ljava/lang/String;)V")
	if appendTo == nil || appendTo.IsStatic() {
		return rt.Errorf(rt.UnsupportedOperationException, "Not supported")
	}
	name, err := posix.Decode(t, path)
	if err == nil {
		_, err = t.Call(appendTo, system, name)
	}
	return err
}

// Unprefixed implements rt.Agents. Prefixes come off in the opposite order to that in which transformers put them on.
func (a *Agents) Unprefixed(native *loader.Method) *loader.Method {
	a.mu.Lock()
	defer a.mu.Unlock()
	name := native.Name
	for _, k := range []kind{retransforming, plain} {
		for _, ag := range slices.Backward(a.all) {
			for _, prefix := range slices.Backward(ag.prefixes[k]) {
				name = strings.TrimPrefix(name, prefix)
			}
		}
	}
	if wrapper := native.Class.DeclaredMethod(name, native.Descriptor); name != native.Name && wrapper != nil && !wrapper.IsNative() {
		return wrapper
	}
	return nil
}
