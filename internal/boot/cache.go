package boot

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fastjvm/fastjvm/internal/cache"
	"github.com/fastjvm/fastjvm/internal/rehearsal"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/jdk"
	"github.com/fastjvm/fastjvm/xlog"
)

// startTime is how much of a run counts as its start. A server's files are written then, since it may never end in order.
const startTime = 10 * time.Second

// A startCache is one VM's use of a cache. Whatever goes wrong with that is only logged.
type startCache struct {
	folder cache.Folder
	log    *xlog.Log
	// platform names the build of fastjvm and the JDK, which every file depends on.
	platform []string
	// writing counts the files that are being made.
	writing sync.WaitGroup
	failure atomic.Pointer[error]

	// willSpareBoot says that later runs will have a snapshot with all that the start of the library needs.
	willSpareBoot bool
	// afterBoot, unless nil, is called once the library has started.
	afterBoot func()
	// afterStart has what to do once the program has started or ended, and endStart does that once.
	afterStart []func()
	endStart   func()
	startTimer *time.Timer
}

// openCache returns nil if the VM is to do without one.
func openCache(folder cache.Folder, home *jdk.JDK, log *xlog.Log) *startCache {
	if folder.Path == "" && folder.Packed == nil {
		return nil
	}
	build, err := cache.BuildID()
	size, changed, imageErr := stampOf(home)
	if err := errors.Join(err, imageErr); err != nil {
		log.Printf(xlog.Cache, xlog.Info, "Not using the cache: %s", err.Error())
		return nil
	}
	return &startCache{folder: folder, log: log, platform: []string{build, home.Home, home.Version, size, changed}}
}

// stampOf returns what changes with a JDK's image.
func stampOf(home *jdk.JDK) (size, changed string, err error) {
	if e := home.Embedded; e != nil {
		return strconv.Itoa(len(e.Image)), fmt.Sprint("checksum ", e.Checksum), nil
	}
	image, err := os.Stat(home.ImagePath())
	if err != nil {
		return "", "", err
	}
	// A container's layers keep times only to the second.
	return strconv.FormatInt(image.Size(), 10), strconv.FormatInt(image.ModTime().Unix(), 10), nil
}

// addsBootClasses reports whether the boot loader may have other classes than the image's.
func addsBootClasses(options Options) bool {
	return len(options.BootClassPath) > 0 || len(options.Modules.Patches) > 0
}

func (c *startCache) key(kind string, inputs ...string) cache.Key {
	return cache.NewKey(kind, append(inputs, c.platform...)...)
}

// found logs what has come of reading a file, and reports whether it can be used.
func (c *startCache) found(key cache.Key, err error) bool {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		c.note("There is no %s in %s", key.Name(), c.folder.Path)
	case err != nil:
		c.note("Not using %s: %s", key.Name(), err.Error())
	default:
		c.note("Using %s", key.Name())
	}
	return err == nil
}

// readOrEmpty returns what a file holds, or else a zero value.
func readOrEmpty[T any](c *startCache, key cache.Key, decode func(content []byte) (*T, error)) (decoded *T) {
	content, err := c.folder.Read(key)
	if err == nil {
		decoded, err = decode(content)
	}
	if c.found(key, err) {
		return decoded
	}
	return new(T)
}

// write makes a file, unless the folder is read-only.
func (c *startCache) write(key cache.Key, encode func() ([]byte, error)) {
	if err := c.tryToWrite(key, encode); err != nil {
		c.failure.Store(&err)
		c.note("Not writing %s: %s", key.Name(), err.Error())
	} else {
		c.note("Wrote %s", key.Name())
	}
}

func (c *startCache) tryToWrite(key cache.Key, encode func() ([]byte, error)) error {
	if err := c.folder.Prepare(); err != nil {
		return err
	}
	content, err := encode()
	if err != nil {
		return fmt.Errorf("it could not be made: %w", err)
	}
	return c.folder.Write(key, content)
}

func (c *startCache) note(format string, args ...any) {
	c.log.Printf(xlog.Cache, xlog.Info, format, args...)
}

// FinishCache waits until what the VM has to put in the cache is there. A process should call it before it exits.
// The error says why a file could not be written, which need concern only those who have asked for one.
func (vm *VM) FinishCache() error {
	if vm.cache == nil {
		return nil
	}
	vm.cache.startTimer.Stop()
	vm.cache.endStart()
	vm.cache.writing.Wait()
	if failure := vm.cache.failure.Load(); failure != nil {
		return *failure
	}
	return nil
}

// useCache finds what the cache has for a new VM.
func (vm *VM) useCache() {
	c := openCache(vm.Options.Cache, vm.JDK, vm.Runtime.Log)
	if c == nil {
		return
	}
	vm.cache = c
	reason := vm.whyNotAhead()
	var script *rehearsal.Script
	var reading sync.WaitGroup
	reading.Go(func() {
		vm.Runtime.Ledger = c.findLedger(vm.Options, vm.ClassPath)
		if reason == "" {
			script = vm.readScript()
		}
	})
	if reason == "" {
		vm.useSnapshot()
	} else {
		c.note("Starting without a snapshot or a script, because of %s", reason)
	}
	reading.Wait()
	if script != nil {
		vm.follow(script)
	}
	c.endStart = sync.OnceFunc(func() {
		for _, do := range c.afterStart {
			do()
		}
	})
	c.startTimer = time.AfterFunc(startTime, c.endStart)
}

// minCachedHeap is a heap that cannot run out while the library starts.
const minCachedHeap = 16 << 20

// whyNotAhead names an option under which no class may be loaded before the program needs it, or returns "".
func (vm *VM) whyNotAhead() string {
	switch options := &vm.Options; {
	case options.Verification == loader.VerifyAll || addsBootClasses(*options):
		return "boot classes that need verifying"
	case len(options.Agents) > 0:
		return "agents"
	case options.Trace.To != nil || options.Tiers.Census:
		return "tracing"
	case vm.Runtime.Log.On(xlog.ClassLoad, xlog.Info):
		return "the log of loaded classes"
	case vm.Runtime.Collector.Sizing().MaxSize < minCachedHeap || options.MaxMetadata != 0:
		return "the limit on memory"
	}
	return ""
}
