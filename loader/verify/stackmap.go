package verify

import (
	"slices"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// The first frame_type of each form after same_frame (JVMS §4.7.4).
const (
	oneItemFrame      = 64
	reservedFrame     = 128
	oneItemExtended   = 247
	sameFrameExtended = 251 // those below it chop locals, and those above it append
	fullFrame         = 255
)

func (v *verifier) clearFrames() {
	v.frames = zeroed(v.frames, len(v.code.Bytes))
	v.frameStore.reset()
	v.slotStore.reset()
}

func (v *verifier) checkStackMap(holds bool, problem string) {
	if !holds {
		v.stackMapIsUnreadable = true
		v.malformed("StackMapTable format error: %s", problem)
	}
}

// readStackMap fills in frames, starting from the current one. Frames with the same locals share them.
func (v *verifier) readStackMap() {
	v.clearFrames()
	body := v.code.Attributes.Find(v.pool, "StackMapTable")
	if len(body) == 0 {
		return
	}
	r, bci := classfile.NewReader(body), -1
	previous := &frame{locals: v.keep(v.locals), mustConstruct: v.mustConstruct}
	for range r.U2() {
		f, delta := v.readFrame(r, previous)
		v.checkStackMap(!r.Failed(), "access beyond the end of attribute")
		v.checkStackMap(len(f.locals) <= int(v.code.MaxLocals) && len(f.stack) <= int(v.code.MaxStack), "bad type array size")
		if v.namesMissingNew {
			v.malformed("StackMapTable format error: bad offset for Uninitialized")
		}
		bci += delta + 1
		if !v.isInstruction(bci) {
			v.fail("StackMapTable error: bad offset", "No instruction starts at %d", bci)
		}
		v.frames[bci], previous = f, f
	}
	v.checkStackMap(r.Done() && !r.Failed(), "wrong attribute size")
}

func (v *verifier) readFrame(r *classfile.Reader, previous *frame) (f *frame, delta int) {
	f = &v.frameStore.keep(frame{locals: previous.locals, mustConstruct: previous.mustConstruct})[0]
	form := int(r.U1())
	delta = form % oneItemFrame
	if form >= reservedFrame {
		v.checkStackMap(form >= oneItemExtended, "reserved frame type")
		delta = int(r.U2())
	}
	switch {
	case form < oneItemFrame || form == sameFrameExtended:
		return f, delta
	case form <= oneItemExtended:
		f.stack = v.readTypes(r, nil, 1)
		f.mustConstruct = f.mustConstruct || f.stack[0] == uninitializedThis
		return f, delta
	case form < sameFrameExtended:
		for range sameFrameExtended - form {
			last := len(f.locals) - 1
			v.checkStackMap(last >= 0, "bad chop")
			if f.locals[last].isEnd() {
				last--
			}
			f.locals = f.locals[:last]
		}
	case form < fullFrame:
		v.spend(stepsToKeep * len(f.locals))
		f.locals = v.readTypes(r, f.locals, form-sameFrameExtended)
		f.mustConstruct = f.mustConstruct || slices.Contains(f.locals, uninitializedThis)
		return f, delta
	default:
		f.locals = v.readTypes(r, nil, int(r.U2()))
		f.stack = v.readTypes(r, nil, int(r.U2()))
	}
	v.spend(f.size())
	f.mustConstruct = slices.Contains(f.locals, uninitializedThis) || slices.Contains(f.stack, uninitializedThis)
	return f, delta
}

// readTypes returns a copy of first with count more types.
func (v *verifier) readTypes(r *classfile.Reader, first []vtype, count int) []vtype {
	byTag := [...]vtype{top, integer, float, double, long, null, uninitializedThis, reference, uninitialized}
	v.scratch = append(v.scratch[:0], first...)
	for range count {
		tag := int(r.U1())
		v.checkStackMap(!r.Failed(), "access beyond the end of attribute")
		v.checkStackMap(tag < len(byTag), "bad verification type")
		t := byTag[tag]
		switch t {
		case reference:
			index := r.U2()
			v.checkStackMap(v.pool.Tag(index) == classfile.TagClass, "bad class index")
			t = v.classAt(int(index))
		case uninitialized:
			bci := int(r.U2())
			v.namesMissingNew = v.namesMissingNew || !v.isInstruction(bci) || classfile.Opcode(v.code.Bytes[bci]) != classfile.New
			t = t.with(bci)
		}
		v.scratch = appendSlots(v.scratch, t)
	}
	return v.slotStore.keep(v.scratch...)
}
