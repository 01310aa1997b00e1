package boot

import (
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/ledger"
)

// findLedger returns an application's ledger, which may be empty, or nil if it is to have none.
func (c *startCache) findLedger(options Options, classPath string) *ledger.Ledger {
	// With other boot classes than the image's, a name would not say which class is meant.
	if options.Verification != loader.VerifyRemote || addsBootClasses(options) {
		return nil
	}
	key := c.key("verified", classPath, options.Application)
	book := readOrEmpty(c, key, ledger.Decode)
	c.afterStart = append(c.afterStart, func() {
		if book.IsWorthSaving() {
			c.writing.Go(func() { c.write(key, func() ([]byte, error) { return book.Encode(), nil }) })
		}
	})
	return book
}
