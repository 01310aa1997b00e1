package rt

import (
	"errors"
	"sync/atomic"
	"time"
	"unsafe"
)

// A virtual thread is unmounted from within a native that waits, when no other Go code is under way in it. All that it
// is doing is then in its frames. Those are copied to Go's heap, where stack walks find them as they would on a stack.
// To resume, they are copied to a carrier's stack and the native is called again, with the deadline that it had.

// ErrUnmounted is what a native returns to have its thread unmounted. The engine must return to Go, and leave the frames as they are.
var ErrUnmounted = errors.New("the thread gives up its carrier")

const (
	// mostMounted is the number of busy carriers beyond which threads are unmounted.
	mostMounted = 128
	// maxUnmountedSize is the most bytes of frames that are worth copying at each wait.
	maxUnmountedSize = 16 << 10
)

// A pause is what a virtual thread needs to be unmounted. Only awaited is for other goroutines.
type pause struct {
	// isAllowed is set during Thread.run, and isResuming until the native has taken its deadline.
	isAllowed, isUnmounting, isResuming bool

	native   Header
	signal   *chan struct{}
	deadline time.Time
	alarm    *time.Timer
	frames   []byte
	// awaited is signal for as long as the thread is unmounted and not queued. Whoever clears it must queue the thread.
	awaited atomic.Pointer[chan struct{}]
}

func (t *Thread) shouldUnmount() bool {
	vm := t.VM
	if !t.pause.isAllowed || t.upcalls != 1 || vm.scheduler.busy.Load() <= mostMounted {
		return false
	}
	isMovable := t.tracked.IsEmpty() && t.framesSize(t.stack) <= maxUnmountedSize && vm.Engine.CanUnmount()
	// An observer times a wait from within the native, and under a limit there may be no stack to come back to.
	return isMovable && len(vm.Observers.Locks) == 0 && !vm.isMappingLimited()
}

// framesSize is the bytes that the frames take of the memory that they are in, with a native on top.
func (t *Thread) framesSize(in []byte) int {
	return int(t.top.frame-uintptr(unsafe.Pointer(&in[0]))) + int(t.top.Site().Scope.Body.Locals+HeaderSlots)*SlotSize
}

// beginUnmount is the native's part.
func (t *Thread) beginUnmount(signal *chan struct{}, deadline time.Time) error {
	p := &t.pause
	p.isUnmounting, p.native, p.signal, p.deadline = true, t.top, signal, deadline
	return ErrUnmounted
}

// unmount is the carrier's part. Another carrier may take the thread as soon as it is safe.
func (t *Thread) unmount() {
	p := &t.pause
	p.isUnmounting, t.top = false, p.native
	if size := t.framesSize(t.stack); size > len(p.frames) {
		p.frames = make([]byte, size)
	}
	t.moveFrames(t.stack, p.frames)
	p.awaited.Store(p.signal)
	switch {
	case p.deadline.IsZero():
	case p.alarm == nil:
		p.alarm = time.AfterFunc(time.Until(p.deadline), t.endPause)
	default:
		p.alarm.Reset(time.Until(p.deadline))
	}
	if takeSignal(*p.signal) { // it came too early to find the thread unmounted
		t.send(p.signal)
	}
}

// endPause queues the thread if it is unmounted. Any goroutine may call it, and too often does no harm.
func (t *Thread) endPause() {
	if t.pause.awaited.Swap(nil) != nil {
		t.VM.scheduler.remountSoon(t)
	}
}

func (p *pause) stopAlarm() {
	if p.alarm != nil && !p.deadline.IsZero() {
		p.alarm.Stop()
	}
}

// resume is callRun for a thread that has been unmounted, and has a carrier's stack again.
func (t *Thread) resume() error {
	p := &t.pause
	p.stopAlarm()
	t.moveFrames(p.frames, t.stack)
	p.isAllowed, p.isResuming, t.upcalls = true, true, 1
	ok := t.VM.Engine.Run(t, t.top.Site().Scope.Method, t.top.Frame())
	p.isAllowed, t.upcalls, t.top = false, 0, Header{}
	if !ok {
		return ErrThrown
	}
	return nil
}

// moveFrames copies the frames to the start of other memory, and makes the thread's top and their headers lead there.
func (t *Thread) moveFrames(from, to []byte) {
	copy(to, from[:t.framesSize(from)])
	distance := uintptr(unsafe.Pointer(&to[0])) - uintptr(unsafe.Pointer(&from[0]))
	t.top.frame += distance
	for at := t.top; at.site != 0; {
		f, body := at.Frame(), at.Site().Scope.Body
		if header := body.header(f); header != nil && header.site != 0 {
			header.frame += distance
		}
		at, _ = body.caller(f)
	}
}
