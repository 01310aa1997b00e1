package jdbc

import (
	"database/sql/driver"
	"math"
	"time"
	"unsafe"

	"github.com/fastjvm/fastjvm"
)

// A batch is the values of some rows. Its header has their end in 4 bytes, and then a byte that is 1 if no batch follows.
type batch struct {
	data   []byte
	at     int
	isLast bool

	integers boxes[int64]
	floats   boxes[float64]
	texts    boxes[string]
}

const headerSize = 5

func asBatch(result any, err error) (*batch, error) {
	data, err := fastjvm.As[[]byte](result, err)
	if err != nil {
		return nil, err
	}
	return &batch{data: data[:order.Uint32(data)], at: headerSize, isLast: data[headerSize-1] == 1}, nil
}

func (b *batch) isUsedUp() bool { return b.at == len(b.data) }

func (b *batch) take(size int) []byte {
	start := b.at
	b.at += size
	return b.data[start:b.at:b.at]
}

func (b *batch) next() driver.Value {
	switch b.take(1)[0] {
	case booleanTag:
		return b.take(1)[0] != 0
	case integerTag:
		return b.integers.box(int64(order.Uint64(b.take(8))))
	case floatTag:
		return b.floats.box(math.Float64frombits(order.Uint64(b.take(8))))
	case textTag:
		return b.texts.box(string(b.take(int(order.Uint32(b.take(4))))))
	case bytesTag:
		return b.take(int(order.Uint32(b.take(4))))
	case timeTag:
		return b.nextTime()
	}
	return nil
}

func (b *batch) nextTime() time.Time {
	t := time.Unix(int64(order.Uint64(b.take(8))), int64(order.Uint32(b.take(4))))
	if offset := int32(order.Uint32(b.take(4))); offset != 0 {
		return t.In(time.FixedZone("", int(offset)))
	}
	return t.UTC()
}

// columnNames takes what the first batch starts with.
func (b *batch) columnNames() []string {
	names := make([]string, b.next().(int64))
	for i := range names {
		names[i] = b.next().(string)
	}
	return names
}

// boxes make interface values with one allocation for many. One for each would be a third of Go's time in a scan.
type boxes[T int64 | float64 | string] struct {
	slab *[32]T
	used int
}

// box relies on the layout of an interface: a type, and the address of a value that never changes.
func (b *boxes[T]) box(value T) any {
	if b.slab == nil || b.used == len(b.slab) {
		b.slab, b.used = new([32]T), 0
	}
	place := &b.slab[b.used]
	*place = value
	b.used++
	var zero T
	boxed := any(zero)
	(*[2]unsafe.Pointer)(unsafe.Pointer(&boxed))[1] = unsafe.Pointer(place)
	return boxed
}
