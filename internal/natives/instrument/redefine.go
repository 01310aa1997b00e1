package instrument

import (
	"slices"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/verify"
)

// A request is a class to redefine, which a handle keeps loaded. data is nil if it is to be retransformed.
type request struct {
	mirror rt.Handle
	data   []byte
}

func (a *Agents) retransformClasses(t *rt.Thread, _ rt.Handle, _ int64, classes rt.Handle) error {
	requests := make([]request, classes.Length())
	for i := range requests {
		requests[i].mirror = classes.Element(int32(i))
	}
	return a.redefine(t, requests)
}

func (a *Agents) redefineClasses(t *rt.Thread, _ rt.Handle, _ int64, definitions rt.Handle) error {
	requests := make([]request, definitions.Length())
	for i := range requests {
		definition := definitions.Element(int32(i))
		if definition.IsNull() {
			return rt.NullPointer()
		}
		requests[i] = request{definition.Get("mClass"), append([]byte{}, rt.Elements[byte](definition.Get("mClassFile"))...)}
	}
	return a.redefine(t, requests)
}

func (a *Agents) redefine(t *rt.Thread, requests []request) (err error) {
	if slices.ContainsFunc(requests, func(r request) bool { return r.mirror.IsNull() }) {
		return rt.NullPointer()
	}
	for _, r := range requests {
		switch c := r.mirror.Mirrored(); {
		case !c.IsModifiable():
			return rt.Errorf("java/lang/instrument/UnmodifiableClassException", "")
		case r.data == nil && t.VM.HasFailedToInitialize(c):
			return invalidClass()
		}
	}
	redefinitions := make([]*loader.Redefinition, len(requests))
	for i, r := range requests {
		if redefinitions[i], err = a.prepare(t, r); err != nil {
			return err
		}
	}
	for _, r := range redefinitions {
		a.takeUnshown(r.Class)
	}
	apply(t, redefinitions)
	return nil
}

// prepare transforms and checks one class. Its errors are HotSpot's, which keep nothing of their causes.
func (a *Agents) prepare(t *rt.Thread, from request) (*loader.Redefinition, error) {
	c, data := from.mirror.Mirrored(), from.data
	e := event{loader: c.Loader, name: c.Name, domain: from.mirror.Get("protectionDomain"), redefined: c}
	if data == nil {
		data, e.from = c.BaseFile(), retransforming
	}
	changed := a.transform(t, e, data)
	if changed.Data != nil {
		data = changed.Data
	}
	r, err := c.NewRedefinition(data, changed.Base)
	switch {
	case err == nil:
	case t.IsException(err, loader.UnsupportedClassVersionError):
		return nil, replace(t, err, rt.Errorf(loader.UnsupportedClassVersionError, ""))
	case t.IsException(err, loader.ClassFormatError):
		return nil, replace(t, err, rt.Errorf(loader.ClassFormatError, ""))
	case t.IsException(err, loader.NoClassDefFoundError):
		return nil, replace(t, err, rt.Errorf(loader.NoClassDefFoundError, "class names don't match"))
	default:
		return nil, err
	}
	switch err := t.Prepare(c); {
	case err == nil:
	case t.IsException(err, loader.NoClassDefFoundError):
		return nil, replace(t, err, invalidClass())
	default:
		return nil, replace(t, err, rt.Errorf(rt.InternalError, ""))
	}
	if err := verify.Link(t, r.Draft); err != nil {
		return nil, replace(t, err, rt.Errorf(loader.VerifyError, ""))
	}
	return r, nil
}

func invalidClass() error {
	return rt.Errorf(rt.InternalError, "class redefinition failed: invalid class")
}

// replace returns one error in place of another, unless that is a lack of memory.
func replace(t *rt.Thread, cause, with error) error {
	if t.IsException(cause, rt.OutOfMemoryError) {
		return cause
	}
	t.Discard(cause)
	return with
}

func apply(t *rt.Thread, redefinitions []*loader.Redefinition) {
	t.StopTheWorld(func() {
		redefined := map[*loader.Class]bool{}
		for _, r := range redefinitions {
			t.VM.Engine.Replaced(r.Apply())
			redefined[r.Class] = true
		}
		outdateReflection(t, redefined)
	})
}

// outdateReflection has the library drop the members and annotations that it keeps of some classes and of their subclasses.
func outdateReflection(t *rt.Thread, redefined map[*loader.Class]bool) {
	count := t.VM.Known.Class.FieldNamed("classRedefinedCount").Offset
	for _, c := range t.VM.Classes.Classes() {
		mirror := *t.Cell(c.Mirror)
		for super := c; super != nil && mirror != heap.Null; super = super.Super {
			if redefined[super] {
				*heap.Field[int32](t.Memory, mirror, count)++
			}
		}
	}
}
