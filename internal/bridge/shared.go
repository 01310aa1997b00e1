package bridge

import (
	"context"
	"fmt"
	"maps"
	"math"
	"reflect"
	"runtime"
	"sync"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/foreign"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A direct buffer can stand on the memory of a Go slice, which Go's collector does not move. The slice is the buffer's companion,
// and every view of a buffer keeps that alive. So the memory lasts while either side can reach it, and nobody frees it.

const (
	byteBufferClass = "java/nio/ByteBuffer"
	// leastSharedGrowth is how many bytes may be shared between two collections that are made for their sake.
	leastSharedGrowth = 64 << 20
)

var (
	bufferDuplicate = Member{Class: byteBufferClass, Name: "duplicate()Ljava/nio/ByteBuffer;"}
	bufferRemaining = Member{Class: byteBufferClass, Name: "remaining()I"}
	bufferGet       = Member{Class: byteBufferClass, Name: "get([B)Ljava/nio/ByteBuffer;"}
)

// sharedMemory counts the bytes that buffers keep, since a buffer is too small to make Java collect.
type sharedMemory struct {
	mu sync.Mutex
	// extents has one for each buffer, by its key of rt.Accompany.
	extents map[int64]extent
	// sizes counts a block once, however many of its slices are shared. They all have the same end.
	sizes map[uintptr]int
	total int
	// kept and keptBuffers are what the last collection, and the last recount, have left.
	kept, keptBuffers int
}

type extent struct {
	end  uintptr
	size int
}

// Share returns the API's form of a direct buffer on a slice's bytes.
func (b *Bridge) Share(ctx context.Context, data []byte) (any, error) {
	if len(data) > math.MaxInt32 {
		return nil, fmt.Errorf("a buffer holds up to %d bytes, not %d", math.MaxInt32, len(data))
	}
	return b.do(ctx, func(c *caller) (any, error) {
		address := uintptr(unsafe.Pointer(unsafe.SliceData(data)))
		buffer, err := foreign.NewDirectBuffer(c.Thread, int64(address), int64(len(data)))
		if err != nil {
			return nil, err
		}
		if b.shared.add(c.Thread, c.Accompany(buffer, data), extent{address + uintptr(cap(data)), cap(data)}) {
			c.CollectWhatGoHasDropped()
			b.shared.noteCollection(c.Thread)
			c.Blocking(runtime.GC) // or Go's next goal would rest on the bytes that have just been let go
		}
		return c.exportObject(buffer.Ref()), nil
	})
}

// add reports whether it is time to collect. A larger Java heap costs more to collect, and so allows more growth.
func (s *sharedMemory) add(t *rt.Thread, key int64, e extent) (isExceeded bool) {
	growth := max(leastSharedGrowth, int(t.VM.Collector.Stats().Total.Used))
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.extents == nil {
		s.extents, s.sizes = map[int64]extent{}, map[uintptr]int{}
	}
	s.extents[key] = e
	s.count(e)
	limit := s.kept + max(s.kept, growth)
	if s.total > limit || len(s.extents) > 2*s.keptBuffers {
		s.recount(t)
	}
	return s.total > limit
}

func (s *sharedMemory) count(e extent) {
	if more := e.size - s.sizes[e.end]; more > 0 {
		s.sizes[e.end] = e.size
		s.total += more
	}
}

func (s *sharedMemory) recount(t *rt.Thread) {
	maps.DeleteFunc(s.extents, func(key int64, _ extent) bool { return t.Accompanied(key) == heap.Null })
	s.sizes, s.total, s.keptBuffers = map[uintptr]int{}, 0, len(s.extents)
	for _, e := range s.extents {
		s.count(e)
	}
}

func (s *sharedMemory) noteCollection(t *rt.Thread) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.recount(t)
	s.kept = s.total
}

// assignBuffer copies the bytes that remain in a buffer, and leaves its position.
func (c *caller) assignBuffer(to reflect.Value, buffer rt.Handle) error {
	view, err := c.runMember(&bufferDuplicate, javaValue{object: buffer})
	if err != nil {
		return err
	}
	remaining, err := c.runMember(&bufferRemaining, view)
	if err != nil {
		return err
	}
	array, err := c.NewArray(c.VM.Classes.Primitive(classfile.Byte), int(remaining.bits.Int()))
	if err == nil {
		_, err = c.runMember(&bufferGet, view, javaValue{object: array})
	}
	if err != nil {
		return err
	}
	return c.assignObject(to, array)
}
