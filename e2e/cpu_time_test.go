package e2e

import (
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm/internal/javatest"
	"github.com/google/pprof/profile"
	"golang.org/x/sys/unix"
)

// someProcessors returns a list for taskset of at most so many of those that the test may use.
func someProcessors(t *testing.T, count int) string {
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		t.Fatal(err)
	}
	var numbers []string
	for n := 0; len(numbers) < min(count, allowed.Count()); n++ {
		if allowed.IsSet(n) {
			numbers = append(numbers, strconv.Itoa(n))
		}
	}
	return strings.Join(numbers, ",")
}

// profileLoad returns the CPU profile of a shape of Loads, the share that it prints, and the time that its process has used.
func profileLoad(t *testing.T, launcher string, cores int, shape, rate string) (_ []*profile.Sample, share float64, used time.Duration) {
	path := filepath.Join(t.TempDir(), "cpu.pb.gz")
	classes := javatest.Compile(t, "testdata/shares/Loads.java")
	command := exec.CommandContext(t.Context(), "taskset", "--cpu-list", someProcessors(t, cores), launcher,
		"--cpuprofile", path, "--cpuprofile-rate", rate, "-Xshare:off", "-cp", classes, "Loads", shape)
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	if share, err = strconv.ParseFloat(strings.TrimSpace(string(output)), 64); err != nil {
		t.Fatal(err)
	}
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	p, err := profile.ParseData(file)
	if err != nil {
		t.Fatal(err)
	}
	return p.Sample, share, command.ProcessState.UserTime() + command.ProcessState.SystemTime()
}

func timeOf(samples []*profile.Sample) (sum time.Duration) {
	for _, s := range samples {
		sum += time.Duration(s.Value[1])
	}
	return sum
}

// A load is a shape of Loads.
type load struct {
	// whole names what the program's share is of, and hottest the method that has most of the time of second.
	whole         []string
	hottest, rate string
}

// check checks what chance does not move in a profile of the load.
func (l load) check(t *testing.T, all []*profile.Sample, used time.Duration) {
	if share := shareOfSuffix(under(all, "Loads.second"), l.hottest); share < 60 {
		t.Errorf("%s has %.1f %% of the second method's time", l.hottest, share)
	}
	// The rest is the start of the class library.
	if total := timeOf(all); total > used*105/100 || total < used*85/100 {
		t.Errorf("the profile has %v of the process's %v", total, used)
	}
	if share := sharesAmong(all)["[Go runtime]"]; share > 25 {
		t.Errorf("Go has %.1f %%", share)
	}
}

func TestCPUProfileFollowsTimeReallyUsed(t *testing.T) {
	skipWithoutMachineCode(t)
	launcher := javatest.BuildCommand(t)
	compiling := 0.0
	inTurns, atOnce := []string{"Loads.first", "Loads.second", "[Go runtime]"}, []string{"Loads.spin"}
	for shape, l := range map[string]load{
		"bursts":               {inTurns, "Loads.spin", "1000"},
		"brief bursts":         {inTurns, "Loads.spin", "1000"},
		"fixed rate":           {inTurns, "Loads.spin", "1000"},
		"long calls":           {inTurns, "FileDispatcherImpl.read0", "1000"},
		"short calls":          {inTurns, "FileInputStream.read0", "1000"},
		"bursts beside a loop": {atOnce, "Loads.spin", "250"},
		"crowd":                {atOnce, "Loads.spin", "250"},
	} {
		for _, processors := range []int{1, 2} {
			t.Run(shape+"/"+strconv.Itoa(processors), func(t *testing.T) {
				checkDeviations(t, 3, func() map[string]float64 {
					all, want, used := profileLoad(t, launcher, processors, shape, l.rate)
					l.check(t, all, used)
					compiling += sharesAmong(all)["[compilation]"]
					got := sharesAmong(under(under(all, inTurns...), l.whole...))["Loads.first"]
					return map[string]float64{"Loads.first": got - want}
				})
			})
		}
	}
	if compiling == 0 {
		t.Error("the compiler is in no profile")
	}
}

func shareOfSuffix(samples []*profile.Sample, suffix string) (share float64) {
	for name, part := range sharesAmong(samples) {
		if strings.HasSuffix(name, suffix) {
			share += part
		}
	}
	return share
}

func TestCPUProfileLeavesOutTheHost(t *testing.T) {
	vm := newCompiledVM(t)
	vm.warm("work")
	cpu := vm.StartCPUProfile(time.Millisecond)
	before := processTime(t)
	for range 50 {
		for start := processTime(t); processTime(t)-start < 5*time.Millisecond; {
		}
		vm.call("work", 1)
	}
	cpu.Stop()
	if total, used := timeOf(under(parsed(t, cpu).Sample, "Compiled.work")), processTime(t)-before; total > used/10 {
		t.Errorf("brief calls have %v of the %v that Go has used between them", total, used)
	}
}

func processTime(t *testing.T) time.Duration {
	var now unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &now); err != nil {
		t.Fatal(err)
	}
	return time.Duration(now.Nano())
}

func TestCPUProfileInAHostThatIgnoresTheSignal(t *testing.T) {
	signal.Ignore(unix.SIGURG)
	defer func() {
		restored := make(chan os.Signal, 1) // Reset would leave it ignored
		signal.Notify(restored, unix.SIGURG)
		signal.Stop(restored)
	}()
	vm := newCompiledVM(t)
	cpu := vm.StartCPUProfile(time.Millisecond)
	defer cpu.Stop()
	for deadline := time.Now().Add(javatest.HangLimit); timeOf(under(parsed(t, cpu).Sample, "Compiled.work")) == 0; {
		if time.Now().After(deadline) {
			t.Fatal("there is no sample")
		}
		vm.call("work", 10_000)
	}
}
