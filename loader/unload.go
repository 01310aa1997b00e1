package loader

import (
	"maps"
	"slices"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
)

// A table numbers values, so that Java objects can name them. It reuses the numbers of those removed.
type table[T any] struct {
	values []*T
	free   []int32
}

func (t *table[T]) add(value *T) int32 {
	last := len(t.free) - 1
	if last < 0 {
		t.values = append(t.values, value)
		return int32(len(t.values) - 1)
	}
	index := t.free[last]
	t.values[index], t.free = value, t.free[:last]
	return index
}

// removeFunc reports whether it has removed any.
func (t *table[T]) removeFunc(remove func(*T) bool) bool {
	before := len(t.free)
	for index, value := range t.values {
		if value != nil && remove(value) {
			t.values[index], t.free = nil, append(t.free, int32(index))
		}
	}
	return len(t.free) > before
}

// recordSize estimates what Go's heap holds of a class with a file of that size.
func (c *Class) recordSize(fileSize int) uint64 {
	const perConstant = 16
	return uint64(fileSize + int(unsafe.Sizeof(*c)+unsafe.Sizeof(*c.File)) + c.Pool().Len()*perConstant +
		len(c.Methods)*int(unsafe.Sizeof(Method{})) + len(c.Fields)*int(unsafe.Sizeof(Field{})))
}

// needResolved keeps what one of the class's references has come to for as long as the class.
func (c *Class) needResolved(r *Resolution) {
	if r.Class != nil {
		c.Arena.Need(r.Class.Arena)
	}
	if r.Field != nil {
		c.Arena.Need(r.Field.Class.Arena)
	}
	if r.Method != nil {
		c.Arena.Need(r.Method.Class.Arena)
	}
}

// UnloadedCount returns how many of the classes that ClassCount counts have been unloaded.
func (r *Registry) UnloadedCount() int64 { return r.unloadedCount.Load() }

// Purge drops all that the registry has of unloaded arenas, and returns their classes, without arrays.
// The Shape and the cells of those must not be used. The world must be stopped.
func (r *Registry) Purge() (unloaded []*Class) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.collectable = slices.DeleteFunc(r.collectable, func(c *Class) bool {
		if c.Arena.IsUnloaded() && !c.IsArray() {
			unloaded = append(unloaded, c)
		}
		return c.Arena.IsUnloaded()
	})
	r.unloadedCount.Add(int64(len(unloaded)))
	if r.loaders.removeFunc((*Loader).isUnloaded) {
		r.purgeModules()
		r.purgeConstraints()
	}
	return unloaded
}

// keep holds a new class in Go for as long as its arena lives. The registry is locked, or not yet shared.
func (r *Registry) keep(c *Class) {
	if c.Arena.IsPermanent() {
		r.permanent = append(r.permanent, c)
	} else {
		r.collectable = append(r.collectable, c)
	}
}

func (l *Loader) isUnloaded() bool { return l.Arena.IsUnloaded() }

func (m *Module) isUnloaded() bool { return m != nil && m.Loader.isUnloaded() }

func (r *Registry) purgeModules() {
	r.modules.removeFunc((*Module).isUnloaded)
	for _, m := range r.modules.values {
		if m != nil {
			maps.DeleteFunc(m.reads, func(other *Module, _ bool) bool { return other.isUnloaded() })
			maps.DeleteFunc(m.exports, func(e export, _ bool) bool { return e.to.isUnloaded() })
		}
	}
}

func (r *Registry) purgeConstraints() {
	for name, all := range r.constraints {
		all = slices.DeleteFunc(all, func(c *constraint) bool {
			if c.class != nil && c.class.Arena.IsUnloaded() {
				c.class = nil
			}
			c.loaders = slices.DeleteFunc(c.loaders, (*Loader).isUnloaded)
			return len(c.loaders) < 2
		})
		r.constraints[name] = all
		if len(all) == 0 {
			delete(r.constraints, name)
		}
	}
}

// NewCell returns a root that holds r for as long as the class lives.
func (c *Class) NewCell(r heap.Ref) (heap.Cell, error) { return newCell(c.Arena, r) }

// NewCell returns a root that holds r for as long as the loader lives.
func (l *Loader) NewCell(r heap.Ref) (heap.Cell, error) { return newCell(l.Arena, r) }

func newCell(arena *heap.Arena, r heap.Ref) (heap.Cell, error) {
	cell, err := arena.NewCell(r)
	if err != nil {
		return 0, MetadataFull()
	}
	return cell, nil
}

// MetadataFull returns the error for want of room for classes or their code.
func MetadataFull() error { return Errorf("java/lang/OutOfMemoryError", "Metaspace") }
