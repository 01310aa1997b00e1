package bridge

import (
	"context"
	"errors"
	"fmt"
)

// ending says why the VM has halted.
func (b *Bridge) ending() error { return b.api.PublicError(b.vm.Ending()) }

// Shutdown waits for the abandoned calls and the shutdown hooks, and frees the VM. If ctx ends first, the VM halts wherever they are.
func (b *Bridge) Shutdown(ctx context.Context) error {
	if ctx == nil {
		return errNilContext
	}
	if ctx.Err() == nil {
		b.closing.Do(func() { go b.windDown() })
	}
	select {
	case <-b.vm.Runtime.Halted():
	case <-ctx.Done():
		if b.vm.Runtime.Life().Err() == nil {
			cutShort := fmt.Errorf("the VM was halted before its shutdown hooks had finished: %w", ctx.Err())
			return errors.Join(cutShort, b.awaitRelease())
		}
	}
	return b.awaitRelease()
}

// windDown ends with the VM halted.
func (b *Bridge) windDown() {
	b.abandoned.awaitAll()
	_, _ = b.do(context.Background(), func(c *caller) (any, error) { // as at System.exit, nobody hears how the hooks fare
		return c.CallStatic("java/lang/Shutdown", "shutdown", "()V")
	})
	b.vm.Release()
}

func (b *Bridge) awaitRelease() error { return b.api.PublicError(b.vm.AwaitRelease()) }
