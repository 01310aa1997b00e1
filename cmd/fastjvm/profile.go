package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"sync"
	"time"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/profiling"
	"github.com/fastjvm/fastjvm/internal/vmflag"
	"github.com/spf13/pflag"
)

const maxCPURate = 10_000

// profileOptions are what the command line says about profiles.
type profileOptions struct {
	// paths holds the file of each option such as cpuprofile that was given.
	paths      map[string]string
	cpuPeriod  time.Duration
	memoryRate int
	hot        bool
	// address is where --pprof listens, or empty.
	address string
}

// A profileKind is a profile that an option writes to a file.
type profileKind struct {
	option, name, help string
	of                 func(*recordings) *profiling.Profile
}

func profileKinds() []profileKind {
	return []profileKind{
		{"cpuprofile", "CPU", "write a profile of the Java code's CPU time to `FILE`; in any profile's name, %p is the process id",
			func(r *recordings) *profiling.Profile { return r.cpu() }},
		{"wallprofile", "wall", "write a profile of every thread's elapsed time to `FILE`",
			func(r *recordings) *profiling.Profile { return r.wall() }},
		{"memprofile", "memory", "write a profile of allocations and objects in use to `FILE`",
			func(r *recordings) *profiling.Profile { return r.memory() }},
		{"retainedprofile", "retained", "write a profile of the paths that keep objects alive to `FILE`",
			func(r *recordings) *profiling.Profile { return r.retained() }},
		{"mutexprofile", "mutex", "write a profile of the time lost waiting for locks to `FILE`",
			func(r *recordings) *profiling.Profile { return r.mutex() }},
	}
}

func (o *profileOptions) define(flags *pflag.FlagSet) {
	o.paths = map[string]string{}
	for _, kind := range profileKinds() {
		flags.Func(kind.option, kind.help, func(path string) error {
			o.paths[kind.option] = path
			return nil
		})
	}
	flags.Func("cpuprofile-rate", "take `N` CPU samples a second (default 250)", o.setCPURate)
	flags.Func("memprofile-rate", "sample allocations `SIZE` apart (default 512k), or all with 'exact'", o.setMemoryRate)
	flags.BoolVar(&o.hot, "hot", false, "print the hottest methods to standard error at exit")
	const serveUsage = "serve live profiles at `[HOST]:PORT`/debug/pprof/; without HOST, to this machine only"
	flags.Func("pprof", serveUsage, func(text string) (err error) {
		o.address, err = listenAddress(text)
		return err
	})
}

func (o *profileOptions) setCPURate(text string) error {
	rate, err := strconv.Atoi(text)
	if err != nil || rate < 1 || rate > maxCPURate {
		return fmt.Errorf("give a number of samples a second from 1 to %d", maxCPURate)
	}
	o.cpuPeriod = time.Second / time.Duration(rate)
	return nil
}

func (o *profileOptions) setMemoryRate(text string) error {
	if text == "exact" {
		text = "1"
	}
	rate, ok := vmflag.ParseSize(text)
	if !ok || rate < 1 || rate > 1<<30 {
		return errors.New("give a size from 1 to 1g, such as 64k, or exact")
	}
	o.memoryRate = int(rate)
	return nil
}

// recordings start a VM's profiles on first use, so that the options that need the same one share it.
type recordings struct {
	cpu, wall, memory, retained, mutex func() *profiling.Profile
}

func (o *profileOptions) recordings(vm *boot.VM) *recordings {
	return &recordings{
		cpu:      sync.OnceValue(func() *profiling.Profile { return profiling.StartCPU(vm.Runtime, o.cpuPeriod) }),
		wall:     sync.OnceValue(func() *profiling.Profile { return profiling.StartWall(vm.Runtime, 0) }),
		memory:   sync.OnceValue(func() *profiling.Profile { return profiling.StartMemory(vm.Runtime, o.memoryRate) }),
		retained: sync.OnceValue(func() *profiling.Profile { return profiling.StartRetained(vm.Runtime) }),
		mutex:    sync.OnceValue(func() *profiling.Profile { return profiling.StartMutex(vm.Runtime) }),
	}
}

// A profiler holds the files and the port that the options name, once they are known to be usable.
type profiler struct {
	*profileOptions
	files    []*profileFile
	listener net.Listener
	// live is what requests can have, once the profiles have started.
	live profiling.Live
}

// open refuses what would fail later. It changes no file.
func (o *profileOptions) open(program string) (p *profiler, err error) {
	p = &profiler{profileOptions: o}
	for _, kind := range profileKinds() {
		path, wanted := o.paths[kind.option]
		if !wanted {
			continue
		}
		file, err := openProfileFile(kind, withProcessID(path))
		if err != nil {
			return nil, fmt.Errorf("cannot write the %s profile: %w; give --%s a file in a folder that you can write to",
				kind.name, err, kind.option)
		}
		for _, other := range p.files {
			if other.path == file.path {
				return nil, fmt.Errorf("--%s and --%s both name %q; give each profile a file of its own",
					other.kind.option, kind.option, path)
			}
		}
		if withProcessID(path) != path { // a number does not tell the reader which process of a build this was
			file.comment = "Program: " + program
		}
		p.files = append(p.files, file)
	}
	if o.address != "" {
		if p.listener, err = net.Listen("tcp", o.address); err != nil {
			return nil, fmt.Errorf("cannot serve profiles: %w; give --pprof another address, or :0 for any free port", err)
		}
	}
	return p, nil
}

// start starts the profiles, and finish writes them. One call after the program
// covers every way for it to end: Java turns SIGINT and SIGTERM into System.exit.
func (p *profiler) start(vm *boot.VM) (finish func() error) {
	r := p.recordings(vm)
	var started []*profiling.Profile
	for _, file := range p.files {
		started = append(started, file.kind.of(r))
	}
	if p.hot {
		started = append(started, r.cpu())
	}
	p.live = p.liveProfiles(vm, r)
	stopServing := func() {}
	if p.listener != nil {
		stopServing = serveProfiles(p.listener, refuseReboundNames(p.listener, p.address, profiling.Handler(vm.Runtime, p.live)))
	}
	return func() (err error) {
		for _, profile := range started {
			profile.Stop()
		}
		for _, file := range p.files {
			if failure := file.write(file.kind.of(r)); failure != nil {
				err = errors.Join(err, fmt.Errorf("cannot write the %s profile: %w", file.kind.name, failure))
			}
		}
		stopServing()
		if p.hot {
			err = errors.Join(err, printHotMethods(os.Stderr, r.cpu()))
		}
		return err
	}
}

// appendCensus adds to the file, so that one can gather all the processes of a job.
func appendCensus(vm *boot.VM, path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return fmt.Errorf("cannot write the census: %w", err)
	}
	return errors.Join(vm.WriteCensus(file), file.Close())
}
