package tier

import "time"

// HasCompiler reports whether what is hot becomes machine code.
func (e *Engine) HasCompiler() bool { return e.compiler != nil }

// CompileTime returns how long the compiler has worked so far.
func (e *Engine) CompileTime() time.Duration { return time.Duration(e.log.compileTime.Load()) }

// CompileCounts returns how many versions have been made, given up by the compiler, and withdrawn after they were made.
func (e *Engine) CompileCounts() (made, failed, withdrawn int64) {
	return e.log.madeCount.Load(), e.log.failedCount.Load(), e.log.withdrawnCount.Load()
}

// CodeUsage returns the bytes that machine code takes, the most that it has taken, and the most that it may. It needs a compiler.
func (e *Engine) CodeUsage() (used, peak, limit int) {
	cache := e.compiler.runtime.Cache
	used, limit = cache.Usage()
	return used, cache.Peak(), limit
}

// ResetCodePeak makes the bytes that machine code takes its peak. It needs a compiler.
func (e *Engine) ResetCodePeak() { e.compiler.runtime.Cache.ResetPeak() }
