package bridge

import (
	"strings"
	"sync"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A Member names one method, constructor or field, and finds it once in each VM.
type Member struct {
	// Class is a binary name, such as "java.lang.Math".
	Class string
	// Name ends in a descriptor, as "max(II)I" and "<init>()V" do. A field's is its name alone.
	Name string
	// number is the member's place in each VM's table, or zero before its first use.
	number atomic.Int32
}

// lastMember numbers the members, which belong to the program and not to a VM.
var lastMember atomic.Int32

// A resolvedMember is a method or a field.
type resolvedMember struct {
	method *overload
	field  *loader.Field
	class  *loader.Class
	// primitive is set for a static method that takes and returns only primitives.
	primitive *primitiveMethod
}

// A memberTable is read without a lock.
type memberTable struct {
	mu      sync.Mutex
	entries atomic.Pointer[[]atomic.Pointer[resolvedMember]]
}

func (table *memberTable) find(m *Member) *resolvedMember {
	if entries, i := table.entries.Load(), int(m.number.Load()); entries != nil && i < len(*entries) {
		return (*entries)[i].Load()
	}
	return nil
}

func (table *memberTable) add(m *Member, resolved *resolvedMember) {
	if m.number.Load() == 0 {
		m.number.CompareAndSwap(0, lastMember.Add(1))
	}
	table.mu.Lock()
	defer table.mu.Unlock()
	entries, number := table.entries.Load(), int(m.number.Load())
	if entries == nil || number >= len(*entries) {
		larger := make([]atomic.Pointer[resolvedMember], 2*number)
		for i := 0; entries != nil && i < len(*entries); i++ {
			larger[i].Store((*entries)[i].Load())
		}
		entries = &larger
		table.entries.Store(entries)
	}
	(*entries)[number].Store(resolved)
}

func (c *caller) resolveMember(m *Member) (resolved *resolvedMember, err error) {
	if resolved = c.bridge.members.find(m); resolved != nil {
		return resolved, nil
	}
	err = c.lettingGoLeave(func() (err error) {
		resolved, err = c.lookUp(m)
		return err
	})
	if err == nil {
		c.bridge.members.add(m, resolved)
	}
	return resolved, err
}

func (c *caller) lookUp(m *Member) (*resolvedMember, error) {
	class, err := boot.FindClass(c.Thread, m.Class)
	if err != nil {
		return nil, err
	}
	if !strings.Contains(m.Name, "(") {
		field, err := fieldOf(class, m.Name, staticMembers|instanceMembers)
		return &resolvedMember{class: class, field: field}, err
	}
	candidates, err := c.overloadsOf(class, m.Name, staticMembers|instanceMembers)
	if err != nil {
		return nil, err
	}
	o := candidates[0]
	return &resolvedMember{class: class, method: o, primitive: asPrimitiveMethod(o.Method)}, nil
}

// run calls a method for a conversion. A constructor's first value is left empty, and its result is the new object.
func (c *caller) run(m *loader.Method, values ...javaValue) (result javaValue, err error) {
	err = c.lettingGoLeave(func() error {
		bits, err := c.invoke(m, values)
		switch {
		case err != nil:
		case m.Name == constructor:
			result = values[0]
		case m.Result == classfile.Reference:
			result.object = c.Hold(bits.Ref())
		default:
			result.bits = bits
		}
		return err
	})
	return result, err
}

// runMember is run for a method of the class library.
func (c *caller) runMember(m *Member, values ...javaValue) (javaValue, error) {
	resolved, err := c.resolveMember(m)
	if err != nil {
		return javaValue{}, err
	}
	return c.run(resolved.method.Method, values...)
}

// remembered returns what find does, and keeps that for a class that is never unloaded.
func remembered[K comparable, V any](cache *sync.Map, class *loader.Class, key K, find func() (V, error)) (V, error) {
	if known, ok := cache.Load(key); ok {
		return known.(V), nil
	}
	found, err := find()
	if err == nil && class.Arena.IsPermanent() {
		cache.Store(key, found)
	}
	return found, err
}
