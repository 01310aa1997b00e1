package naive

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/linking"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// An operand is the resolved reference of one instruction. It never changes.
type operand struct {
	linking.Operand
	site *rt.Site
	// slots is the size of the field or the constant, or of the arguments that a call finds on the stack.
	slots    int
	volatile bool
}

// link resolves the operand of the instruction at pc. A failure is not cached here: the loader remembers it.
func (m *method) link(t *rt.Thread, f rt.Frame, pc int) (err error) {
	o := &operand{site: &m.siteAt(pc).running}
	t.SetTop(f, o.site)
	if o.Operand, err = linking.Resolve(t, m.Method, pc); err != nil {
		return err
	}
	pops, pushes := classfile.Decode(m.Code().Bytes, pc).StackEffect(m.Pool())
	switch {
	case o.Field != nil:
		o.slots, o.volatile = o.Field.Type.Slots(), o.Field.Flags.Has(classfile.Volatile)
	case o.Method != nil:
		o.slots = pops
	default:
		o.slots = pushes.Slots()
	}
	if o.Initialize != nil && o.Initialize.Initialized.Load() {
		o.Initialize = nil
	}
	m.operands[pc].Store(o)
	return nil
}

// initialize initialises the class that the instruction needs, if any.
func (o *operand) initialize(t *rt.Thread, f rt.Frame) error {
	if o.Initialize == nil {
		return nil
	}
	return o.checkInitialized(t, f)
}

func (o *operand) checkInitialized(t *rt.Thread, f rt.Frame) error {
	t.SetTop(f, o.site)
	return t.Initialize(o.Initialize)
}

func (o *operand) constant(t *rt.Thread) rt.Value {
	if o.Cell != 0 {
		return rt.Value(*t.Cell(o.Cell))
	}
	return o.Bits
}

// statics returns the object that holds a static field.
func (o *operand) statics(t *rt.Thread) heap.Ref { return *t.Cell(o.Field.Class.Statics) }

func (o *operand) get(t *rt.Thread, object heap.Ref) rt.Value {
	if o.volatile {
		return t.LoadVolatile(object, o.Field.Offset, o.Field.Type)
	}
	return rt.Load(t.Memory, object, o.Field.Offset, o.Field.Type)
}

func (o *operand) set(t *rt.Thread, object heap.Ref, v rt.Value) {
	if o.volatile {
		t.StoreVolatile(object, o.Field.Offset, o.Field.Type, v)
	} else {
		t.Store(object, o.Field.Offset, o.Field.Type, v)
	}
}

// selectFor returns the method that a call runs on a receiver.
func (o *operand) selectFor(t *rt.Thread, receiver heap.Ref) (*loader.Method, error) {
	if receiver == heap.Null {
		return nil, rt.NullPointer()
	}
	if o.Class != nil {
		if c := t.ClassOfObject(receiver); !c.IsSubtypeOf(o.Class) {
			return nil, c.NotImplementing(o.Class)
		}
	}
	if o.Dispatch {
		return t.ClassOfObject(receiver).SelectAt(o.site.Scope.Method, o.site.BCI, o.Method)
	}
	return o.Method, nil
}

func (o *operand) newInstance(t *rt.Thread, f rt.Frame, sp stack) (stack, error) {
	if err := o.initialize(t, f); err != nil {
		return sp, err
	}
	t.SetTop(f, o.site)
	object, err := t.NewInstance(o.Class)
	return sp.putRef(0, object), err
}

func (o *operand) newArray(t *rt.Thread, f rt.Frame, sp stack) (stack, error) {
	t.SetTop(f, o.site)
	array, err := t.NewArrayOf(o.Class, sp.int(1))
	return sp.putRef(1, array), err
}

func (o *operand) newMultiArray(t *rt.Thread, f rt.Frame, sp stack, dimensions int) (stack, error) {
	lengths := make([]int32, 0, 8)
	for depth := dimensions; depth > 0; depth-- {
		lengths = append(lengths, sp.int(depth))
	}
	t.SetTop(f, o.site)
	array, err := t.NewMultiArray(o.Class, lengths)
	return sp.putRef(dimensions, array), err
}
