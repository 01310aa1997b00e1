package loader

import "github.com/fastjvm/fastjvm/loader/classfile"

// A Transformation is what agents have made of a class file. Its zero value says that they have left it alone.
type Transformation struct {
	Data []byte
	// Base, unless nil, is the file as it was before the first retransforming agent changed it.
	Base []byte
}

// A Transformer is an Env that can show agents the classes that the boot loader finds.
type Transformer interface {
	TransformBootClass(name string, data []byte) (Transformation, error)
}

func (r *Registry) defineBootClass(env Env, data []byte, options DefineOptions) (_ *Class, err error) {
	if transformer, ok := env.(Transformer); ok && r.HasAgents.Load() {
		if options.Transformed, err = transformer.TransformBootClass(options.Name, data); err != nil {
			return nil, err
		}
	}
	return r.Boot.Define(env, data, options)
}

// markInstrumented has the bytecode that an agent has given a method run in place of any intrinsic.
func (m *Method) markInstrumented(member classfile.Member) {
	if !member.Flags.Has(classfile.Native) && !m.listed(ReplacedByNative) {
		m.Intrinsic = NoIntrinsic
		m.traits.Or(uint32(instrumented))
	}
}

// IsModifiable reports whether an agent may redefine the class. HotSpot spares Continuation, whose code it must know.
func (c *Class) IsModifiable() bool {
	return c.File != nil && !c.Hidden && (!c.Loader.IsBoot() || c.Name != "jdk/internal/vm/Continuation")
}
