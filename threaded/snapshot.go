package threaded

import (
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

// This file lets a VM start with the segments that another with the same options has translated, and has not run.

// NoteAddresses makes an engine that has translated nothing yet append to a list each word of its segments that may hold an address.
// Only one thread may translate.
func NoteAddresses(vm *rt.VM, words *[]*uintptr) { engineOf(vm).addresses = words }

// noteAddresses is told of every such word.
func (e *Engine) noteAddresses(words ...word) {
	if e.addresses == nil {
		return
	}
	for i := range words {
		*e.addresses = append(*e.addresses, (*uintptr)(unsafe.Pointer(&words[i])))
	}
}

func noteAddress[T any](e *Engine, place *T) {
	e.noteAddresses(unsafe.Slice((*word)(unsafe.Pointer(place)), 1)...)
}

// Revive gives the records of a class's methods, which have been saved, the fields that were left out.
func Revive(vm *rt.VM, c *loader.Class) {
	for i := range c.Methods {
		m := methodOf(&c.Methods[i])
		if m == nil {
			continue
		}
		m.engine, m.scope.Body.Inferred = engineOf(vm), ir.InferLocals(m.Method)
		if !m.hasIntrinsic {
			continue
		}
		m.findIntrinsic()
		if m.first != nil { // this processor may have no such intrinsic
			m.ResetEntry()
		}
	}
}
