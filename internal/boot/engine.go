package boot

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/fastjvm/fastjvm/internal/machine"
	"github.com/fastjvm/fastjvm/internal/naive"
	"github.com/fastjvm/fastjvm/internal/natives/intrinsics"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/startup"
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
	if size := options.Tiers.Compiler.CacheSize; size != 0 {
		if err := tier.CheckCacheSize(uint64(size)); err != nil {
			return nil, err
		}
	}
	switch name := options.Engine; name {
	case Tiered, Threaded:
		compiler := &options.Tiers.Compiler
		compiler.Off, compiler.Checks = compiler.Off || name == Threaded, compiler.Checks || compiler.Stress
		options.Tiers.ShowsTiers = name == Tiered
		for _, optimization := range options.Disable {
			if err := options.Tiers.Disable(optimization); err != nil {
				return nil, err
			}
		}
		options.Tiers.Intrinsics = intrinsics.NewLibrary(intrinsics.Instructions(!compiler.NoExtensions))
		return tier.New(options.Tiers), nil
	case Naive:
		return naive.New(), nil
	default:
		return nil, fmt.Errorf("there is no engine %q; use %s, %s or %s", name, Tiered, Threaded, Naive)
	}
}

func hasCompiler(engine rt.Engine) bool {
	tiers, hasTiers := engine.(*tier.Engine)
	return hasTiers && tiers.HasCompiler()
}

// backendOf returns what has written an engine's stubs, or nil.
func backendOf(engine rt.Engine) machine.Backend {
	if !hasCompiler(engine) {
		return nil
	}
	return engine.(*tier.Engine).Machine().Backend
}

func (vm *VM) bootLibrary(t *rt.Thread) error {
	if engine, isTiered := vm.Runtime.Engine.(*tier.Engine); isTiered {
		defer engine.Defer()()
	}
	if vm.cache != nil && vm.cache.afterBoot != nil {
		defer vm.cache.afterBoot()
	}
	return startup.Boot(t, vm.loadKnown)
}

// WriteCensus writes the counts that Options.Tiers.Census asked for. The threaded engine's superinstructions are chosen from them.
func (vm *VM) WriteCensus(w io.Writer) error {
	engine, ok := vm.Runtime.Engine.(*tier.Engine)
	if !ok {
		return errors.New("the naive engine takes no census")
	}
	return engine.WriteCensus(w)
}
