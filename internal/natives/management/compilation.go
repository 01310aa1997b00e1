package management

import (
	"time"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// A compiler is an rt.Engine that may make machine code.
type compiler interface {
	HasCompiler() bool
	CompileTime() time.Duration
	CodeUsage() (used, peak, limit int)
	ResetCodePeak()
}

// compilerOf returns nil if the VM makes no machine code.
func compilerOf(vm *rt.VM) compiler {
	if c, mayCompile := vm.Engine.(compiler); mayCompile && c.HasCompiler() {
		return c
	}
	return nil
}

func totalCompileTime(t *rt.Thread) int64 {
	if c := compilerOf(t.VM); c != nil {
		return c.CompileTime().Milliseconds()
	}
	return 0
}

// codeUsage is zero without a compiler.
func codeUsage(vm *rt.VM) (current, peak gc.Usage) {
	c := compilerOf(vm)
	if c == nil {
		return current, peak
	}
	used, most, limit := c.CodeUsage()
	usageOf := func(bytes int) gc.Usage {
		return gc.Usage{Used: uint64(bytes), Committed: uint64(bytes), Max: uint64(limit)}
	}
	return usageOf(used), usageOf(most)
}
