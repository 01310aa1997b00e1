package boot

import (
	"github.com/fastjvm/fastjvm/internal/cache"
	"github.com/fastjvm/fastjvm/internal/rehearsal"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// readScript returns nil for an engine that has no use for one.
func (vm *VM) readScript() *rehearsal.Script {
	if vm.Options.Engine == Naive {
		return nil
	}
	return readOrEmpty(vm.cache, vm.scriptKey(), rehearsal.Decode)
}

func (vm *VM) scriptKey() cache.Key {
	return vm.cache.key("application", vm.ClassPath, vm.Options.Application)
}

// follow has another thread follow the application's script, and has that written or revised once the program has started.
func (vm *VM) follow(script *rehearsal.Script) {
	c, key, r := vm.cache, vm.scriptKey(), rehearsal.New(script)
	vm.Runtime.Watcher, vm.Agents.OnFirstLate = r, r.Abandon
	if c.willSpareBoot {
		c.afterBoot = r.Forget
	}
	vm.afterLoadKnown(func(t *rt.Thread) error {
		_ = t.GoUnseen(r.Follow) // without a thread for it, the program does the work
		return nil
	})
	c.afterStart = append(c.afterStart, func() {
		revise := r.End()
		c.writing.Go(func() {
			if better := revise(); better != nil {
				c.write(key, func() ([]byte, error) { return better.Encode(), nil })
			}
		})
	})
}

// afterLoadKnown adds to the first step of the start.
func (vm *VM) afterLoadKnown(more func(*rt.Thread) error) {
	before := vm.loadKnown
	vm.loadKnown = func(t *rt.Thread) error {
		if err := before(t); err != nil {
			return err
		}
		return more(t)
	}
}
