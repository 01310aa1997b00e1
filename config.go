package fastjvm

import (
	"io"
	"io/fs"
	"time"

	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/xlog"
)

// Config describes a VM. Its zero value runs the installed JDK with the current folder as the class path.
type Config struct {
	// JavaHome is the JDK's folder. If it is empty, JAVA_HOME, PATH and the usual install folders are tried.
	JavaHome string
	// JavaFS, such as an embed.FS, holds the JDK instead: the folder that jlink has made, at its top or in a subfolder.
	JavaFS fs.FS
	Engine Engine
	// HotThreshold is the number of calls after which a method is optimized. Zero means the default.
	HotThreshold uint32
	// Disable names optimizations to do without: superinstructions, retranslation, inlining, intrinsics,
	// folding, hoisting, range-checks, escape-analysis, conditional-moves, vectors or extensions.
	Disable []string
	// CodeCache is the most bytes that machine code may take, from 64 KiB to 2 GiB. Zero means 240 MiB.
	CodeCache uint64
	// Compilations, if not nil, gets the lines of -XX:+PrintCompilation.
	Compilations io.Writer
	Trace        Trace
	// CacheDir, unless empty, is a folder for what speeds up later starts. It may be the command's, or be read-only.
	// Close finishes its files.
	CacheDir string

	// ClassPath lists folders and jars. An entry such as "lib/*" stands for the jars in that folder.
	ClassPath []string
	// ClassFS, such as an embed.FS, comes after ClassPath. Each is a folder of classes and resources, followed by
	// every jar in it and every subfolder in which packages start.
	ClassFS []fs.FS
	// BootClassPath lists folders and jars whose classes the boot loader defines, as -Xbootclasspath/a does.
	BootClassPath []string
	Modules       Modules
	// Agents are Java agents, each as it follows -javaagent: "agent.jar" or "agent.jar=options". New runs their premain methods in order.
	Agents []string
	// AllowTools lets the JDK's tools and fastjvm pprof, if run by the same user, find this VM by the process's id and attach to it.
	// It handles no signal. Only one VM of a process can allow that at a time, and Close removes the files that it makes in /tmp.
	AllowTools bool
	// Properties are system properties, which take precedence over the VM's own, except those that say what it is, such as java.vm.name.
	Properties map[string]string

	// Env, unless nil, replaces the process's environment. Its entries have the form "name=value".
	Env []string
	// Stdin, Stdout and Stderr, unless nil, replace the process's streams in System.in, out and err. The writers get UTF-8, one
	// write at a time. As in os/exec, a goroutine reads Stdin ahead of the program, and ends only when a Read returns.
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Natives implement native methods, under names such as "com.example.Host.log".
	Natives Funcs
	// CancelGrace is how long Java may go on with a call whose context has ended, before it is forced out. Zero means 10 seconds.
	CancelGrace time.Duration

	// Assertions apply in order. SystemAssertions is the default for the boot loader's classes.
	Assertions       []Assertion
	SystemAssertions bool
	// EnablePreview admits classes that use the JDK's preview features.
	EnablePreview bool
	// Verification says which classes are verified; by default, all but the JDK's own.
	Verification loader.Verification

	// InitialHeap, MaxHeap, Nursery and Stack are -Xms, -Xmx, -Xmn and -Xss in bytes. Zero means the default.
	InitialHeap, MaxHeap, Nursery, Stack uint64
	// MinNursery, MaxNursery, NewRatio and SurvivorRatio, unless zero, are -XX:NewSize, MaxNewSize and the two of those names.
	MinNursery, MaxNursery, NewRatio, SurvivorRatio uint64
	// PromoteBy, unless zero, is the young collection of its life that promotes an object at the latest: MaxTenuringThreshold + 1.
	PromoteBy int
	// PauseGoal is -XX:MaxGCPauseMillis: how long a pause should take in a heap of 128 MiB or more. Zero means 20 ms.
	PauseGoal time.Duration
	// NoConcurrentGC is -XX:+UseParallelGC: even such a heap has no pause goal, and is collected only with the program stopped.
	NoConcurrentGC bool
	// GCWorkers, if positive, is the most goroutines that share a collection.
	GCWorkers int
	// VerifyAfterGC checks the whole heap after each collection, and the marks of each concurrent cycle.
	VerifyAfterGC bool
	// MaxHeapPercent and InitialHeapPercent, unless zero, give the defaults of those as shares of Memory.
	MaxHeapPercent, InitialHeapPercent float64
	// SmallHeapPercent, unless zero, is -XX:MinRAMPercentage: the default of MaxHeap where that share is under 125 MiB.
	SmallHeapPercent float64
	// Memory, unless zero, stands in for the bytes that the machine or the container has.
	Memory uint64
	// IgnoreExplicitGC makes System.gc do nothing.
	IgnoreExplicitGC bool
	// NoFinalization keeps finalize methods from being called.
	NoFinalization bool
	// OnOutOfMemory, if not nil, is called when the VM first runs out of heap or of room for classes, or is asked for too long an array.
	// It can halt the VM with a status.
	OnOutOfMemory func() (status int, halt bool)
	// OnOutOfMemoryError is OnOutOfMemory with the error's message, and is called instead if both are set.
	OnOutOfMemoryError func(message string) (status int, halt bool)
	// Logs receive the lines of -Xlog, as in {To: os.Stderr, Select: "gc*,safepoint"}.
	Logs []Log
	// GCStress, if positive, collects and checks the heap at every GCStress-th allocation.
	GCStress int

	// Processors, if positive, is what Runtime.availableProcessors reports.
	Processors int
	// MaxMetaspace is the most bytes that loaded classes may take, without their translated code. Zero sets no limit.
	MaxMetaspace uint64
	// MaxTraceDepth is the most frames in an exception's stack trace. Zero means 1024.
	MaxTraceDepth int
	// NoStackTraces leaves those traces empty. NoNullMessages keeps a NullPointerException from saying what was null.
	NoStackTraces, NoNullMessages bool
	// ShowHiddenFrames keeps the frames of lambdas' classes and of method handles in stack traces.
	ShowHiddenFrames bool
}

// A Log is a writer, and what to write to it in the syntax of -Xlog. xlog.OpenFile makes a writer that rotates.
type Log = xlog.Output

// An Engine is a way to execute bytecode. The empty one is the default.
type Engine string

// The engines.
const (
	// Tiered, the default, starts methods as closures and compiles what is hot to machine code.
	Tiered Engine = "tiered"
	// Threaded is closures alone.
	Threaded Engine = "threaded"
	// Naive is a plain switch over bytecode: the baseline, and a second opinion.
	Naive Engine = "naive"
)

// An Assertion is one -ea or -da option.
type Assertion struct {
	// Scope is a class such as "a.B", a package with its subpackages such as "a...",
	// "..." for the unnamed package, or "" for every class that is not the boot loader's.
	Scope  string
	Enable bool
}

// Modules shapes the boot layer. Values are written as for java's options.
type Modules struct {
	// Main is the module that RunModule will start, and the root of the graph.
	Main string
	// Path and UpgradePath are --module-path and --upgrade-module-path.
	Path, UpgradePath []string
	// Add, Limit and NativeAccess are the modules of --add-modules, --limit-modules and --enable-native-access.
	Add, Limit, NativeAccess []string
	// IllegalNativeAccess is --illegal-native-access: allow, warn or deny.
	IllegalNativeAccess string
	// Reads, Exports and Opens are --add-reads, --add-exports and --add-opens, such as "java.base/java.lang=ALL-UNNAMED".
	Reads, Exports, Opens []string
	// Patches are --patch-module, such as "app=classes:extra.jar".
	Patches []string
}

// A Trace prints the frames that a program pushes and pops. It needs the naive engine, and makes that the default.
type Trace struct {
	// To receives the lines, or is nil for no trace. Its first error ends the tracing, not the program.
	To io.Writer
	// Bytecode adds each instruction, with the locals and the operand stack.
	Bytecode bool
	// Filter has patterns for classes or methods, such as "java.util.*" or "Sum.main". Without any, the application's classes are traced.
	Filter []string
}
