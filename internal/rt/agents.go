package rt

import (
	"cmp"
	"errors"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
)

// Agents are a VM's Java agents. They are asked nothing until the registry HasAgents.
type Agents interface {
	// Transform shows them a class that is about to be defined. name is "" if the loader has given none. It runs Java code.
	Transform(t *Thread, l *loader.Loader, name string, domain Handle, data []byte) (loader.Transformation, error)
	// Initializing comes before a class's initialiser. It may run Java code.
	Initializing(t *Thread, c *loader.Class)
	// Unprefixed returns the method that has been wrapped round a native one and has its first name, or nil.
	Unprefixed(native *loader.Method) *loader.Method
}

var errUnseen = errors.New("agents must see this class load")

// TransformBootClass implements loader.Transformer.
func (t *Thread) TransformBootClass(name string, data []byte) (loader.Transformation, error) {
	switch {
	case t.isUnseen:
		return loader.Transformation{}, errUnseen
	case t.object == heap.Null: // no Java code can run on it
		return loader.Transformation{}, nil
	}
	return t.VM.Agents.Transform(t, t.VM.Classes.Boot, name, Handle{}, data)
}

// namesakeOf returns the method by whose name a native one is found. That is another if an agent has given it a prefix.
func (vm *VM) namesakeOf(native *loader.Method) *loader.Method {
	if !vm.Classes.HasAgents.Load() {
		return native
	}
	return cmp.Or(vm.Agents.Unprefixed(native), native)
}

// HasFailedToInitialize reports whether the class's initialiser has thrown.
func (vm *VM) HasFailedToInitialize(c *loader.Class) bool {
	vm.inits.mu.Lock()
	defer vm.inits.mu.Unlock()
	progress := vm.inits.progress[c]
	return progress != nil && progress.failure != nil
}
