package memory

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"golang.org/x/sys/unix"
	"pgregory.net/rapid"
)

func newAllocator(t *testing.T) *Allocator {
	a := NewAllocator()
	t.Cleanup(func() {
		if err := a.Close(); err != nil {
			t.Error(err)
		}
	})
	return a
}

func isMapped(address int64) bool {
	return unix.Msync(Bytes(address&^int64(os.Getpagesize()-1), 1), unix.MS_ASYNC) == nil
}

func TestEverySizeGetsTheSmallestClassThatFits(t *testing.T) {
	for size := int64(1); size <= maxSmall; size++ {
		class := sizeClass(size)
		if classSize(class) < size || class > 0 && classSize(class-1) >= size {
			t.Fatalf("%d bytes go in class %d, of %d bytes", size, class, classSize(class))
		}
	}
	if last := sizeClass(maxSmall); last != classCount-1 {
		t.Errorf("the last class is %d of %d", last, classCount)
	}
}

func TestBlocksKeepTheirContent(t *testing.T) {
	a := newAllocator(t)
	sizes := rapid.OneOf(rapid.IntRange(1, 300), rapid.IntRange(1, 3*maxSmall))
	rapid.Check(t, func(t *rapid.T) {
		var blocks [6]struct {
			address int64
			content []byte
		}
		for step := range 30 {
			b := &blocks[rapid.IntRange(0, len(blocks)-1).Draw(t, "block")]
			if rapid.Bool().Draw(t, "free first") {
				a.Free(b.address)
				b.address, b.content = 0, nil
			}
			size := sizes.Draw(t, "size")
			b.address = a.Reallocate(b.address, int64(size))
			kept := b.content[:min(size, len(b.content))]
			if b.address == 0 || b.address%16 != 0 || !bytes.HasPrefix(Bytes(b.address, size), kept) {
				t.Fatalf("the block at %#x is misplaced or has lost its content", b.address)
			}
			b.content = bytes.Repeat([]byte{byte(step + 1)}, size)
			copy(Bytes(b.address, size), b.content)
		}
		for _, b := range blocks {
			if !bytes.Equal(Bytes(b.address, len(b.content)), b.content) {
				t.Fatalf("the block at %#x was overwritten", b.address)
			}
			a.Free(b.address)
		}
	})
}

func TestGoroutinesNeverShareABlock(t *testing.T) {
	a := newAllocator(t)
	var group sync.WaitGroup
	for id := range int64(4) {
		group.Go(func() {
			for range 20_000 {
				address := a.Allocate(8)
				*(*int64)(Pointer(address)) = id
				a.Free(a.Allocate(8))
				if got := *(*int64)(Pointer(address)); got != id {
					t.Errorf("goroutine %d found %d in its block", id, got)
				}
				a.Free(address)
			}
		})
	}
	group.Wait()
}

func TestABlockFreedTwiceIsReusedOnce(t *testing.T) {
	a := newAllocator(t)
	address := a.Allocate(40)
	a.Free(address)
	a.Free(address)
	if first, second := a.Allocate(40), a.Allocate(40); first != address || second == address {
		t.Errorf("after freeing %#x, got %#x and %#x", address, first, second)
	}
}

func TestImpossibleSizesFail(t *testing.T) {
	a := newAllocator(t)
	address := a.Allocate(4)
	copy(Bytes(address, 4), "abc\x00")
	for _, size := range []int64{-1, 1 << 60, math.MaxInt64} {
		if a.Allocate(size) != 0 || a.Reallocate(address, size) != 0 || CString(address) != "abc" {
			t.Errorf("asking for %d bytes did not fail cleanly", size)
		}
	}
}

func TestMemoryGoesBackToTheSystem(t *testing.T) {
	a := NewAllocator()
	small, large, kept := a.Allocate(1), a.Allocate(maxSmall+1), a.Allocate(maxSmall+1)
	a.Free(large)
	if isMapped(large) || !isMapped(kept) {
		t.Error("Free must unmap a large block, and no other")
	}
	if err := a.Close(); err != nil || isMapped(small) || isMapped(kept) {
		t.Errorf("Close left memory mapped: %v", err)
	}
}

func TestGuardCatchesTheEndOfAShortenedFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	fd, err := unix.Open(path, unix.O_RDWR|unix.O_CREAT, 0o600)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = unix.Close(fd) }()
	address, err := newAllocator(t).MapFile(fd, 0, 100, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		size int64
		want error
	}{{100, nil}, {0, errFault}} {
		if err := unix.Ftruncate(fd, step.size); err != nil {
			t.Fatal(err)
		}
		if got := Guard(func() { Bytes(address, 100)[99] = 1 }); got != step.want {
			t.Errorf("with a file of %d bytes, got %v, want %v", step.size, got, step.want)
		}
	}
}
