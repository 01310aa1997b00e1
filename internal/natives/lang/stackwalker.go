package lang

import (
	"sync"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

const abstractStackWalker = "java/lang/StackStreamFactory$AbstractStackWalker"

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
	bit := func(name string) int32 { return *rt.Static[int32](t, factory, name) }
	return bit("FILL_CLASS_REFS_ONLY") == classesOnly && bit("GET_CALLER_CLASS") == callerClass &&
		bit("SHOW_HIDDEN_FRAMES") == hiddenFrames && bit("FILL_LIVE_STACK_FRAMES") == liveFrames, nil
}

// stackWalks holds the walks under way. Java code names one by its anchor.
type stackWalks struct {
	anchors  atomic.Int64
	byAnchor sync.Map
}

// A stackWalk reads a stack only as far as Java code asks, since most walks want the top of a deep one.
type stackWalk struct {
	top    rt.Header
	skip   int32
	hidden bool
	// frames are the last of those read, which Java code has not fetched yet.
	frames []activation
	read   int
	ended  bool
}

type activation struct {
	method *loader.Method
	bci    int
}

func (w *stackWalks) natives() rt.Natives {
	return rt.Natives{
		"callStackWalk(JIII[Ljava/lang/Object;)Ljava/lang/Object;": rt.Func6(w.begin),
		"fetchStackFrames(JJII[Ljava/lang/Object;)I":               rt.Func6(w.fetch),
	}
}

// begin fills the first batch and calls back into Java, which fetches the others.
func (w *stackWalks) begin(t *rt.Thread, this rt.Handle, mode int64, skip, size, start int32, buffer rt.Handle) (rt.Handle, error) {
	if mode&liveFrames != 0 {
		return rt.Handle{}, rt.Errorf(rt.UnsupportedOperationException, "fastjvm cannot show the locals and operands of frames")
	}
	walk := &stackWalk{top: *t.Top(), skip: skip, hidden: mode&hiddenFrames != 0}
	if mode&callerClass != 0 && walk.hasMore() && walk.frames[0].method.Has(loader.CallerSensitive) {
		return rt.Handle{}, rt.Errorf(rt.UnsupportedOperationException,
			"StackWalker::getCallerClass called from @CallerSensitive '%v' method", walk.frames[0].method)
	}
	end, err := walk.fill(t, mode, buffer, start, size)
	if err != nil {
		return rt.Handle{}, err
	}
	anchor := w.anchors.Add(1)
	w.byAnchor.Store(anchor, walk)
	defer w.byAnchor.Delete(anchor)
	return t.HoldResult(t.CallVirtual(this, "doStackWalk", "(JIIII)Ljava/lang/Object;", anchor, skip, size, start, end))
}

// hasMore reports whether a frame is left. When it reads, it starts from the top and goes twice as far as before.
func (w *stackWalk) hasMore() bool {
	if len(w.frames) > 0 || w.ended {
		return len(w.frames) > 0
	}
	const fewest = 32
	inWalker, skipped, seen := true, int32(0), 0
	for m, bci := range w.top.Activations() {
		switch inWalker = inWalker && isWalker(m.Class); {
		case inWalker:
		case skipped < w.skip:
			skipped++
		case w.hidden || !m.Has(loader.HiddenFrame):
			if seen++; seen > w.read {
				w.frames = append(w.frames, activation{m, bci})
			}
			if seen == max(2*w.read, fewest) {
				w.read = seen
				return true
			}
		}
	}
	w.ended = true
	return len(w.frames) > 0
}

func isWalker(c *loader.Class) bool {
	return c.Name == "java/lang/StackWalker" || c.Name == abstractStackWalker || c.Super != nil && c.Super.Name == abstractStackWalker
}

func (w *stackWalks) fetch(t *rt.Thread, _ rt.Handle, mode, anchor int64, size, start int32, buffer rt.Handle) (int32, error) {
	walk, ok := w.byAnchor.Load(anchor)
	if !ok {
		return 0, rt.Errorf(rt.InternalError, "the stack walk has ended")
	}
	return walk.(*stackWalk).fill(t, mode, buffer, start, size)
}

// fill moves at most size frames into buffer from start on, and returns the index after the last.
func (w *stackWalk) fill(t *rt.Thread, mode int64, buffer rt.Handle, start, size int32) (end int32, err error) {
	if start < 0 || size > buffer.Length()-start {
		return 0, rt.Errorf(rt.IllegalArgumentException, "not enough space in buffers")
	}
	mark := t.Held()
	for end = start; end < start+size && w.hasMore(); end, w.frames = end+1, w.frames[1:] {
		frame := w.frames[0]
		mirror, err := t.Mirror(frame.method.Class)
		if err != nil {
			return 0, err
		}
		if mode&classesOnly != 0 {
			buffer.SetElement(end, mirror)
		} else {
			info := buffer.Element(end)
			*rt.Field[int32](info, "bci") = int32(frame.method.Code.Origin(frame.bci))
			member := info.Get("memberName")
			member.Set("clazz", mirror)
			*rt.Field[int32](member, "flags") = memberFlags(frame.method)
			*heap.Field[uint64](t.Memory, member.Ref(), t.VM.Known.MemberTarget) = uint64(frame.method.Address())
		}
		t.Release(mark)
	}
	return end, nil
}

// memberFlags returns MemberName.flags for a method that is called without dispatch.
func memberFlags(m *loader.Method) int32 {
	const (
		isMethod, isConstructor           = 0x10000, 0x20000
		invokeStatic, invokeSpecial int32 = 6 << 24, 7 << 24
	)
	switch modifiers := int32(m.Flags); {
	case m.Flags.Has(classfile.Static):
		return modifiers | isMethod | invokeStatic
	case m.Name == "<init>":
		return modifiers | isConstructor | invokeSpecial
	default:
		return modifiers | isMethod | invokeSpecial
	}
}
