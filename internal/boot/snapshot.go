package boot

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/internal/cache"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/snapshot"
	"github.com/fastjvm/fastjvm/internal/tier"
)

// useSnapshot has the VM start from its snapshot or, if there is none, has one made.
func (vm *VM) useSnapshot() {
	c, options := vm.cache, vm.snapshotOptions()
	key := c.key("snapshot", fmt.Sprint(options.Contention, options.Engine, options.Disable, options.Tiers, backendOf(vm.Runtime.Engine)))
	var s *snapshot.Snapshot
	err := c.folder.Use(key, func(content []byte) (err error) {
		s, err = snapshot.Read(vm.Runtime, content)
		return err
	})
	if !c.found(key, err) {
		if !errors.Is(err, snapshot.ErrNoRoom) && c.folder.Path != "" {
			c.willSpareBoot = whyNoArchive(vm.Options) == ""
			vm.makeSnapshotInBackground(key, options)
		}
		return
	}
	vm.loadKnown = s.Restore
	reason := whyNoArchive(vm.Options)
	if reason == "" {
		vm.Runtime.Archive = s.Archive
		return
	}
	c.note("Building the module graph anew, because of %s", reason)
	vm.afterLoadKnown(func(t *rt.Thread) error {
		s.Archive.Discard(t)
		return nil
	})
}

func (vm *VM) makeSnapshotInBackground(key cache.Key, options Options) {
	c := vm.cache
	begin := func() {
		c.writing.Go(func() { c.write(key, func() ([]byte, error) { return makeSnapshot(options) }) })
	}
	if vm.Options.DelaysSnapshot {
		c.afterStart = append(c.afterStart, begin)
	} else {
		begin()
	}
}

// whyNoArchive names an option that changes what a snapshot's objects stand for, or returns "".
func whyNoArchive(options Options) string {
	isOfLibrary := func(name string) bool {
		return strings.HasPrefix(name, "java") || strings.HasPrefix(name, "jdk") || strings.HasPrefix(name, "sun")
	}
	shapesModules := func(key string) bool {
		return strings.HasPrefix(key, moduleProperty) || strings.HasPrefix(key, "jdk.system.module.") || key == "java.home"
	}
	asserted := slices.AppendSeq(slices.Collect(maps.Keys(options.Assertions.Classes)), maps.Keys(options.Assertions.Packages))
	switch {
	case !reflect.ValueOf(options.Modules).IsZero() || slices.ContainsFunc(slices.Collect(maps.Keys(options.Properties)), shapesModules):
		return "options for modules"
	case options.Assertions.System || slices.ContainsFunc(asserted, isOfLibrary):
		return "assertions in the class library"
	}
	return ""
}

// snapshotOptions are those of the VMs that make a snapshot. They get nothing of this run but what shapes objects and closures.
func (vm *VM) snapshotOptions() Options {
	own := &vm.Options
	options := Options{
		JDK:          own.JDK,
		Contention:   own.Contention,
		Engine:       own.Engine,
		Disable:      own.Disable,
		Tiers:        tier.Options{Options: own.Tiers.Options, HotThreshold: own.Tiers.HotThreshold},
		Heap:         gc.Config{MaxSize: 2 * minCachedHeap},
		Surroundings: posix.Surroundings{Environment: []string{}},
	}
	options.Tiers.Compiler.Off = !hasCompiler(vm.Runtime.Engine)
	options.Tiers.Compiler.NoExtensions = own.Tiers.Compiler.NoExtensions
	return options
}
