package main

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"strconv"
	"testing"
)

func (w *watched) pprof(args ...string) printed {
	return w.run(append([]string{"fastjvm", "pprof", "-top", "-nodefraction=0"}, args...)...)
}

func TestPprofOfAProcess(t *testing.T) {
	t.Parallel()
	const late = "^Recorded only during this request"
	w := watch(t)
	w.tell("work")
	w.pprof(w.pid+"/threads").has(`^Type: threads$`, ` Watched.main$`, `^ +\d+ .* 2 +[\d.]+% +Watched.work$`)
	w.pprof(w.pid+"/retained").has(`^Type: retained_space$`, `Watched\$Kept`)
	w.pprof("-seconds", "1", w.pid).has(`^Type: cpu$`, ` Watched.work`)
	w.pprof(w.pid+"/wall?seconds=1").has(`^Type: wall$`, ` Watched.main$`)
	w.pprof("-seconds", "1", w.pid+"/allocs").has(`^Type: alloc_space$`, ` Watched.work`, late)
	w.pprof("-seconds", "1", w.pid+"/heap").has(`^Type: inuse_space$`, late).lacks(` Watched.main`)
	w.pprof("-seconds", "1", w.pid+"/mutex").has(`^Type: delay$`, ` Watched.work`, late)
	w.pprof(w.pid + "/nothing").has(`"nothing" is no kind of profile`)
	w.pprof("-seconds", "100000", w.pid).has(`must be at most 86400`)
}

func TestPprofHasWhatAProcessHasRecorded(t *testing.T) {
	t.Parallel()
	w := watch(t, "--memprofile", "heap.pb.gz", "--memprofile-rate", "exact")
	w.pprof(w.pid+"/heap").has(`^Type: inuse_space$`, ` Watched.main`).lacks("Recorded only")
}

// The test's own process stands for any that SIGQUIT would end.
func TestPprofSignalsOnlyFastjvm(t *testing.T) {
	t.Parallel()
	w := &watched{t: t}
	w.pprof(strconv.Itoa(os.Getpid())).has("is not known to be fastjvm")
	w.pprof("999999999").has("there is no process 999999999")
}

func TestCtrlCEndsARecording(t *testing.T) {
	t.Parallel()
	cutRecordingShort(t, func(_ *watched, pprof *os.Process) { _ = pprof.Signal(os.Interrupt) })
}

func TestTheProgramsEndEndsARecording(t *testing.T) {
	t.Parallel()
	cutRecordingShort(t, func(w *watched, _ *os.Process) { w.end() })
}

func cutRecordingShort(t *testing.T, end func(w *watched, pprof *os.Process)) {
	w := watch(t)
	var table bytes.Buffer
	pprof := w.command("fastjvm", "pprof", "-top", "-seconds", "3600", w.pid+"/wall")
	pprof.Stdout = &table
	notices, err := pprof.StderrPipe()
	if err != nil || pprof.Start() != nil {
		t.Fatal("pprof has not started: ", err)
	}
	reader := bufio.NewReader(notices)
	notice, _ := reader.ReadString('\n')
	printed{t, "pprof", notice}.has("3600 s, or until Ctrl-C")
	w.tool("jstack", w.pid).has(`^"main"`) // the recording holds up no other tool
	end(w, pprof.Process)
	rest, _ := io.ReadAll(reader)
	if err := pprof.Wait(); err != nil {
		t.Errorf("pprof has ended with %v: %s", err, rest)
	}
	printed{t, "pprof", table.String()}.has(` Watched.main$`)
}
