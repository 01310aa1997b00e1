package heap

import (
	"errors"
	"sync"
	"sync/atomic"
	"unsafe"
)

// ErrMetadataFull says that there is no room for another shape or cell.
var ErrMetadataFull = errors.New("class metadata is full")

const (
	metadataAlignment = 16
	cellsPerBlock     = 63
)

// An Arena holds metadata with one lifetime: the shapes and cells of a class loader.
type Arena struct {
	heap *Heap

	mu     sync.Mutex
	blocks []*CellBlock
	next   Cell // the next free cell of the last block
	free   int
}

// A Cell is a root: a fixed place in the metadata that holds one reference and
// that the collector updates. Go values and closures name objects through cells.
// The zero Cell is no cell.
type Cell uint32

// A CellBlock is a run of cells that a young collection visits or skips as one.
type CellBlock struct {
	// Dirty is non-zero if a cell may refer to a young object. Only the collector clears it.
	Dirty uint32
	Cells [cellsPerBlock]Ref
}

const cellBlockSize = uint32(unsafe.Sizeof(CellBlock{}))

// NewArena returns an empty arena.
func (h *Heap) NewArena() *Arena {
	a := &Arena{heap: h}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.arenas = append(h.arenas, a)
	return a
}

// Arenas returns every arena. The world must be stopped.
func (h *Heap) Arenas() []*Arena { return h.arenas }

// CellBlocks returns the arena's cells. The world must be stopped.
func (a *Arena) CellBlocks() []*CellBlock { return a.blocks }

// MaxMetadata is the most that MetadataUsed can reach.
const MaxMetadata = metadataSize

// MetadataUsed returns the bytes taken by shapes and cells.
func (h *Heap) MetadataUsed() uint64 {
	h.mu.Lock()
	defer h.mu.Unlock()
	return uint64(h.metadataTop)
}

func (a *Arena) allocate(size uint64) (uint32, error) {
	return a.heap.allocateMetadata(size, metadataAlignment)
}

func (h *Heap) allocateMetadata(size uint64, alignment uint32) (uint32, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	at := (h.metadataTop + alignment - 1) &^ (alignment - 1)
	if uint64(at)+size > metadataSize {
		return 0, ErrMetadataFull
	}
	h.metadataTop = at + uint32(size)
	return at, nil
}

// NewCell returns a cell that holds r.
func (a *Arena) NewCell(r Ref) (Cell, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.free == 0 {
		at, err := a.heap.allocateMetadata(uint64(cellBlockSize), cellBlockSize)
		if err != nil {
			return 0, err
		}
		a.next, a.free = Cell(at+RefSize), cellsPerBlock
		a.blocks = append(a.blocks, a.heap.blockOf(a.next))
	}
	cell := a.next
	a.next += RefSize
	a.free--
	a.heap.SetCell(cell, r)
	return cell, nil
}

// Cell returns the place that a cell names. Write to it only through SetCell.
func (m Memory) Cell(c Cell) *Ref { return (*Ref)(unsafe.Add(m.base, int64(c)-metadataSize)) }

// SetCell changes what a cell holds.
func (m Memory) SetCell(c Cell, r Ref) {
	atomic.StoreUint32((*uint32)(m.Cell(c)), uint32(r))
	atomic.StoreUint32(&m.blockOf(c).Dirty, 1)
}

func (m Memory) blockOf(c Cell) *CellBlock {
	return (*CellBlock)(unsafe.Pointer(m.Cell(c &^ Cell(cellBlockSize-1))))
}

// A Word is the place of 32 bits of metadata that hold no reference.
type Word uint32

// NewWords returns the first of n zeroed words, aligned for any value. Engines keep counters and code in them.
func (a *Arena) NewWords(n int) (Word, error) {
	at, err := a.allocate(uint64(n) * 4)
	return Word(at), err
}

// Plus returns the word n places further on.
func (w Word) Plus(n int) Word { return w + Word(n)*4 }

// Word returns the memory of a word.
func (m Memory) Word(w Word) *uint32 { return (*uint32)(unsafe.Add(m.base, int64(w)-metadataSize)) }
