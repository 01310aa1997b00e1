package boot

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"sync"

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

func (vm *VM) bootLibrary(t *rt.Thread) error {
	if engine, isTiered := vm.Runtime.Engine.(*tier.Engine); isTiered {
		defer engine.Defer()()
		// Another core can take the page faults for the closures that start-up is about to write.
		const closuresOfStartUp = 1536 << 10
		var populating sync.WaitGroup
		populating.Go(func() { vm.Runtime.Heap().PopulateMetadata(closuresOfStartUp) })
		defer populating.Wait()
	}
	if vm.cache != nil && vm.cache.endBoot != nil {
		defer vm.cache.endBoot()
	}
	return startup.Boot(t, vm.cache.workAhead)
}

// WriteCensus writes the counts that Options.Tiers.Census asked for. The threaded engine's superinstructions are chosen from them.
func (vm *VM) WriteCensus(w io.Writer) error {
	engine, ok := vm.Runtime.Engine.(*tier.Engine)
	if !ok {
		return errors.New("the naive engine takes no census")
	}
	return engine.WriteCensus(w)
}
