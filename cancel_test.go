package fastjvm_test

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/internal/javatest"
)

// patient forces nothing out while a test lasts.
var patient = fastjvm.Config{CancelGrace: javatest.HangLimit}

// abandon makes a call whose first argument is a function that cancels it.
func abandon(ctx context.Context, t *testing.T, call func(context.Context, string, ...any) (any, error), method string, args ...any) {
	t.Helper()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if result, err := call(ctx, method, append([]any{cancel}, args...)...); result != nil || err != context.Canceled {
		t.Errorf("the cancelled call of %s gave %v, %v", method, result, err)
	}
}

// briefly returns a context for a call that is expected to wait.
func briefly(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
	t.Cleanup(cancel)
	return ctx
}

func newGuest(t *testing.T, guest *fastjvm.Class) *fastjvm.Object {
	return must(guest.New(t.Context(), 0))
}

func TestJavaFinishesACancelledCall(t *testing.T) {
	onEachEngine(t, patient, func(t *testing.T, ctx context.Context, vm *fastjvm.VM, guest *fastjvm.Class) {
		receiver, argument, element, other := newGuest(t, guest), newGuest(t, guest), newGuest(t, guest), newGuest(t, guest)
		twin := must(fastjvm.As[*fastjvm.Object](guest.Call(ctx, "same", receiver)))
		constant := must(must(vm.Class(ctx, "java.util.concurrent.TimeUnit")).Field(ctx, "SECONDS"))
		mirror := must(guest.Call(ctx, "same", guest))
		numbers := []int32{1, 2}
		abandon(ctx, t, receiver.Call, "linger", nil, numbers, argument, []any{element, "text"}, guest, constant, mirror)
		receiver.Release()
		fails(t, "released")(receiver.Call(ctx, "hashCode"))
		must(must(vm.Class(ctx, "java.lang.System")).Call(ctx, "gc"))

		for _, busy := range []*fastjvm.Object{twin, argument, element} {
			fails(t, "deadline exceeded")(busy.Call(briefly(t), "hashCode"))
			fails(t, "deadline exceeded")(busy.Field(briefly(t), "serial"))
			fails(t, "deadline exceeded")(guest.Call(briefly(t), "copyAfter", func() { t.Error("a call did not wait") }, busy, other))
			is(t, "Guest")(must(busy.Class(ctx)).String(), nil)
		}
		for _, free := range []any{other, guest, constant, mirror} {
			must(guest.Call(ctx, "same", free))
		}

		serial := make(chan any)
		go func() { serial <- must(twin.Field(context.Background(), "serial")) }()
		must(guest.Call(ctx, "openGate"))
		is(t, int64(1))(<-serial, nil)
		is(t, []int32{1, 2})(numbers, nil)
		is(t, false)(argument.Call(ctx, "equals", element))
	})
}

func TestACancelledStaticCallHoldsUpOnlyItsArguments(t *testing.T) {
	_, guest := startGuest(t, patient)
	from, to := must(guest.New(t.Context(), 7)), newGuest(t, guest)
	ctx, cancel := context.WithCancel(t.Context())
	stuck := make(chan struct{})
	fails(t, "canceled")(guest.Call(ctx, "copyAfter", func() { cancel(); <-stuck }, from, to))
	is(t, int32(3))(guest.Call(t.Context(), "add", 1, 2))
	is(t, int32(0))(guest.Field(t.Context(), "cleanups"))
	fails(t, "deadline exceeded")(to.Field(briefly(t), "serial"))
	close(stuck)
	is(t, int64(7))(to.Field(t.Context(), "serial"))
}

func TestACallInASystemCallIsLeftAtOnce(t *testing.T) {
	_, guest := startGuest(t, patient)
	pipe, opened := t.TempDir()+"/pipe", newGuest(t, guest)
	is(t, nil)(nil, syscall.Mkfifo(pipe, 0o600))
	abandon(t.Context(), t, guest.Call, "openPipe", pipe, opened)
	fails(t, "deadline exceeded")(opened.Field(briefly(t), "serial"))
	is(t, nil)(nil, must(os.OpenFile(pipe, os.O_WRONLY, 0)).Close())
	is(t, int64(1))(opened.Field(t.Context(), "serial"))
}

func TestAnInterruptedCallGivesNoResultAndLeavesNoInterrupt(t *testing.T) {
	vm, guest := startGuest(t, patient)
	thread := must(vm.Class(t.Context(), "java.lang.Thread"))
	for range 200 {
		abandon(t.Context(), t, guest.Call, "halfDone")
		abandon(t.Context(), t, guest.Call, "attempt") // which may return before its interrupt comes
		is(t, nil)(thread.Call(t.Context(), "sleep", 0))
	}
}

func TestACancelledCallStillCallsGo(t *testing.T) {
	_, guest := startGuest(t, patient)
	receiver, called := newGuest(t, guest), false
	abandon(t.Context(), t, receiver.Call, "linger", func(ctx context.Context) {
		fails(t, "canceled")(receiver.Call(ctx, "hashCode"))
		is(t, int64(0))(receiver.Field(context.WithoutCancel(ctx), "serial"))
		fails(t, "deadline exceeded")(receiver.Field(briefly(t), "serial"))
		called = true
	}, []int{})
	must(guest.Call(t.Context(), "openGate"))
	is(t, int64(1))(receiver.Field(t.Context(), "serial"))
	is(t, true)(called, nil)
}

func TestACancelledNestedCallKeepsItsThread(t *testing.T) {
	_, guest := startGuest(t, patient)
	receiver := newGuest(t, guest)
	is(t, int32(1))(guest.Call(t.Context(), "locked", func(ctx context.Context) (any, error) {
		abandon(ctx, t, receiver.Call, "linger", nil, []int{})
		short, cancel := context.WithTimeout(ctx, 30*time.Millisecond)
		defer cancel()
		fails(t, "deadline exceeded")(guest.Call(short, "holds"))
		must(guest.Call(t.Context(), "openGate"))
		return guest.Call(ctx, "holds")
	}))

	// The function's return waits for the call, whose interrupt does not reach the code around it.
	is(t, false)(guest.Call(t.Context(), "interruptedAfter", func(ctx context.Context) { abandon(ctx, t, guest.Call, "halfDone") }))
	is(t, true)(guest.Call(t.Context(), "interruptedAfter", func(ctx context.Context) {
		must(guest.Call(ctx, "interruptSelf"))
		abandon(ctx, t, guest.Call, "halfDone")
	}))
}

func TestANestedCallPassesOnTheOuterCallsInterrupt(t *testing.T) {
	_, guest := startGuest(t, patient)
	receiver := newGuest(t, guest)
	ctx, cancel := context.WithCancel(t.Context())
	fails(t, "canceled")(receiver.Call(ctx, "linger", func(ctx context.Context) {
		fails(t, "canceled")(guest.Call(ctx, "halfDone", cancel))
	}, nil, []int{}))
	must(guest.Call(t.Context(), "openGate"))
	is(t, int64(1))(receiver.Field(t.Context(), "serial"))
}

func TestAnInitializerIsNotInterrupted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	vm, _ := startGuest(t, fastjvm.Config{CancelGrace: javatest.HangLimit, Natives: fastjvm.Funcs{"Guest.initializing": cancel}})
	slow := must(vm.Class(t.Context(), "Guest$Slow"))
	fails(t, "canceled")(slow.Field(ctx, "ready"))
	is(t, true)(slow.Field(t.Context(), "ready"))
}

func TestTheGracePeriodHasADefault(t *testing.T) {
	vm, _ := startGuest(t, fastjvm.Config{})
	is(t, 10*time.Second)(vm.Config().CancelGrace, nil)
	fails(t, "CancelGrace is negative")(fastjvm.New(fastjvm.Config{CancelGrace: -1}))
}

func TestObjectsOfACallThatWasForcedOutAreRefused(t *testing.T) {
	vm, guest := startGuest(t, fastjvm.Config{CancelGrace: 20 * time.Millisecond})
	receiver, argument, other := newGuest(t, guest), newGuest(t, guest), newGuest(t, guest)
	twin := must(fastjvm.As[*fastjvm.Object](guest.Call(t.Context(), "same", receiver)))
	ctx, cancel := context.WithCancel(t.Context())
	stuck := make(chan struct{})
	var thread *fastjvm.Object
	fails(t, "canceled")(receiver.Call(ctx, "linger", func(ctx context.Context) {
		thread = must(fastjvm.As[*fastjvm.Object](must(vm.Class(ctx, "java.lang.Thread")).Call(ctx, "currentThread")))
		cancel()
		<-stuck
	}, nil, []int{}, argument))
	refused := func() {
		for _, object := range []*fastjvm.Object{receiver, twin, argument} {
			_, called := object.Call(context.Background(), "hashCode")
			_, read := object.Field(t.Context(), "serial")
			_, passed := other.Call(t.Context(), "equals", object)
			is(t, []error{fastjvm.ErrForcedOut, fastjvm.ErrForcedOut, fastjvm.ErrForcedOut})([]error{called, read, passed}, nil)
		}
		is(t, int64(0))(other.Field(t.Context(), "serial"))
	}
	refused() // though the call is in a Go function, and cannot be forced out yet
	close(stuck)
	must(thread.Call(t.Context(), "join"))
	must(must(vm.Class(t.Context(), "java.lang.System")).Call(t.Context(), "gc"))
	refused()
}

func TestANestedCallIsForcedOutWithTheOuterOne(t *testing.T) {
	_, guest := startGuest(t, fastjvm.Config{CancelGrace: 20 * time.Millisecond})
	receiver, inner := newGuest(t, guest), make(chan error)
	ctx, cancel := context.WithCancel(t.Context())
	fails(t, "canceled")(guest.Call(ctx, "attempt", func(ctx context.Context) {
		_, err := receiver.Call(context.WithoutCancel(ctx), "linger", cancel, nil, []int{})
		inner <- err
	}))
	fails(t, "java.lang.Error")(nil, <-inner)
	fails(t, "forced out")(receiver.Field(t.Context(), "serial"))
}

func TestRefusedObjectsAreCollected(t *testing.T) {
	vm, guest := startGuest(t, fastjvm.Config{CancelGrace: time.Millisecond})
	ctx, receiver := t.Context(), newGuest(t, guest)
	reference := must(must(vm.Class(ctx, "java.lang.ref.WeakReference")).New(ctx, receiver))
	abandon(ctx, t, receiver.Call, "linger", nil, []int{})
	fails(t, "forced out")(receiver.Call(ctx, "hashCode"))
	receiver.Release()
	eventually(t, "the object is kept", func() bool {
		must(must(vm.Class(ctx, "java.lang.System")).Call(ctx, "gc"))
		return must(reference.Call(ctx, "refersTo", nil)) == true
	})
}

func TestEveryWaitAndLoopCanBeForcedOut(t *testing.T) {
	ways := []string{"loop", "recursion", "sleep", "wait", "take", "join", "input", "accept", "read", "monitor", "monitor method",
		"stubborn", "incorrigible"}
	for _, engine := range []fastjvm.Engine{fastjvm.Tiered, fastjvm.Threaded, fastjvm.Naive} {
		silent, _ := io.Pipe()
		t.Cleanup(func() { _ = silent.Close() })
		vm, guest := startGuest(t, fastjvm.Config{Engine: engine, Stdin: silent, CancelGrace: 5 * time.Millisecond})
		for i, way := range ways {
			if way == "incorrigible" { // the one before may have left the lock held
				vm, guest = startGuest(t, fastjvm.Config{Engine: engine, CancelGrace: 5 * time.Millisecond})
			}
			threads := must(vm.Class(t.Context(), "java.lang.Thread"))
			t.Run(string(engine)+"/"+way, func(t *testing.T) {
				ctx, cancel := context.WithCancel(t.Context())
				var thread *fastjvm.Object
				fails(t, "canceled")(guest.Call(ctx, "endless", way, func(ctx context.Context) {
					thread = must(fastjvm.As[*fastjvm.Object](threads.Call(ctx, "currentThread")))
					time.AfterFunc(20*time.Millisecond, cancel)
				}))
				if way == "stubborn" || way == "incorrigible" { // whose finally blocks may be cut short
					must(thread.Call(t.Context(), "join"))
					return
				}
				eventually(t, "the lock is held", func() bool { return must(guest.Call(t.Context(), "isLocked")) == false })
				is(t, int32(i+1))(guest.Field(t.Context(), "cleanups"))
			})
		}
	}
}

func TestACallThatIsForcedOutLeavesALocksQueues(t *testing.T) {
	_, guest := startGuest(t, fastjvm.Config{CancelGrace: 5 * time.Millisecond})
	giveUp := func(forSignal bool) {
		ctx, cancel := context.WithCancel(t.Context())
		var thread *fastjvm.Object
		fails(t, "canceled")(guest.Call(ctx, "queue", forSignal, func(current *fastjvm.Object) {
			thread = current
			time.AfterFunc(20*time.Millisecond, cancel)
		}))
		must(thread.Call(t.Context(), "join"))
	}
	giveUp(true)
	is(t, int32(0))(guest.Call(t.Context(), "locked", func(ctx context.Context) (any, error) {
		giveUp(false)
		return guest.Call(ctx, "waiters")
	}))
}

func TestCloseLetsACancelledCallFinishBeforeTheHooks(t *testing.T) {
	vm, guest := startGuest(t, patient)
	events, closed := make(chan string, 2), make(chan error, 1)
	must(guest.Call(t.Context(), "onShutdown", func() { events <- "hook" }))
	abandon(t.Context(), t, newGuest(t, guest).Call, "linger", func() { events <- "call" }, []int{})
	go func() { closed <- vm.Close() }()
	<-briefly(t).Done()
	_, _ = guest.Call(t.Context(), "openGate") // Close may end it
	is(t, nil)(nil, <-closed)
	close(events)
	is(t, "call hook")(<-events+" "+<-events, nil)
}

func TestTheVMEndsUnderACancelledCall(t *testing.T) {
	for ending, end := range map[string]func(*fastjvm.VM){
		"closed": func(vm *fastjvm.VM) { is(t, true)(errors.Is(vm.Shutdown(briefly(t)), context.DeadlineExceeded), nil) },
		"exited": func(vm *fastjvm.VM) {
			fails(t, "exited")(must(vm.Class(t.Context(), "java.lang.System")).Call(t.Context(), "exit", 1))
		},
	} {
		vm, guest := startGuest(t, patient)
		receiver, waited := newGuest(t, guest), make(chan error)
		abandon(t.Context(), t, receiver.Call, "linger", nil, []int{})
		go func() {
			_, err := receiver.Call(context.Background(), "hashCode")
			waited <- err
		}()
		end(vm)
		fails(t, ending)(nil, <-waited)
	}

	vm, guest := startGuest(t, fastjvm.Config{CancelGrace: 20 * time.Millisecond})
	abandon(t.Context(), t, guest.Call, "spin")
	is(t, nil)(nil, vm.Close())
}

// H2 keeps its file in a FileChannel, which closes when a thread that is interrupted uses it.
func TestWhatAnInterruptDoesToADatabase(t *testing.T) {
	const jar = "/usr/share/java/h2.jar"
	if _, err := os.Stat(jar); err != nil {
		t.Skip("H2 is not installed")
	}
	var cancel context.CancelFunc
	untilPause := func() context.Context {
		ctx, end := context.WithCancel(t.Context())
		cancel = end
		return ctx
	}
	pausing := func(ctx context.Context) (awaitInterrupt bool) {
		before := ctx.Err()
		cancel()
		return ctx.Err() != before
	}
	vm := must(fastjvm.New(fastjvm.Config{ClassPath: []string{javatest.Compile(t, "testdata/api/Guest.java"), jar},
		CancelGrace: javatest.HangLimit,
		Natives:     fastjvm.Funcs{"Guest.pausing": pausing}}))
	defer func() { is(t, nil)(nil, vm.Close()) }()
	drivers := must(vm.Class(t.Context(), "java.sql.DriverManager"))
	connect := func(url string) (statement *fastjvm.Object) {
		connection := must(fastjvm.As[*fastjvm.Object](drivers.Call(t.Context(), "getConnection", url)))
		return must(fastjvm.As[*fastjvm.Object](connection.Call(t.Context(), "createStatement")))
	}
	count := func(statement *fastjvm.Object) (any, error) {
		rows, err := fastjvm.As[*fastjvm.Object](statement.Call(t.Context(), "executeQuery", "select count(*) from t where text like 'x%'"))
		if err != nil {
			return nil, err
		}
		must(rows.Call(t.Context(), "next"))
		return rows.Call(t.Context(), "getInt", 1)
	}
	for _, fileSystem := range []string{"file", "retry", "async"} {
		url := "jdbc:h2:" + fileSystem + ":" + t.TempDir() + "/db"
		must(connect(url).Call(t.Context(), "execute", `create alias pause for "Guest.pause";
			create table t(text varchar) as select repeat('x', 1000) from system_range(1, 200); shutdown`))
		statement, other := connect(url), connect(url) // no rows are in memory yet

		ctx, stopped := untilPause(), make(chan struct{})
		context.AfterFunc(ctx, func() { must(statement.Call(context.Background(), "cancel")); close(stopped) })
		const endless = "select sum(pause()) from system_range(1, 1e12)"
		fails(t, "Statement was canceled")(statement.Call(context.WithoutCancel(ctx), "execute", endless))
		<-stopped

		fails(t, "canceled")(statement.Call(untilPause(), "execute", "select max(text) from t where pause() = 0"))
		if fileSystem == "file" {
			fails(t, "org.h2")(count(statement))
			fails(t, "org.h2")(count(other))
			_, _ = other.Call(t.Context(), "execute", "shutdown immediately") // H2 may have closed the database already
			statement = connect(url)
		}
		is(t, int32(200))(count(statement))
		must(statement.Call(t.Context(), "execute", "shutdown"))
	}
}

// BenchmarkCancel times the way from the end of a context to the return of its call.
func BenchmarkCancel(b *testing.B) {
	_, guest := startGuest(b, fastjvm.Config{})
	var delays []time.Duration
	for b.Loop() {
		ctx, cancel := context.WithCancel(b.Context())
		cancelled := make(chan time.Time, 1)
		_, err := guest.Call(ctx, "halfDone", func() {
			time.AfterFunc(2*time.Millisecond, func() { cancelled <- time.Now(); cancel() })
		})
		delays = append(delays, time.Since(<-cancelled))
		if !errors.Is(err, context.Canceled) {
			b.Fatal(err)
		}
	}
	slices.Sort(delays)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(delays[len(delays)/2].Microseconds()), "median-µs")
	b.ReportMetric(float64(delays[len(delays)-1].Microseconds()), "worst-µs")
}
