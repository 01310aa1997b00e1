package platform

import (
	"encoding/binary"
	"time"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/foreign"
)

// perf gives the JDK's performance counters their memory. No other process can see it.
type perf struct {
	allocator *memory.Allocator
	start     time.Time
}

func newPerf(allocator *memory.Allocator) perf { return perf{allocator, time.Now()} }

func (p perf) natives() rt.Natives {
	return rt.Natives{
		"registerNatives":  rt.Nothing(),
		"createLong":       rt.Func5(p.createLong),
		"createByteArray":  rt.Func6(p.createByteArray),
		"highResCounter":   rt.Func0(func(*rt.Thread) (int64, error) { return int64(time.Since(p.start)), nil }),
		"highResFrequency": rt.Constant(int64(time.Second)),
		"attach":           rt.Func0(refuseAttach),
		"attach0":          rt.Func0(refuseAttach),
		"detach":           rt.Nothing(),
	}
}

func (p perf) createLong(t *rt.Thread, _, name rt.Handle, _, _ int32, value int64) (rt.Handle, error) {
	return p.create(t, name, binary.NativeEndian.AppendUint64(nil, uint64(value)))
}

func (p perf) createByteArray(t *rt.Thread, _, name rt.Handle, _, _ int32, value rt.Handle, maxLength int32) (rt.Handle, error) {
	switch {
	case value.IsNull():
		return rt.Handle{}, rt.NullPointer()
	case maxLength < 0:
		return rt.Handle{}, rt.Errorf(rt.IllegalArgumentException, "")
	}
	content := make([]byte, min(maxLength, 1<<16)+1) // it ends with a zero byte
	copy(content[:len(content)-1], rt.Elements[byte](value))
	return p.create(t, name, content)
}

func (p perf) create(t *rt.Thread, name rt.Handle, content []byte) (rt.Handle, error) {
	if name.IsNull() {
		return rt.Handle{}, rt.NullPointer()
	}
	address := p.allocator.Allocate(int64(len(content)))
	if address == 0 {
		return rt.Handle{}, rt.Errorf(rt.OutOfMemoryError, "no memory for the counter %s", name.Name())
	}
	copy(memory.Bytes(address, len(content)), content)
	return foreign.NewDirectBuffer(t, address, int32(len(content)))
}

func refuseAttach(*rt.Thread) (rt.Handle, error) {
	return rt.Handle{}, rt.Errorf(rt.IllegalArgumentException, "fastjvm cannot read the counters of a process")
}
