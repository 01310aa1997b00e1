package tier

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/threaded"
	"github.com/fastjvm/fastjvm/xlog"
)

// Options tune the engine. The zero value is the default, and the fastest.
type Options struct {
	threaded.Options
	Compiler CompilerOptions
	// HotThreshold is the number of calls after which a method is optimized; 0 means DefaultHotThreshold.
	HotThreshold uint32
	// Compilations, if not nil, gets a line whenever a version is made or dropped.
	Compilations io.Writer
	// ShowsTiers gives those lines a column for the tier.
	ShowsTiers bool
	// Log, unless nil, gets the messages of -Xlog:jit.
	Log *xlog.Log
	// NoRetranslation leaves all code in segments.
	NoRetranslation bool
}

// CompilerOptions are those that only machine code has.
type CompilerOptions struct {
	ssa.Options
	// Off has what is hot made into optimized closures instead.
	Off bool
	// Batch has a thread wait for the code that it has asked for.
	Batch bool
	// CacheSize is the most bytes that machine code may take; 0 means DefaultCacheSize.
	CacheSize int
	// Excludes, unless nil, names the methods that are neither compiled nor inlined, and NeverInlines those that are not inlined.
	Excludes, NeverInlines func(*loader.Method) bool
	// Prints, unless nil, names the methods whose graph and machine code go to Listings each time that they are compiled.
	Prints   func(*loader.Method) bool
	Listings io.Writer
	// NoExtensions keeps to the instructions that every x86-64 processor has.
	NoExtensions bool
	// OwnsSignals promises that nothing else in the process changes the action of SIGURG, which makes polls cheaper.
	OwnsSignals bool
	// Checks tests the graph after each pass, and makes a fault of the compiler halt the VM.
	Checks bool
	// Stress makes code deoptimize at random, and drops it at random.
	Stress bool
}

// The defaults.
const (
	DefaultHotThreshold = 3000
	DefaultCacheSize    = 240 << 20
)

// CheckCacheSize says what is wrong with a size for the code cache, if anything.
func CheckCacheSize(bytes uint64) error {
	// The least has room for the stubs and a few methods. Within the most, a call reaches any code with 32 bits.
	const least, most = 64 << 10, 2 << 30
	if bytes < least || bytes > most {
		return fmt.Errorf("the code cache cannot have %d bytes; give it from %dk to %dg", bytes, least>>10, most>>30)
	}
	return nil
}

// forbidCompiler says why the options leave no room for machine code, if they do not.
func (o *Options) forbidCompiler() error {
	switch {
	case o.Compiler.Off:
		return errors.New("the compiler is switched off")
	case o.NoRetranslation:
		return errors.New("retranslation is disabled")
	case o.Census:
		return errors.New("a census counts closures")
	}
	return nil
}

func (o *CompilerOptions) excludes(m *loader.Method) bool { return o.Excludes != nil && o.Excludes(m) }

func (o *Options) switches() map[string]*bool {
	return map[string]*bool{
		"superinstructions": &o.NoSuperinstructions,
		"retranslation":     &o.NoRetranslation,
		"inlining":          &o.NoInlining,
		"intrinsics":        &o.NoIntrinsics,
		"folding":           &o.NoFolding,
		"hoisting":          &o.Compiler.NoHoisting,
		"range-checks":      &o.Compiler.NoRangeChecks,
		"escape-analysis":   &o.Compiler.NoEscapeAnalysis,
		"conditional-moves": &o.Compiler.NoConditionalMove,
		"vectors":           &o.Compiler.NoVectors,
		"unrolling":         &o.Compiler.NoUnrolling,
		"extensions":        &o.Compiler.NoExtensions,
	}
}

// Optimizations returns the names that Disable takes.
func Optimizations() []string { return slices.Sorted(maps.Keys(new(Options).switches())) }

// Disable switches off the optimization of that name.
func (o *Options) Disable(name string) error {
	switches := o.switches()
	if switches[name] == nil {
		names := strings.Join(Optimizations(), ", ")
		return fmt.Errorf("there is no optimization %q to disable; choose from %s", name, names)
	}
	*switches[name] = true
	return nil
}
