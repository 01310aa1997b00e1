package boot

import (
	"strconv"
	"sync"

	"github.com/fastjvm/fastjvm/internal/cache"
	"github.com/fastjvm/fastjvm/internal/rehearsal"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/xlog"
)

// findScripts starts a rehearsal, even if the scripts are still to be written, unless the VM is to have none.
func (c *startCache) findScripts(options Options, classPath string, maxHeap uint64) {
	if reason := c.whyNoScript(options, maxHeap); reason != "" {
		c.note("Starting without scripts, because of %s", reason)
		return
	}
	library := c.key("library", strconv.FormatBool(c.restoration != nil))
	application := c.key("application", classPath, options.Application)
	c.rehearsal = rehearsal.New(readOrEmpty(c, library, rehearsal.Decode), readOrEmpty(c, application, rehearsal.Decode))
	c.endBoot = sync.OnceFunc(func() { c.endAct(library) })
	c.afterStart = append(c.afterStart, c.endBoot, func() { c.endAct(application) })
}

func (c *startCache) endAct(key cache.Key) {
	revise := c.rehearsal.EndAct()
	c.writing.Go(func() {
		if better := revise(); better != nil {
			c.write(key, func() ([]byte, error) { return better.Encode(), nil })
		}
	})
}

func (c *startCache) whyNoScript(options Options, maxHeap uint64) string {
	switch {
	case options.Engine == Naive || options.Tiers.Census:
		return "the engine"
	case c.log.On(xlog.ClassLoad, xlog.Info):
		return "the log of loaded classes"
	case options.Verification == loader.VerifyAll || addsBootClasses(options):
		return "boot classes that need verifying"
	case maxHeap < minCachedHeap || options.MaxMetadata != 0:
		return "the limit on memory"
	}
	return ""
}
