package rt

import (
	"fmt"
	"slices"
	"sync"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/verify"
)

// An initTable has the classes whose initialisation is under way or has failed. No thread reaches a safepoint with mu held.
type initTable struct {
	mu       sync.Mutex
	changed  sync.Cond
	progress map[*loader.Class]*initProgress
}

// finish records how the initialisation of c has ended. failed is nil if it succeeded.
func (table *initTable) finish(c *loader.Class, failed *initProgress) {
	table.mu.Lock()
	defer table.mu.Unlock()
	if failed != nil {
		table.progress[c] = failed
	} else {
		delete(table.progress, c)
		c.Initialized.Store(true)
	}
	table.changed.Broadcast()
}

func (table *initTable) forget(unloaded *loader.Class) {
	table.mu.Lock()
	defer table.mu.Unlock()
	delete(table.progress, unloaded)
}

func (table *initTable) wakeAll() {
	table.mu.Lock()
	defer table.mu.Unlock()
	table.changed.Broadcast()
}

// An initProgress records an initialisation that is under way or has failed.
type initProgress struct {
	thread *Thread
	// failure says why it failed, and is the cause of the errors that later uses get.
	failure *loader.Error
	// trace is where it failed.
	trace []TraceEntry
}

// Initialize initialises a class unless that is done, or under way in this thread (JVMS §5.5).
func (t *Thread) Initialize(c *loader.Class) error {
	if c.Initialized.Load() {
		return nil
	}
	return t.initialize(c)
}

func (t *Thread) initialize(c *loader.Class) error {
	// A lack of memory while preparing is no lasting failure, so the superclasses are prepared before c is claimed.
	for next := c; next != nil && !next.Initialized.Load(); next = next.Super {
		if err := t.Prepare(next); err != nil {
			return err
		}
	}
	defer t.Release(t.Held())
	if claimed, failed := t.VM.inits.claim(t, c); failed != nil {
		return t.failedEarlier(c, failed)
	} else if !claimed {
		return nil
	}
	var progress *initProgress
	err := t.runInitializers(c)
	if err != nil {
		exception := t.Catch(err)
		progress = &initProgress{failure: t.describeInitFailure(exception), trace: lastingTrace(exception, c)}
		err = t.Throw(exception.Ref())
		if !t.IsException(err, "java/lang/Error") {
			err = t.ThrowNew("java/lang/ExceptionInInitializerError", "(Ljava/lang/Throwable;)V", t.Catch(err))
		}
	}
	t.VM.inits.finish(c, progress)
	return err
}

// claim waits while another thread initialises c, and reports whether this thread must now do it.
func (table *initTable) claim(t *Thread, c *loader.Class) (claimed bool, failed *initProgress) {
	decide := func(wait bool) (decided bool) {
		table.mu.Lock()
		defer table.mu.Unlock()
		for {
			switch progress := table.progress[c]; {
			case c.Initialized.Load():
			case progress == nil:
				table.progress[c], claimed = &initProgress{thread: t}, true
			case progress.failure != nil:
				failed = progress
			case progress.thread == t:
			case !wait || t.VM.halting.Load():
				return false
			default:
				table.changed.Wait()
				continue
			}
			return true
		}
	}
	if !decide(false) {
		t.Blocking(func() { decide(true) })
	}
	return claimed, failed
}

func (t *Thread) failedEarlier(c *loader.Class, failed *initProgress) error {
	err := &loader.Error{Class: loader.NoClassDefFoundError, Message: "Could not initialize class " + c.String()}
	// An overflow can break ExceptionInInitializerError itself, and making the cause would then lead back here.
	if c.Is(loader.InitializerError) {
		return err
	}
	err.Cause = failed.failure
	exception := t.Catch(err)
	// A lack of stack or memory gives another exception, or another cause.
	if cause := exception.Get("cause"); !cause.IsNull() && cause.Class().Is(loader.InitializerError) && len(failed.trace) > 0 {
		t.setBacktrace(cause, t.newBacktrace(failed.trace), len(failed.trace))
	}
	return t.Throw(exception.Ref())
}

// lastingTrace returns an exception's trace, without the frames whose classes could be unloaded before c.
func lastingTrace(exception Handle, c *loader.Class) []TraceEntry {
	return slices.DeleteFunc(slices.Clone(TraceOf(exception)), func(e TraceEntry) bool {
		l := e.Method().Class.Loader
		return l != c.Loader && !l.Arena.IsPermanent()
	})
}

func (t *Thread) describeInitFailure(exception Handle) *loader.Error {
	text, thread := exception.Class().String(), ""
	if message := exception.Get("detailMessage"); !message.IsNull() {
		text += ": " + message.Name()
	}
	if t.object != heap.Null {
		thread = t.Hold(t.object).Get("name").Name()
	}
	message := fmt.Sprintf(`Exception %s [in thread "%s"]`, text, thread)
	return &loader.Error{Class: "java/lang/ExceptionInInitializerError", Message: message}
}

func (t *Thread) runInitializers(c *loader.Class) error {
	if !c.IsInterface() && c.Super != nil {
		t.VM.Engine.Changed(t, c)
		if err := t.Initialize(c.Super); err != nil {
			return err
		}
		if err := t.initializeInterfaces(c); err != nil {
			return err
		}
	}
	if t.VM.Classes.HasAgents.Load() {
		t.VM.Agents.Initializing(t, c)
	}
	t.VM.logInitialization(c)
	if t.VM.Archive != nil && t.VM.Archive.Preset(t, c) {
		return nil
	}
	if initializer := c.DeclaredMethod("<clinit>", "()V"); initializer != nil {
		_, err := t.Invoke(initializer, nil)
		return err
	}
	return nil
}

// initializeInterfaces initialises the superinterfaces that have instance methods with bodies, the most remote first.
func (t *Thread) initializeInterfaces(c *loader.Class) error {
	for _, direct := range c.Interfaces {
		if !hasInstanceCode(direct) && !slices.ContainsFunc(direct.AllInterfaces(), hasInstanceCode) {
			continue
		}
		err := t.initializeInterfaces(direct)
		if err == nil && hasInstanceCode(direct) {
			err = t.Initialize(direct)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func hasInstanceCode(c *loader.Class) bool {
	for i := range c.Methods {
		if !c.Methods[i].Flags.Has(classfile.Abstract | classfile.Static) {
			return true
		}
	}
	return false
}

// Prepare finishes linking a class: it verifies it, makes the static fields and gives the constant ones their values (JVMS §5.4).
func (t *Thread) Prepare(c *loader.Class) error {
	if c.Initialized.Load() || c.Statics != 0 && *t.Cell(c.Statics) != heap.Null {
		return nil
	}
	if err := verify.Link(t, c); err != nil {
		return err
	}
	t.VM.noteFound(c)
	if err := c.CheckOverrides(); err != nil || c.Statics == 0 {
		return err
	}
	defer t.Release(t.Held())
	statics, err := t.held(t.allocateShape(c.StaticsID))
	if err != nil {
		return err
	}
	for i := range c.Fields {
		if f := &c.Fields[i]; f.IsStatic() && len(f.Attributes) > 0 {
			if err := t.setConstantValue(statics, f); err != nil {
				return err
			}
		}
	}
	t.VM.publish.Lock()
	defer t.VM.publish.Unlock()
	if *t.Cell(c.Statics) == heap.Null {
		t.SetCell(c.Statics, statics.Ref())
	}
	return nil
}

func (t *Thread) setConstantValue(statics Handle, f *loader.Field) error {
	pool := f.Class.Pool()
	index := f.Attributes.Index(pool, "ConstantValue")
	if index == 0 {
		return nil
	}
	value := Value(pool.Bits(index))
	if f.Type == classfile.Reference {
		s, err := t.Intern(pool.Text(index))
		if err != nil {
			return err
		}
		value = s.Value()
	}
	t.Store(statics.Ref(), f.Offset, f.Type, value)
	return nil
}
