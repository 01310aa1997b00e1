// Package perfdata keeps a VM's counters in the layout of HotSpot's hsperfdata, and publishes them in the file
// /tmp/hsperfdata_USER/PID, by which jps finds a process and jstat follows it.
//
// Invariants:
//   - The counters live in private memory, and one goroutine copies them to the file. So a slow or full disk holds up no Java thread.
//   - The file is only ever in a real folder that belongs to this user and that nobody else can write to.
//   - The file is locked for as long as it is in use. That keeps away a VM in another container that shares /tmp.
package perfdata

import (
	"encoding/binary"
	"errors"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Size returns the bytes of a VM's counters. HotSpot reads only files of whole pages.
func Size() int { return max(32<<10, os.Getpagesize()) }

// The prologue, by offset. Entries follow it.
const (
	magicAt      = 0
	byteOrderAt  = 4
	versionAt    = 5
	accessibleAt = 7
	usedAt       = 8
	overflowAt   = 12
	modifiedAt   = 16
	firstEntryAt = 24
	entryCountAt = 28
	prologueSize = 32

	magic        = 0xcafec0c0
	littleEndian = 1
	majorVersion = 2
)

// The header of an entry, by offset. The name and the value follow it.
const (
	entrySizeAt    = 0
	nameOffsetAt   = 4
	vectorLengthAt = 8
	typeAt         = 12
	supportedAt    = 13
	unitsAt        = 14
	variabilityAt  = 15
	valueOffsetAt  = 16
	headerSize     = 20
)

// Units say what a counter measures.
type Units byte

// The units, in the JDK's numbering. A tick is a nanosecond.
const (
	None Units = iota + 1
	Bytes
	Ticks
	Events
	Text
	Hertz
)

// A Variability says how a counter changes.
type Variability byte

// The variabilities, in the JDK's numbering.
const (
	Constant Variability = iota + 1
	Monotonic
	Variable
)

// An Entry describes a counter: an int64 or, in the units Text, bytes that end with a zero.
type Entry struct {
	Name        string
	Units       Units
	Variability Variability
}

// The errors of Add.
var (
	ErrExists = errors.New("a counter has that name")
	ErrFull   = errors.New("there is no room for more counters")
)

// Counters are those of one VM. Any goroutine may use them.
type Counters struct {
	start time.Time

	// mu guards the layout, but not the values. It is not held while the file is written.
	mu     sync.Mutex
	memory []byte
	used   int
	names  map[string]bool

	publisher publisher
}

// New lays out no counters yet in memory, which is aligned for an int64 and has Size bytes. Ticks count from start.
func New(memory []byte, start time.Time) *Counters {
	clear(memory)
	c := &Counters{start: start, memory: memory, used: prologueSize, names: map[string]bool{}}
	binary.BigEndian.PutUint32(memory[magicAt:], magic)
	memory[byteOrderAt], memory[versionAt], memory[accessibleAt] = littleEndian, majorVersion, 1
	put32(memory, firstEntryAt, prologueSize)
	put32(memory, usedAt, c.used)
	return c
}

// Memory returns all the counters, as a reader of the file would see them.
func (c *Counters) Memory() []byte { return c.memory }

// Now returns the ticks since the start.
func (c *Counters) Now() int64 { return int64(time.Since(c.start)) }

// Add makes a counter with a first value, and returns the memory of that.
func (c *Counters) Add(e Entry, value []byte) ([]byte, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	valueOffset := aligned(headerSize + len(e.Name) + 1)
	size := aligned(valueOffset + len(value))
	if c.names[e.Name] {
		return nil, ErrExists
	}
	if size > len(c.memory)-c.used {
		put32(c.memory, overflowAt, get32(c.memory, overflowAt)+size)
		return nil, ErrFull
	}
	entry := c.memory[c.used:][:size]
	put32(entry, nameOffsetAt, headerSize)
	put32(entry, valueOffsetAt, valueOffset)
	entry[typeAt], entry[unitsAt], entry[variabilityAt] = 'J', byte(e.Units), byte(e.Variability)
	if e.Units == Text {
		entry[typeAt] = 'B'
		put32(entry, vectorLengthAt, len(value))
	}
	if isSupported(e.Name) {
		entry[supportedAt] = 1
	}
	copy(entry[headerSize:], e.Name)
	copy(entry[valueOffset:], value)
	put32(entry, entrySizeAt, size) // last, since a reader stops at a zero

	c.used += size
	c.names[e.Name] = true
	put32(c.memory, usedAt, c.used)
	put32(c.memory, entryCountAt, len(c.names))
	storeLong(c.memory[modifiedAt:], c.Now())
	return entry[valueOffset:][:len(value)], nil
}

// isSupported reports whether a name is in the space that the JDK keeps stable.
func isSupported(name string) bool {
	return strings.HasPrefix(name, "java.") || strings.HasPrefix(name, "com.sun.")
}

// appendTo adds a copy of the memory that is in use.
func (c *Counters) appendTo(content []byte) []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	return append(content, c.memory[:c.used]...)
}

// TextOf returns the value of a counter of text in the content of a file, or "" if there is none.
func TextOf(content []byte, name string) string {
	if len(content) < prologueSize || binary.BigEndian.Uint32(content[magicAt:]) != magic {
		return ""
	}
	for rest := content[prologueSize:]; len(rest) >= headerSize; {
		size, valueOffset := get32(rest, entrySizeAt), get32(rest, valueOffsetAt)
		if size > len(rest) || valueOffset > size || valueOffset < headerSize {
			break
		}
		if unix.ByteSliceToString(rest[headerSize:valueOffset]) == name {
			return unix.ByteSliceToString(rest[valueOffset:size])
		}
		rest = rest[size:]
	}
	return ""
}

func aligned(size int) int { return (size + 7) &^ 7 }

func get32(memory []byte, at int) int { return int(binary.LittleEndian.Uint32(memory[at:])) }

func put32(memory []byte, at, value int) { binary.LittleEndian.PutUint32(memory[at:], uint32(value)) }

func storeLong(memory []byte, value int64) {
	atomic.StoreInt64((*int64)(unsafe.Pointer(&memory[0])), value)
}
