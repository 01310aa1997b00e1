package lang

import (
	"sync"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

const (
	abstractStackWalker = "java/lang/StackStreamFactory$AbstractStackWalker"
	doStackWalk         = "(JIIII)Ljava/lang/Object;"
)

// The bits of a walk's mode.
const (
	classesOnly  = 0x002
	callerClass  = 0x004
	hiddenFrames = 0x020
	liveFrames   = 0x100
)

// checkStackWalkModes reports whether the class library means the same by those bits.
func checkStackWalkModes(t *rt.Thread) (bool, error) {
	factory, err := t.BootClass("java/lang/StackStreamFactory")
	if err != nil {
		return false, err
	}
	for name, bit := range map[string]int32{"FILL_CLASS_REFS_ONLY": classesOnly, "CLASS_INFO_ONLY": classesOnly,
		"GET_CALLER_CLASS": callerClass, "SHOW_HIDDEN_FRAMES": hiddenFrames, "FILL_LIVE_STACK_FRAMES": liveFrames} {
		if factory.FieldNamed(name) != nil && *rt.Static[int32](t, factory, name) != bit {
			return false, nil
		}
	}
	return true, nil
}

// stackWalks holds the walks under way. Java code names one by its anchor.
type stackWalks struct {
	anchors  atomic.Int64
	byAnchor sync.Map
}

// A stackWalk reads a stack only as far as Java code asks, since most walks want the top of a deep one.
type stackWalk struct {
	top                 rt.Header
	skip                int32
	hidden, classesOnly bool
	// frames are the last of those read, which Java code has not fetched yet.
	frames []activation
	read   int
	ended  bool
}

// natives has the three forms that releases have. The first two count a batch from its start,
// and answer with its end; the last is given the end, and answers with the count.
func (w *stackWalks) natives() rt.Natives {
	const continuation, frames = "Ljdk/internal/vm/ContinuationScope;Ljdk/internal/vm/Continuation;", "[Ljava/lang/Object;)"
	type handle = rt.Handle
	begin := func(t *rt.Thread, this handle, mode int64, skip, size, start int32, buffer handle) (handle, error) {
		return w.begin(t, mode, skip, buffer, start, start+size, func(anchor int64, end int32) (rt.Value, error) {
			return t.CallVirtual(this, "doStackWalk", doStackWalk, anchor, skip, size, start, end)
		})
	}
	return rt.Natives{
		"callStackWalk(JIII" + frames + "Ljava/lang/Object;": rt.Func6(begin),
		"callStackWalk(JI" + continuation + "II" + frames + "Ljava/lang/Object;": rt.Func8(
			func(t *rt.Thread, this handle, mode int64, skip int32, _, _ handle, size, start int32, buffer handle) (handle, error) {
				return begin(t, this, mode, skip, size, start, buffer)
			}),
		"fetchStackFrames(JJII" + frames + "I": rt.Func6(func(t *rt.Thread, _ handle, _, anchor int64,
			size, start int32, buffer handle) (int32, error) {
			return w.fetch(t, anchor, buffer, start, start+size)
		}),

		"callStackWalk(II" + continuation + "II" + frames + "Ljava/lang/Object;": rt.Func8(
			func(t *rt.Thread, this handle, mode, skip int32, _, _ handle, limit, start int32, buffer handle) (handle, error) {
				return w.begin(t, int64(mode), skip, buffer, start, limit, func(anchor int64, end int32) (rt.Value, error) {
					return t.CallVirtual(this, "doStackWalk", doStackWalk, anchor, skip, end-start, start, end)
				})
			}),
		"fetchStackFrames(IJIII" + frames + "I": rt.Func7(
			func(t *rt.Thread, _ handle, _ int32, anchor int64, _, limit, start int32, buffer handle) (int32, error) {
				end, err := w.fetch(t, anchor, buffer, start, limit)
				return end - start, err
			}),
	}
}

// begin fills the first batch and has consume call back into Java, which fetches the others.
func (w *stackWalks) begin(t *rt.Thread, mode int64, skip int32, buffer rt.Handle, start, limit int32,
	consume func(anchor int64, end int32) (rt.Value, error)) (rt.Handle, error) {
	if mode&liveFrames != 0 {
		return rt.Handle{}, rt.Errorf(rt.UnsupportedOperationException, "fastjvm cannot show the locals and operands of frames")
	}
	showsHidden := mode&callerClass == 0 && (mode&hiddenFrames != 0 || t.VM.Tuning.ShowHiddenFrames)
	walk := &stackWalk{top: *t.Top(), skip: skip, hidden: showsHidden, classesOnly: mode&classesOnly != 0}
	if mode&callerClass != 0 && walk.hasMore() && walk.frames[0].method.Has(loader.CallerSensitive) {
		return rt.Handle{}, rt.Errorf(rt.UnsupportedOperationException,
			"StackWalker::getCallerClass called from @CallerSensitive '%v' method", walk.frames[0].method)
	}
	end, err := walk.fill(t, buffer, start, limit)
	if err != nil {
		return rt.Handle{}, err
	}
	anchor := w.anchors.Add(1)
	w.byAnchor.Store(anchor, walk)
	defer w.byAnchor.Delete(anchor)
	return t.HoldResult(consume(anchor, end))
}

// hasMore reports whether a frame is left. When it reads, it starts from the top and goes twice as far as before.
func (w *stackWalk) hasMore() bool {
	if len(w.frames) > 0 || w.ended {
		return len(w.frames) > 0
	}
	const fewest = 8
	wanted := max(2*w.read, fewest)
	w.frames = make([]activation, 0, wanted-w.read)
	inWalker, skipped, seen := true, int32(0), 0
	for m, bci := range w.top.Activations() {
		switch inWalker = inWalker && m.Class.Is(loader.StackWalker); {
		case inWalker:
		case skipped < w.skip:
			skipped++
		case w.hidden || !m.Has(loader.HiddenFrame):
			seen++
			if seen > w.read {
				w.frames = append(w.frames, activation{m, bci})
			}
			if seen == wanted {
				w.read = seen
				return true
			}
		}
	}
	w.ended = true
	return len(w.frames) > 0
}

func (w *stackWalks) fetch(t *rt.Thread, anchor int64, buffer rt.Handle, start, limit int32) (int32, error) {
	walk, ok := w.byAnchor.Load(anchor)
	if !ok {
		return 0, rt.Errorf(rt.InternalError, "the stack walk has ended")
	}
	return walk.(*stackWalk).fill(t, buffer, start, limit)
}

// fill moves frames into buffer from start up to limit, and returns the index after the last.
func (w *stackWalk) fill(t *rt.Thread, buffer rt.Handle, start, limit int32) (end int32, err error) {
	if start < 0 || limit > buffer.Length() {
		return 0, rt.Errorf(rt.IllegalArgumentException, "not enough space in buffers")
	}
	mark := t.Held()
	for end = start; end < limit && w.hasMore(); end, w.frames = end+1, w.frames[1:] {
		if err := w.frames[0].store(t, buffer, end, w.classesOnly); err != nil {
			return 0, err
		}
		t.Release(mark)
	}
	return end, nil
}
