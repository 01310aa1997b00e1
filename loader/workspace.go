package loader

import "github.com/fastjvm/fastjvm/loader/classfile"

// A workspace is memory that one definition of a class hands on to the next.
type workspace struct {
	parser   classfile.Parser
	virtuals []*Method
}

func (r *Registry) takeWorkspace() *workspace {
	if w, isReused := r.workspaces.Get().(*workspace); isReused {
		return w
	}
	return new(workspace)
}

// giveBack forgets the class, so that it can be unloaded.
func (r *Registry) giveBack(w *workspace) {
	w.parser.Reset()
	clear(w.virtuals)
	w.virtuals = w.virtuals[:0]
	r.workspaces.Put(w)
}
