package allocmeter

import (
	"slices"
	"testing"

	"github.com/fastjvm/fastjvm/heap"
)

func TestOnlyObjectsThatCrossAMarkTakeTheSlowPath(t *testing.T) {
	const size, gap = 16, 40
	var buffer heap.Buffer
	m := Of(&buffer)
	buffer.Top, buffer.End = 1024, 2048
	m.SetAllocated(0)
	m.SetGaps([]uint64{gap})
	var slow, sampled []int
	for i := range 9 {
		if buffer.Allocate(size) != heap.Null {
			continue
		}
		slow = append(slow, i)
		m.RestoreBuffer()
		buffer.Allocate(size)
		m.Sample(func(int) uint64 {
			sampled = append(sampled, i)
			return gap
		})
	}
	if want := []int{2, 5, 8}; !slices.Equal(slow, want) || !slices.Equal(sampled, want) || m.Allocated() != 9*size {
		t.Errorf("slow %v and sampled %v, want %v; counted %d bytes", slow, sampled, want, m.Allocated())
	}
}
