package rt

import (
	"sync"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
)

// A RootTable has the roots that C knows by address, and keeps until it removes them. Any running thread may use it.
type RootTable struct {
	mu sync.Mutex
	// Each chunk is twice as large as the one before, and never moves.
	chunks [][]tableRoot
	free   []*tableRoot
}

type tableRoot struct {
	ref     heap.Ref
	isInUse bool
}

// Add returns the address of a new root, or zero for null.
func (table *RootTable) Add(r heap.Ref) uintptr {
	if r == heap.Null {
		return 0
	}
	table.mu.Lock()
	defer table.mu.Unlock()
	root := table.take()
	*root = tableRoot{r, true}
	return uintptr(unsafe.Pointer(root))
}

func (table *RootTable) take() (root *tableRoot) {
	if last := len(table.free) - 1; last >= 0 {
		root, table.free = table.free[last], table.free[:last]
		return root
	}
	const firstChunk = 256
	count := len(table.chunks)
	if count == 0 || len(table.chunks[count-1]) == cap(table.chunks[count-1]) {
		table.chunks = append(table.chunks, make([]tableRoot, 0, firstChunk<<count))
	}
	chunk := &table.chunks[len(table.chunks)-1]
	*chunk = append(*chunk, tableRoot{})
	return &(*chunk)[len(*chunk)-1]
}

// Remove does nothing unless the table Has the root.
func (table *RootTable) Remove(address uintptr) {
	table.mu.Lock()
	defer table.mu.Unlock()
	if root := table.find(address); root != nil {
		*root = tableRoot{}
		table.free = append(table.free, root)
	}
}

// Has reports whether Add has given an address, which has not been removed since.
func (table *RootTable) Has(address uintptr) bool {
	table.mu.Lock()
	defer table.mu.Unlock()
	return table.find(address) != nil
}

func (table *RootTable) find(address uintptr) *tableRoot {
	for _, chunk := range table.chunks {
		i := (address - uintptr(unsafe.Pointer(&chunk[0]))) / unsafe.Sizeof(chunk[0])
		if i < uintptr(len(chunk)) && chunk[i].isInUse {
			return &chunk[i]
		}
	}
	return nil
}

func (table *RootTable) visit(visit func(*heap.Ref)) {
	for _, chunk := range table.chunks {
		for i := range chunk {
			if chunk[i].ref != heap.Null {
				visit(&chunk[i].ref)
			}
		}
	}
}
