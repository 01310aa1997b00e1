package boot

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"sync"

	"github.com/fastjvm/fastjvm/internal/cache"
	"github.com/fastjvm/fastjvm/loader/jdk"
	"github.com/fastjvm/fastjvm/xlog"
)

// A startCache is one VM's use of a cache. Whatever goes wrong with that is only logged.
type startCache struct {
	folder cache.Folder
	log    *xlog.Log
	// platform names the build of fastjvm and the JDK, which every file depends on.
	platform []string
	// writing counts the files that are being made.
	writing sync.WaitGroup
}

// openCache returns nil if the VM is to do without one.
func openCache(folder cache.Folder, home *jdk.JDK, log *xlog.Log) *startCache {
	if folder.Path == "" {
		return nil
	}
	build, err := cache.BuildID()
	image, imageErr := os.Stat(home.ImagePath())
	if err := errors.Join(err, imageErr); err != nil {
		log.Printf(xlog.Cache, xlog.Info, "Not using the cache: %s", err.Error())
		return nil
	}
	// A container's layers keep times only to the second.
	size, changed := strconv.FormatInt(image.Size(), 10), strconv.FormatInt(image.ModTime().Unix(), 10)
	return &startCache{folder: folder, log: log, platform: []string{build, home.Home, home.Version, size, changed}}
}

func (c *startCache) key(kind string, inputs ...string) cache.Key {
	return cache.NewKey(kind, append(inputs, c.platform...)...)
}

// read reports whether it has found a file, and decode has accepted it.
func (c *startCache) read(key cache.Key, decode func(content []byte) error) bool {
	content, err := c.folder.Read(key)
	if err == nil {
		err = decode(content)
	}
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

// writeLater makes a file beside the program, unless the folder is read-only.
func (c *startCache) writeLater(key cache.Key, encode func() ([]byte, error)) {
	c.writing.Go(func() {
		if err := c.write(key, encode); err != nil {
			c.note("Not writing %s: %s", key.Name(), err.Error())
		} else {
			c.note("Wrote %s", key.Name())
		}
	})
}

func (c *startCache) write(key cache.Key, encode func() ([]byte, error)) error {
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
func (vm *VM) FinishCache() {
	if vm.cache != nil {
		vm.cache.writing.Wait()
	}
}
