package rt

import "github.com/fastjvm/fastjvm/loader"

// A Watcher is told of the work that a program's start consists of. It must reach no safepoint.
type Watcher interface {
	// Loaded follows the definition of a class.
	Loaded(t *Thread, c *loader.Class)
	// Found says that a loader has given a class for its name, or that it has been linked.
	Found(c *loader.Class)
	// Translated follows the translation of the code from a bytecode index on.
	Translated(t *Thread, m *loader.Method, start int32)
}

// WhenHot is the start of a translation that is asked for because the method has been called often.
const WhenHot = -2

// NoteTranslation is for an engine to call.
func (t *Thread) NoteTranslation(m *loader.Method, start int32) {
	if w := t.VM.Watcher; w != nil {
		w.Translated(t, m, start)
	}
}

func (vm *VM) noteFound(c *loader.Class) {
	if vm.Watcher != nil {
		vm.Watcher.Found(c)
	}
}

// IsUnseen reports whether the thread comes from GoUnseen.
func (t *Thread) IsUnseen() bool { return t.isUnseen }
