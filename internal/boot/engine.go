package boot

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/fastjvm/fastjvm/internal/naive"
	"github.com/fastjvm/fastjvm/internal/natives/intrinsics"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/tier"
)

func chooseEngine(options Options) Engine {
	if options.Trace.To != nil {
		return cmp.Or(options.Engine, Naive)
	}
	return cmp.Or(options.Engine, Tiered)
}

func newEngine(options Options) (rt.Engine, error) {
	if options.Trace.To != nil {
		return options.Trace.newEngine(options.Engine)
	}
	switch name := options.Engine; name {
	case Tiered, Threaded:
		options.Tiers.Compiler.Off = options.Tiers.Compiler.Off || name == Threaded
		options.Tiers.ShowsTiers = name == Tiered
		options.Tiers.Intrinsics = intrinsics.NewLibrary()
		for _, optimization := range options.Disable {
			if err := options.Tiers.Disable(optimization); err != nil {
				return nil, err
			}
		}
		return tier.New(options.Tiers), nil
	case Naive:
		return naive.New(), nil
	default:
		return nil, fmt.Errorf("there is no engine %q; use %s, %s or %s", name, Tiered, Threaded, Naive)
	}
}

// WriteCensus writes the counts that Options.Tiers.Census asked for. The threaded engine's superinstructions are chosen from them.
func (vm *VM) WriteCensus(w io.Writer) error {
	engine, ok := vm.Runtime.Engine.(*tier.Engine)
	if !ok {
		return errors.New("only the threaded engine takes a census")
	}
	return engine.WriteCensus(w)
}
