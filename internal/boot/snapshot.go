package boot

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rlimit"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/snapshot"
	"github.com/fastjvm/fastjvm/loader"
)

// minCachedHeap is a heap that cannot run out while the library starts.
const minCachedHeap = 16 << 20

// findSnapshot returns nil if there is none for the VM, and then has one made if that would serve.
func (c *startCache) findSnapshot(options Options, maxHeap uint64) *snapshot.Restoration {
	if reason := whyNoSnapshot(options, maxHeap); reason != "" {
		c.note("Starting without a snapshot, because of %s", reason)
		return nil
	}
	key := c.key("snapshot", fmt.Sprint(options.Contention))
	if s := read(c, key, snapshot.Decode); s != nil {
		return s.Restoration()
	}
	c.writing.Go(func() { c.write(key, func() ([]byte, error) { return takeSnapshot(options) }) })
	return nil
}

// whyNoSnapshot names an option that changes what a snapshot would stand for, or returns "".
func whyNoSnapshot(options Options, maxHeap uint64) string {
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
	case len(options.BootClassPath) > 0:
		return "the boot class path"
	case options.Assertions.System || slices.ContainsFunc(asserted, isOfLibrary):
		return "assertions in the class library"
	case options.Verification == loader.VerifyAll:
		return "verification of the class library"
	case options.Trace.To != nil || options.Tiers.Census:
		return "tracing"
	case maxHeap < minCachedHeap:
		return "the small heap"
	}
	return ""
}

// takeSnapshot starts a VM of its own, which gets nothing of this run but the JDK and the layout of objects.
func takeSnapshot(options Options) (content []byte, err error) {
	if rlimit.Current() != rlimit.Unlimited() {
		return nil, errors.New("a second VM might take the memory that ulimit leaves the program")
	}
	vm, err := Start(Options{
		JavaHome:     options.JavaHome,
		Contention:   options.Contention,
		Engine:       Naive, // which is the quickest for code that runs once
		Heap:         gc.Config{MaxSize: 2 * minCachedHeap},
		Surroundings: posix.Surroundings{Environment: []string{}},
	})
	if err != nil {
		return nil, err
	}
	defer vm.Release()
	err = vm.OnMainThread(func(t *rt.Thread) error {
		s, err := snapshot.Take(t)
		if err == nil {
			content = s.Encode()
		}
		return err
	})
	return content, err
}
