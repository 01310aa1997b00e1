// Package bridge carries values and calls between Go and Java, for the root package.
//
// A call from Go takes a guest thread (callers.go), chooses an overload (overload.go, fit.go), converts its arguments (to_java.go),
// runs (call.go) and converts its result (to_go.go). Each kind of value that is more than a copy has a file for both directions,
// such as collections.go and structs.go. Java calls Go through classes that the bridge writes (glue.go, callback.go).
//
// Invariants:
//   - Go never holds a bare reference: objects move, so an [Object] is a global handle, and strings and arrays are copied.
//   - The program's Go functions run in rt.Thread.CallOut, so that they hold up no collection.
//   - Once a call's context has ended, Java touches none of its Go arguments (worker.go), and later
//     calls keep off its objects until it is over (abandoned.go).
//   - Each value and error that leaves is in the form that the [API] gives it.
package bridge

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"sync"
	"time"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// Options are what the bridge adds to a VM's own.
type Options struct {
	// ClassFS comes after the class path.
	ClassFS []fs.FS
	// Natives implement native methods, under names such as "com.example.Host.log".
	Natives Funcs
	// CancelGrace is how long Java may go on with an abandoned call. Zero means the default.
	CancelGrace time.Duration
}

// A Bridge joins one VM to the Go program. Any goroutine may use it.
type Bridge struct {
	vm      *boot.VM
	api     API
	options Options

	callers   callerPool
	calls     callTable
	abandoned abandonedCalls
	members   memberTable
	shared    sharedMemory
	closing   sync.Once

	// These caches hold only what is never unloaded.
	overloads, glueClasses, signatures, parameters, layouts, structs sync.Map
}

// Start starts a VM with a bridge. The bridge comes first, since Java may call Go while the class library starts.
func Start(api API, options Options, vmOptions boot.Options) (*Bridge, error) {
	if err := options.Natives.check(); err != nil {
		return nil, fmt.Errorf("in Config.Natives, %w", err)
	}
	if options.CancelGrace < 0 {
		return nil, fmt.Errorf("the grace period in Config.CancelGrace is negative: %v", options.CancelGrace)
	}
	options.Natives, options.CancelGrace = maps.Clone(options.Natives), cmp.Or(options.CancelGrace, defaultCancelGrace)
	if len(vmOptions.ClassPath) == 0 && len(options.ClassFS) > 0 {
		vmOptions.ClassPath = []string{os.DevNull} // an empty one would mean the current folder
	}
	b := &Bridge{api: api, options: options}
	for i, files := range options.ClassFS {
		vmOptions.Mounts = append(vmOptions.Mounts, posix.Mount{Path: mountPoint(i), FS: files, Name: "."})
	}
	vmOptions.GoNative, vmOptions.RetireGuests = b.goNative, b.callers.drain
	var err error
	if b.vm, err = boot.New(vmOptions); err != nil {
		return nil, err
	}
	roots, err := openRoots(options.ClassFS, b.vm.JDK.Feature)
	if err != nil {
		b.vm.Release()
		return nil, err
	}
	if err := b.vm.Boot(func(t *rt.Thread) error { return b.addRoots(t, roots) }); err != nil {
		return nil, api.PublicError(err)
	}
	return b, nil
}

// VM returns the VM at the other end.
func (b *Bridge) VM() *boot.VM { return b.vm }

// CancelGrace returns the grace period that is in effect.
func (b *Bridge) CancelGrace() time.Duration { return b.options.CancelGrace }

// Property returns a system property, or "" if it is not set. It works while the main thread runs a program.
func (b *Bridge) Property(key string) (value string, err error) {
	err = b.doInPlace(context.Background(), func(c *caller) (err error) {
		value, err = boot.Property(c.Thread, key)
		return err
	})
	return value, err
}
