package rt

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// ReservedErrors are the OutOfMemoryErrors made in advance. The first few thrown have room for a trace.
type ReservedErrors struct {
	withTrace chan heap.Cell
	shared    heap.Cell
}

const reservedWithTrace = 4

// reservedDepth returns the frames that a reserved error has room for. In a small heap every KiB counts.
func reservedDepth(maxHeap uint64) int {
	const least, most, heapPerFrame = 32, 128, 256 << 10
	return int(min(max(maxHeap/heapPerFrame, least), most))
}

// HeapTooSmall is the panic of running out of memory before the errors are reserved.
type HeapTooSmall struct{}

// Reserve makes the OutOfMemoryErrors that a full heap has no room for.
func (reserved *ReservedErrors) Reserve(t *Thread) error {
	reserved.withTrace = make(chan heap.Cell, reservedWithTrace)
	for i := range reservedWithTrace + 1 {
		e, err := t.New(OutOfMemoryError, "(Ljava/lang/String;)V", "Java heap space")
		if err != nil {
			return err
		}
		cell, err := t.VM.Classes.Boot.NewCell(e.Ref())
		if err != nil {
			return err
		}
		if i == reservedWithTrace {
			e.Set("suppressedExceptions", Handle{}) // many throwers share it, so it must not change
			reserved.shared = cell
			break
		}
		backtrace, err := t.NewArray(t.VM.Classes.Primitive(classfile.Long), reservedDepth(t.VM.Collector.Sizing().MaxSize))
		if err != nil {
			return err
		}
		e.Set("backtrace", backtrace)
		reserved.withTrace <- cell
	}
	return nil
}

func (reserved *ReservedErrors) areUnused() bool { return len(reserved.withTrace) == reservedWithTrace }

// throw makes no object, since the heap is full.
func (reserved *ReservedErrors) throw(t *Thread) error {
	known := &t.VM.Known
	if reserved.shared == 0 {
		panic(HeapTooSmall{})
	}
	t.forgetScopedValues()
	t.VM.Tuning.reportOutOfMemory(t, "Java heap space")
	select {
	case cell := <-reserved.withTrace:
		e := *t.Cell(cell)
		t.SetCell(cell, heap.Null)
		entries := heap.Elements[TraceEntry](t.Memory, t.GetRef(e, known.backtrace))
		entries = t.Trace(entries[:0], min(len(entries), t.VM.Tuning.traceLimit()), nil)
		*heap.Field[int32](t.Memory, e, known.traceDepth) = int32(len(entries))
		return t.Throw(e)
	default:
		return t.Throw(*t.Cell(reserved.shared))
	}
}
