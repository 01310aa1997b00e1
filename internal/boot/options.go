package boot

import (
	"io"
	"strings"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/internal/cache"
	"github.com/fastjvm/fastjvm/internal/natives/platform"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/assertion"
	"github.com/fastjvm/fastjvm/internal/tier"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/jdk"
	"github.com/fastjvm/fastjvm/xlog"
)

// Options describe a VM. The zero value runs the installed JDK with the current folder as the class path.
//
// A part that has options of its own gets them from here as they are, with only its ties to the other parts filled in.
type Options struct {
	Heap  gc.Config
	Tiers tier.Options
	rt.Tuning
	// A nil Environment means the process's.
	posix.Surroundings

	// JavaHome is the JDK's folder. If it is empty, the JDK is searched for.
	JavaHome string
	// JDK, unless nil, is used instead.
	JDK    *jdk.JDK
	Engine Engine
	// Disable names optimizations to do without.
	Disable []string
	Trace   Trace
	Logs    []xlog.Output
	// Cache is zero if there is to be none.
	Cache cache.Folder
	// DelaysSnapshot makes a missing one only once the program has started or ended, which keeps that work out of a short profile.
	DelaysSnapshot bool
	// Application tells apart, in the cache, the programs that have one class path.
	Application string

	// In ClassPath, an entry such as "lib/*" stands for the jars in that folder.
	ClassPath, BootClassPath []string
	Modules                  Modules
	// Agents are Java agents, each as it follows -javaagent: a jar, and perhaps = and its options.
	Agents []string
	// ManagementAgent starts the JDK's JMX agent. So does any property whose name starts with com.sun.management.
	ManagementAgent bool
	// Properties take precedence over the VM's own, except the read-only ones.
	Properties map[string]string
	// LocaleText says that Properties and the name of the main class are in the locale's encoding, as on a command line, and not UTF-8.
	LocaleText bool
	// InputArguments are the command line's options, as RuntimeMXBean reports them.
	InputArguments []string
	// Stdin, unless nil, replaces the process's in System.in.
	Stdin io.Reader
	// Signals, if not nil, lets Java code handle signals. Otherwise its handlers run only for Signal.raise.
	Signals platform.Signals

	// These are as in rt.Options.
	StackSize     uint64
	EnablePreview bool
	Verification  loader.Verification
	Contention    loader.Contention
	Assertions    assertion.Settings
	GoNative      func(*loader.Method) func(*rt.Thread, rt.Frame) (rt.Value, error)

	// OnOutOfMemory, if not nil, is given the message of the first OutOfMemoryError. It can halt the VM with a status.
	OnOutOfMemory func(message string) (status int, halt bool)
	// RetireGuests, if not nil, ends the idle threads of a VM that has halted, so that its memory can be freed.
	RetireGuests func()
}

// An Engine is a way to execute bytecode. The empty one is the default.
type Engine string

// The engines.
const (
	Tiered   Engine = "tiered"
	Threaded Engine = "threaded"
	Naive    Engine = "naive"
)

// SetAssertions applies one -ea or -da option. scope is what follows its colon.
func (o *Options) SetAssertions(scope string, enable bool) {
	a := &o.Assertions
	if a.Classes == nil {
		a.Classes, a.Packages = map[string]bool{}, map[string]bool{}
	}
	switch name, isPackage := strings.CutSuffix(loader.Dotted(scope), "..."); {
	case isPackage:
		a.Packages[name] = enable
	case name != "":
		a.Classes[name] = enable
	default:
		a.User = enable
	}
}
