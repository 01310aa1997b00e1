package interrupt

import (
	"iter"
	"sync"
	"sync/atomic"
	"unsafe"
)

// A directory is a hash table that the handler can read while it changes.
type directory struct {
	mu      sync.Mutex // held to link or unlink an entry
	buckets [1 << bucketBits]unsafe.Pointer
}

const bucketBits = 10

// An entry's pointers are accessed atomically.
type entry struct {
	key         uintptr
	value, next unsafe.Pointer
}

//go:nosplit
//go:norace
func (d *directory) bucket(key uintptr) *unsafe.Pointer {
	const fibonacci = 0x9E3779B97F4A7C15
	return &d.buckets[key*fibonacci>>(64-bucketBits)]
}

//go:nosplit
//go:norace
//go:nocheckptr
func (d *directory) find(key uintptr) *entry {
	e := (*entry)(*d.bucket(key))
	for e != nil && e.key != key {
		e = (*entry)(e.next)
	}
	return e
}

// value returns that for a key, or nil.
//
//go:nosplit
//go:norace
func (d *directory) value(key uintptr) unsafe.Pointer {
	if e := d.find(key); e != nil {
		return e.value
	}
	return nil
}

// entry finds or makes the one for a key.
func (d *directory) entry(key uintptr) *entry {
	if e := d.find(key); e != nil {
		return e
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.find(key) == nil {
		bucket := d.bucket(key)
		atomic.StorePointer(bucket, unsafe.Pointer(&entry{key: key, next: *bucket}))
	}
	return d.find(key)
}

func (d *directory) remove(key uintptr) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for link := d.bucket(key); *link != nil; link = &(*entry)(*link).next {
		if e := (*entry)(*link); e.key == key {
			atomic.StorePointer(link, e.next)
			return
		}
	}
}

// values may be ranged over while the directory changes.
func (d *directory) values() iter.Seq[unsafe.Pointer] {
	return func(yield func(unsafe.Pointer) bool) {
		for i := range d.buckets {
			for e := (*entry)(atomic.LoadPointer(&d.buckets[i])); e != nil; e = (*entry)(atomic.LoadPointer(&e.next)) {
				if value := atomic.LoadPointer(&e.value); value != nil && !yield(value) {
					return
				}
			}
		}
	}
}
