// Package stackpool maps the memory of Java threads' stacks, and reuses it.
//
// A stack belongs to one taker between Get and Put, and never moves. Its content is undefined when it is handed out.
package stackpool

import (
	"os"
	"slices"
	"sync"

	"github.com/fastjvm/fastjvm/internal/rlimit"
	"golang.org/x/sys/unix"
)

const (
	warmStacks = 64
	// keptResident is how much of a warm stack keeps its pages.
	keptResident  = 64 << 10
	maxSlabStacks = 64
	maxSlabSize   = 1 << 30
)

// A Pool hands out stacks and reuses them. When there are many, it maps them in slabs:
// unmapping stacks one by one would leave more pieces than Linux allows a process, 65,530.
type Pool struct {
	mu sync.Mutex
	// warm are the latest stacks to come back, the newest last.
	warm [][]byte
	// slabOf has each stack that is warm or in use, by its start.
	slabOf map[*byte]*slab
	// roomy has the slabs with free stacks, by the length of those.
	roomy  map[int][]*slab
	closed bool
}

// A slab is one mapping of equal stacks. Those that are free have no pages.
type slab struct {
	memory []byte
	free   [][]byte
}

// Get returns a stack of size bytes, rounded down to whole pages. That must exceed keptResident.
func (p *Pool) Get(size int) ([]byte, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if stack := p.takeWarm(inPages(size)); stack != nil {
		return stack, nil
	}
	return p.takeCold(inPages(size))
}

func inPages(size int) int { return size &^ (os.Getpagesize() - 1) }

func (p *Pool) takeWarm(length int) []byte {
	last := len(p.warm) - 1
	if last < 0 || len(p.warm[last]) != length {
		return nil
	}
	stack := p.warm[last]
	p.warm = p.warm[:last]
	return stack
}

func (p *Pool) takeCold(length int) ([]byte, error) {
	if len(p.roomy[length]) == 0 {
		if err := p.addSlab(length); err != nil {
			return nil, err
		}
	}
	s := p.roomy[length][len(p.roomy[length])-1]
	stack := s.free[len(s.free)-1]
	s.free = s.free[:len(s.free)-1]
	if len(s.free) == 0 {
		p.dropRoomy(s, length)
	}
	p.slabOf[&stack[0]] = s
	return stack, nil
}

func (p *Pool) addSlab(length int) error {
	count := max(1, min(len(p.slabOf)/maxSlabStacks, maxSlabStacks, maxSlabSize/length))
	if !rlimit.Current().Affords(uint64(count * length)) {
		return unix.ENOMEM
	}
	memory, err := unix.Mmap(-1, 0, count*length, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS|unix.MAP_NORESERVE)
	if err != nil {
		return err
	}
	_ = unix.Madvise(memory, unix.MADV_NOHUGEPAGE) // advice, which may be refused
	if p.slabOf == nil {
		p.slabOf, p.roomy = map[*byte]*slab{}, map[int][]*slab{}
	}
	p.roomy[length] = []*slab{{memory, slices.Collect(slices.Chunk(memory, length))}}
	return nil
}

func (p *Pool) dropRoomy(s *slab, length int) {
	at := slices.Index(p.roomy[length], s)
	p.roomy[length] = slices.Delete(p.roomy[length], at, at+1)
	if len(p.roomy[length]) == 0 {
		delete(p.roomy, length)
	}
}

// Put takes back a stack from Get.
func (p *Pool) Put(stack []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		p.release(stack)
		return
	}
	if len(p.warm) == warmStacks {
		if len(p.warm[warmStacks-1]) == len(stack) {
			p.release(stack)
			return
		}
		p.release(p.warm[0])
		p.warm = p.warm[1:]
	}
	Trim(stack)
	p.warm = append(p.warm, stack)
}

// Trim frees the pages of a stack that has no frames, except for the first few.
func Trim(stack []byte) {
	_ = unix.Madvise(stack[keptResident:], unix.MADV_DONTNEED) // advice, which may be refused
}

// Close unmaps the warm stacks, and any other as it comes back.
func (p *Pool) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, stack := range p.warm {
		p.release(stack)
	}
	p.warm, p.closed = nil, true
}

// release returns a stack to its slab, and unmaps that once all of it is free.
func (p *Pool) release(stack []byte) {
	s, length := p.slabOf[&stack[0]], len(stack)
	delete(p.slabOf, &stack[0])
	s.free = append(s.free, stack)
	if len(s.free) == 1 {
		p.roomy[length] = append(p.roomy[length], s)
	}
	if len(s.free)*length == len(s.memory) {
		p.dropRoomy(s, length)
		_ = unix.Munmap(s.memory) // fails only for a range that is not mapped
	} else {
		_ = unix.Madvise(stack, unix.MADV_DONTNEED) // advice, which may be refused
	}
}
