package cabi

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"
)

// An Incoming is a call that C has made of an entry. It is on C's stack.
type Incoming struct {
	// Integers are as in a Call, but on amd64 the last means nothing.
	Integers [IntegerRegisters + 1]uint64
	Floats   [FloatRegisters]uint64
	// Stack is the address of the arguments that got no register.
	Stack uintptr
	// Thread is the caller's CurrentThread.
	Thread uintptr
	number uint64
	// Results start as zeros.
	Results Results
}

// An entry's code puts its number in a register and jumps to the common part, whose address is at the start of its page.
const (
	entrySize      = 16
	pageSize       = 16 << 10
	entriesPerPage = pageSize / entrySize
)

type page struct {
	code     []byte
	handlers [entriesPerPage]atomic.Pointer[func(*Incoming)]
}

var entries struct {
	mu    sync.Mutex
	pages atomic.Pointer[[]*page]
	free  []int
}

// enterAddress returns that of the common part, which calls entered.
func enterAddress() uintptr

// enteredFunction is a func value, in which the common part finds the address of the code.
var enteredFunction = entered

var _ = enteredFunction // only assembly reads it

func entered(in *Incoming) {
	p := (*entries.pages.Load())[in.number/entriesPerPage]
	(*p.handlers[in.number%entriesPerPage].Load())(in)
}

// NewEntry returns the address of a C function of any type, which calls handle.
// That runs on the goroutine that has called C or, if the thread is C's own, on one that Go lends.
func NewEntry(handle func(*Incoming)) (uintptr, error) {
	entries.mu.Lock()
	defer entries.mu.Unlock()
	if len(entries.free) == 0 {
		if err := addPage(); err != nil {
			return 0, fmt.Errorf("cannot map memory for C to call: %w", err)
		}
	}
	last := len(entries.free) - 1
	number := entries.free[last]
	entries.free = entries.free[:last]
	p := (*entries.pages.Load())[number/entriesPerPage]
	p.handlers[number%entriesPerPage].Store(&handle)
	return uintptr(unsafe.Pointer(&p.code[number%entriesPerPage*entrySize])), nil
}

// FreeEntry lets an entry be used for another, and reports whether the address was one.
func FreeEntry(address uintptr) bool {
	entries.mu.Lock()
	defer entries.mu.Unlock()
	for i, p := range loadPages() {
		offset := address - uintptr(unsafe.Pointer(&p.code[0]))
		if offset < pageSize && offset%entrySize == 0 && p.handlers[offset/entrySize].Swap(nil) != nil {
			entries.free = append(entries.free, i*entriesPerPage+int(offset/entrySize))
			return true
		}
	}
	return false
}

func loadPages() []*page {
	if pages := entries.pages.Load(); pages != nil {
		return *pages
	}
	return nil
}

// addPage writes all of a page's code before that can run, so it is never writable and executable at once.
func addPage() error {
	code, err := unix.Mmap(-1, 0, pageSize, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	if err != nil {
		return err
	}
	pages := loadPages()
	first := len(pages) * entriesPerPage
	binary.LittleEndian.PutUint64(code, uint64(enterAddress()))
	for i := 1; i < entriesPerPage; i++ {
		appendEntry(code[i*entrySize:][:0], first+i, i*entrySize)
	}
	if err := unix.Mprotect(code, unix.PROT_READ|unix.PROT_EXEC); err != nil {
		_ = unix.Munmap(code) // it is mapped
		return err
	}
	entries.pages.Store(new(append(slices.Clip(pages), &page{code: code})))
	for i := entriesPerPage - 1; i > 0; i-- {
		entries.free = append(entries.free, first+i)
	}
	return nil
}

// Arguments reads those of a call one after another, as va_arg does.
type Arguments struct {
	integers []uint64
	// floats has a register in every floatStride words.
	floats      []uint64
	floatStride int
	stack       uintptr
}

// After returns the arguments that follow some integers.
func (in *Incoming) After(integers int) Arguments {
	return Arguments{in.Integers[integers:IntegerRegisters], in.Floats[:], 1, in.Stack}
}

// savedFloatWords are what a register for floats takes in a va_list.
const savedFloatWords = 2

// Integer reads an integer or a pointer. The bits above its own mean nothing.
func (a *Arguments) Integer() (bits uint64) {
	if len(a.integers) == 0 {
		return a.fromStack()
	}
	bits, a.integers = a.integers[0], a.integers[1:]
	return bits
}

// Double reads a double, or a float that has been passed to a variadic function.
func (a *Arguments) Double() float64 {
	if len(a.floats) == 0 {
		return math.Float64frombits(a.fromStack())
	}
	bits := a.floats[0]
	a.floats = a.floats[a.floatStride:]
	return math.Float64frombits(bits)
}

func (a *Arguments) fromStack() uint64 {
	a.stack += 8
	return *(*uint64)(Pointer(a.stack - 8))
}
