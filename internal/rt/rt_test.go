package rt

import (
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"unsafe"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/javatest"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/jimage"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type noEngine struct{ Interpreter }

func (noEngine) Replaced([]*loader.Method) {}

func (noEngine) Run(*Thread, *loader.Method, Frame) bool { panic("these tests run no Java code") }

// inVM runs body as a thread of a VM that has the basic classes but no engine, so no Java code runs.
func inVM(test *testing.T, body func(t *Thread)) {
	vm := New(Options{
		Collector: must(gc.New(gc.Config{MaxSize: 32 << 20})),
		Image:     must(jimage.Open(javatest.JDK(test).ImagePath())),
		BootPath:  &loader.BootPath{},
		Engine:    noEngine{},
	})
	t := must(vm.NewGuest())
	err := t.Enter(func() error {
		err := t.LoadKnown()
		if err == nil {
			body(t)
		}
		return err
	})
	if err != nil {
		test.Fatalf("%v: %+v", err, vm.Fault())
	}
	t.Retire()
	vm.Halt(0)
	if err := vm.Close(); err != nil {
		test.Error(err)
	}
}

func TestFramesShowEachReferenceOnce(test *testing.T) {
	var slots [16]Value
	for i := range slots {
		slots[i] = Value(100 + i)
	}
	set := func(slots ...int32) RefMap {
		var bytes []byte
		for _, slot := range slots {
			bytes = AddSlot(bytes, slot)
		}
		return RefMap(bytes)
	}
	// The caller's slot 9 is the callee's argument, which the callee has since used for an int.
	callerBody := &Body{Locals: 2, Inferred: func(int) RefMap { return set(0, 8) }}
	callerSite := &Site{Scope: &Scope{Body: callerBody}, Refs: callerBody.Pack(set(0, 4, 9))}
	calleeBody := &Body{Locals: 2}
	calleeSite := &Site{Scope: &Scope{Body: calleeBody}, Refs: calleeBody.Pack(set(1))}
	caller := FrameAt(unsafe.Pointer(&slots))
	callee := caller.Callee(9)
	*caller.Header(2) = Header{}
	callee.Header(2).Set(caller, callerSite)
	escaped = []any{&slots, callerSite, calleeSite}
	var t Thread
	t.SetTop(callee, calleeSite)
	var seen []heap.Ref
	t.visitFrames(func(r *heap.Ref) { seen = append(seen, *r) })
	if want := []heap.Ref{110, 100, 104, 108}; !slices.Equal(seen, want) {
		test.Errorf("visited %v, want %v", seen, want)
	}
}

// escaped keeps what headers point to off Go's stack, which moves, and alive.
var escaped []any

func TestHandlesFollowTheirObjects(test *testing.T) {
	inVM(test, func(t *Thread) {
		var handles []Handle
		for i := range 3 * handlesPerChunk {
			handles = append(handles, must(t.NewBytes([]byte{byte(i)})))
		}
		before := handles[0].Ref()
		t.Collect(gc.HeapInspection)
		if handles[0].Ref() == before {
			test.Error("the collection moved nothing")
		}
		for i, h := range handles {
			if got := Elements[byte](h); !slices.Equal(got, []byte{byte(i)}) {
				test.Errorf("handle %d leads to %v", i, got)
			}
		}
	})
}

func TestAReleasedHandleKeepsNothing(test *testing.T) {
	inVM(test, func(t *Thread) {
		kept := t.Accompany(must(t.NewString("kept")), nil)
		mark := t.Held()
		dropped := t.Accompany(must(t.NewString("dropped")), nil)
		t.Release(mark)
		t.Collect(gc.HeapInspection)
		if t.Accompanied(kept) == heap.Null || t.Accompanied(dropped) != heap.Null {
			test.Errorf("the held object is %v and the released one %v", t.Accompanied(kept), t.Accompanied(dropped))
		}
	})
}

func TestLocksHashesAndInternedStringsOutlastACollection(test *testing.T) {
	inVM(test, func(t *Thread) {
		s := must(t.Intern("añ€"))
		hash := t.IdentityHash(s.Ref())
		t.Locks.Lock(s.Ref())
		t.Collect(gc.HeapInspection)
		if !t.Locks.Holds(s.Ref()) || t.IdentityHash(s.Ref()) != hash {
			test.Error("the lock or the hash is lost")
		}
		if again := must(t.Intern("añ€")); again.Ref() != s.Ref() || again.Text() != "añ€" {
			test.Errorf("interned %q anew", again.Text())
		}
	})
}

func TestTheWorldStopsOnlyAtSafepoints(test *testing.T) {
	inVM(test, func(t *Thread) {
		const workers = 3
		var done atomic.Bool
		var between, polls atomic.Int64
		work := func(worker *Thread) {
			for !done.Load() {
				between.Add(1)
				runtime.Gosched()
				between.Add(-1)
				polls.Add(1)
				must(0, worker.Poll())
			}
		}
		for range workers {
			t.Blocking(func() { must(0, t.VM.Go(work)) })
		}
		for range 50 {
			for seen := polls.Load(); polls.Load() == seen; { // they go on after each stop
				runtime.Gosched()
			}
			t.StopTheWorld(func() {
				before := polls.Load()
				runtime.Gosched()
				if between.Load() != 0 || polls.Load() != before {
					test.Error("a thread runs while the world is stopped")
				}
			})
		}
		done.Store(true)
	})
}

func TestFieldsThatShareASlotOfTheCacheAreToldApart(test *testing.T) {
	inVM(test, func(t *Thread) {
		var cache offsetCache
		c := t.VM.Known.Throwable
		for _, taken := range []namedOffset{{c, "cause", 1}, {t.VM.Known.String, "depth", 1}} {
			for i := range cache {
				cache[i].Store(&taken)
			}
			if got := cache.of(c, "depth"); got != t.VM.Known.traceDepth {
				test.Errorf("the offset is %d beside that of %v.%s", got, taken.class, taken.name)
			}
		}
	})
}

func TestAReserveGivesUpOnlyWhatAWholePeriodHasNotNeeded(test *testing.T) {
	var r reserve[int]
	items := []*int{new(1), new(2), new(3)}
	for _, item := range items {
		r.put(item)
	}
	early := r.takeUnneeded()
	r.put(r.take())
	if late := r.takeUnneeded(); len(early) != 0 || !slices.Equal(late, items[:2]) || r.take() != items[2] || r.take() != nil {
		test.Errorf("gave up %d items at once, and %d after a period", len(early), len(late))
	}
}

func TestTheTableKnowsWhatCancellationMustNotBreak(test *testing.T) {
	inVM(test, func(t *Thread) {
		for _, c := range []struct {
			class, method, descriptor string
			setsUp                    bool
		}{
			{"java/lang/Integer", "<clinit>", "()V", true},
			{"java/lang/ClassLoader", "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;", true},
			{"java/util/ServiceLoader$LazyClassPathLookupIterator", "hasNext", "()Z", true},
			{"java/lang/invoke/MethodHandleNatives", "registerNatives", "()V", true},
			{"java/lang/Integer", "hashCode", "()I", false},
		} {
			if got := must(t.BootClass(c.class)).DeclaredMethod(c.method, c.descriptor).Has(loader.SetsUp); got != c.setsUp {
				test.Errorf("%s.%s sets up: %v", c.class, c.method, got)
			}
		}
	})
}
