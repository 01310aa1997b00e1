package boot

import (
	"errors"
	"io"
	"os"

	"github.com/fastjvm/fastjvm/internal/rehearsal"
	"github.com/fastjvm/fastjvm/internal/rlimit"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/snapshot"
)

// makeSnapshot takes three VMs. The first builds the objects, the second starts with those to show what that takes,
// and the third does as much of it as needs no Java code.
func makeSnapshot(options Options) ([]byte, error) {
	if rlimit.Current() != rlimit.Unlimited() {
		return nil, errors.New("more VMs might take the memory that ulimit leaves the program")
	}
	builder, objects, err := buildObjects(options)
	if err != nil {
		return nil, err
	}
	defer builder.Release()
	script, err := learnStart(options, objects)
	if err != nil {
		return nil, err
	}
	return takeSnapshot(options, objects, script)
}

// buildObjects returns a VM too, which must not be released while they are used.
func buildObjects(options Options) (builder *VM, objects *snapshot.Objects, err error) {
	options.Engine = Naive // which is the quickest for code that runs once
	if builder, err = Start(options); err != nil {
		return nil, nil, err
	}
	err = builder.OnMainThread(func(t *rt.Thread) (err error) {
		objects, err = snapshot.CopyObjects(t)
		return err
	})
	if err != nil {
		builder.Release()
	}
	return builder, objects, err
}

// learnStart returns the script of a start with the objects, or nil for an engine that has no closures.
func learnStart(options Options, objects *snapshot.Objects) (*rehearsal.Script, error) {
	if options.Engine == Naive {
		return nil, nil
	}
	var program func(*rt.Thread) error
	if folder, err := os.MkdirTemp("", "fastjvm-training-"); err == nil { // else the library's own start is worth having
		defer func() { _ = os.RemoveAll(folder) }() // nobody would hear of a failure
		if options.ClassPath, err = writeTraining(folder); err != nil {
			return nil, err
		}
		program = train
	}
	options.Stdout = io.Discard
	vm, err := New(options)
	if err != nil {
		return nil, err
	}
	defer vm.Release()
	r := rehearsal.New(new(rehearsal.Script))
	vm.Runtime.Watcher = r
	vm.afterLoadKnown(func(t *rt.Thread) (err error) {
		vm.Runtime.Archive, err = objects.Make(t)
		return err
	})
	if err := vm.Boot(program); err != nil {
		return nil, err
	}
	return rehearsal.Decode(r.End()().Encode()) // a copy, since the names are about to be unmapped
}

func takeSnapshot(options Options, objects *snapshot.Objects, script *rehearsal.Script) (content []byte, err error) {
	vm, err := New(options)
	if err != nil {
		return nil, err
	}
	defer vm.Release()
	if err := vm.Runtime.Go(vm.serve); err != nil {
		return nil, err
	}
	err = vm.OnMainThread(func(t *rt.Thread) (err error) {
		var translate func()
		if script != nil {
			r := rehearsal.New(script)
			vm.Runtime.Watcher = r
			translate = func() { r.FollowWithoutWaiting(t) }
		}
		content, err = snapshot.Take(t, objects, translate)
		return err
	})
	return content, err
}
