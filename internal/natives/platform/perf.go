package platform

import (
	"encoding/binary"
	"errors"
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/perfdata"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/foreign"
)

// perf lets the JDK add to the VM's counters, and read those of any process.
type perf struct {
	allocator *memory.Allocator
	counters  *perfdata.Counters
}

func (p perf) natives() rt.Natives {
	return rt.Natives{
		"registerNatives":  rt.Nothing(),
		"createLong":       rt.Func5(p.createLong),
		"createByteArray":  rt.Func6(p.createByteArray),
		"highResCounter":   rt.Func0(func(*rt.Thread) (int64, error) { return p.counters.Now(), nil }),
		"highResFrequency": rt.Constant(int64(time.Second)),
		"attach":           rt.Func4(p.attachWithMode),
		"attach0":          rt.Func2(p.attach),
		"detach":           rt.Proc2(p.detach),
	}
}

func (p perf) createLong(t *rt.Thread, _, name rt.Handle, variability, units int32, value int64) (rt.Handle, error) {
	if units == int32(perfdata.Text) {
		return rt.Handle{}, rt.Errorf(rt.IllegalArgumentException, "")
	}
	return p.create(t, name, variability, units, binary.NativeEndian.AppendUint64(nil, uint64(value)))
}

func (p perf) createByteArray(t *rt.Thread, _, name rt.Handle, variability, units int32, value rt.Handle, size int32) (rt.Handle, error) {
	switch {
	case value.IsNull():
		return rt.Handle{}, rt.NullPointer()
	case size < 0 || units != int32(perfdata.Text) || variability == int32(perfdata.Monotonic):
		return rt.Handle{}, rt.Errorf(rt.IllegalArgumentException, "")
	}
	content := make([]byte, min(size, 1<<16)+1) // it ends with a zero byte
	copy(content[:len(content)-1], rt.Elements[byte](value))
	return p.create(t, name, variability, units, content)
}

func (p perf) create(t *rt.Thread, name rt.Handle, variability, units int32, content []byte) (rt.Handle, error) {
	switch {
	case name.IsNull():
		return rt.Handle{}, rt.NullPointer()
	case units < 1 || units > int32(perfdata.Hertz) || variability < 1 || variability > int32(perfdata.Variable):
		return rt.Handle{}, rt.Errorf(rt.IllegalArgumentException, "")
	}
	entry := perfdata.Entry{Name: name.Name(), Units: perfdata.Units(units), Variability: perfdata.Variability(variability)}
	value, err := p.counters.Add(entry, content)
	if errors.Is(err, perfdata.ErrExists) {
		return rt.Handle{}, rt.Errorf(rt.IllegalArgumentException, "%s: %v", entry.Name, err)
	}
	if err != nil { // as on HotSpot, the counter then works, but no tool sees it
		address := p.allocator.Allocate(int64(len(content)))
		if address == 0 {
			return rt.Handle{}, rt.Errorf(rt.OutOfMemoryError, "no memory for the counter %s", entry.Name)
		}
		value = memory.Bytes(address, len(content))
		copy(value, content)
	}
	return bufferOver(t, value)
}

func bufferOver(t *rt.Thread, bytes []byte) (rt.Handle, error) {
	return foreign.NewDirectBuffer(t, int64(uintptr(unsafe.Pointer(&bytes[0]))), int64(len(bytes)))
}

func (p perf) attachWithMode(t *rt.Thread, self, _ rt.Handle, pid, mode int32) (rt.Handle, error) {
	const readOnly = 0
	if mode != readOnly {
		return rt.Handle{}, rt.Errorf(rt.IllegalArgumentException, "Unsupported access mode")
	}
	return p.attach(t, self, pid)
}

func (p perf) attach(t *rt.Thread, _ rt.Handle, pid int32) (rt.Handle, error) {
	if pid == 0 || int(pid) == os.Getpid() {
		return bufferOver(t, p.counters.Memory())
	}
	var fd int
	var size int64
	var err error
	t.InSystem(func() { fd, size, err = perfdata.Open(int(pid)) })
	if err != nil {
		return rt.Handle{}, rt.Errorf(rt.IllegalArgumentException, "%v", err)
	}
	address, err := p.allocator.MapFile(fd, 0, size, unix.PROT_READ, unix.MAP_SHARED)
	_ = unix.Close(fd) // it was only mapped
	if err != nil {
		return rt.Handle{}, rt.Errorf(rt.OutOfMemoryError, "Could not map PerfMemory: %v", err)
	}
	return foreign.NewDirectBuffer(t, address, size)
}

func (p perf) detach(_ *rt.Thread, _, buffer rt.Handle) error {
	_ = p.allocator.Unmap(*rt.Field[int64](buffer, "address")) // the VM's own counters are no mapping, and stay
	return nil
}
