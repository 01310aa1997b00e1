package boot

import (
	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

// LinkC is set by package native, if the program imports that. It is called for each VM, before that has any natives.
var LinkC func(*VM) CLibraries

// Allocator returns the memory behind Unsafe.
func (vm *VM) Allocator() *memory.Allocator { return vm.allocator }

// CLibraries are a VM's way to C. The zero value is that of a static build.
type CLibraries struct {
	// Natives replace those that would refuse.
	Natives []rt.Library
	// Bind is rt.Options.CNative.
	Bind func(*loader.Method) (*rt.CFunction, func(*rt.Thread, rt.Frame) (rt.Value, error))
	// Close is called once the VM has no threads.
	Close func() error
}

func (c CLibraries) close() error {
	if c.Close == nil {
		return nil
	}
	return c.Close()
}
