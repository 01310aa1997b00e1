package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

const keptRow = `^ +\d+: +1234 +\d+ +Watched\$Kept$`

func TestJcmd(t *testing.T) {
	t.Parallel()
	w := watch(t, "-Xmx64m", "-Dcolour=green", "-XX:+DisableExplicitGC")
	w.jcmd("help", "help GC.heap_dump", "help nothing", "VM.uptime -h").has(
		`^The following commands are available:\nGC.class_histogram$`, `^VM.version\nhelp$`,
		`^Syntax : GC.heap_dump \[options\] <filename>$`, `^\t-all : \[optional\] .* \(BOOLEAN, false\)$`,
		`^Help unavailable : 'nothing' : No such command$`, `^Syntax : VM.uptime \[options\]$`)
	w.jcmd("VM.version", "VM.uptime", "VM.uptime -date", "VM.command_line", "VM.system_properties", "VM.flags", "VM.flags -all").has(
		`^fastjvm version \S+\nJDK \d+`, `^\d+\.\d{3} s$`, `^\d{4}-\d\d-\d\dT[\d:.]+[-+]\d{4}: \d+\.\d{3} s$`,
		`^jvm_args: -Xmx64m -Dcolour=green -XX:\+DisableExplicitGC $`, `^java_command: Watched one two$`, `^Launcher Type: SUN_STANDARD$`,
		`^colour=green$`, `^-XX:\+DisableExplicitGC .*-XX:MaxHeapSize=67108864 `,
		`^ +size_t MaxHeapSize += 67108864 +\{product\} \{command line\}$`)
	w.jcmd("Thread.print -l", "GC.run", "GC.heap_info", "GC.class_histogram", "GC.run_finalization", "GC.finalizer_info").has(
		`^"main" #\d+ `, `^\tat Watched.main\(Watched.java:\d+\)$`, `^\t- <0x\w+> \(a .*ReentrantLock\$NonfairSync\)$`,
		`^ tenured generation +total \d+K, used [1-9]\d*K`, keptRow, `^No instances waiting for finalization found$`)
	w.jcmd("GC.nothing", "GC.run now", "Thread.print -x", "Thread.print -l=2", "Thread.print -l -l", "GC.heap_dump",
		"GC.heap_dump -gz=x a", "GC.heap_dump -gz=10 a",
		"GC.heap_dump 'a", "VM.set_flag MaxHeapSize 1", "VM.set_flag MaxHeapFreeRatio 101").has(
		`^java.lang.IllegalArgumentException: Unknown diagnostic command$`, `argument list of this diagnostic command should be empty`,
		`Unknown argument '-x'`, `Boolean parsing error in command argument '-l'`, `Duplicates in`, `The argument 'filename' is mandatory`,
		`Integer parsing error`, `^Compression level out of range \(1-9\): 10$`, `a quote is not closed`,
		`only 'writeable' flags can be set`, `must have value in range`)

	w.jcmd(`GC.heap_dump "a b.hprof"`, `GC.heap_dump -overwrite "a b.hprof"`, "GC.heap_dump -gz=1 -all filename=%p.gz").has(
		`^Dumping heap to a b.hprof ...\nHeap dump file created \[\d+ bytes`, `^Unable to create a b.hprof: File exists$`)
	expectStart(t, filepath.Join(w.Dir, "a b.hprof"), "JAVA PROFILE 1.0.2")
	expectStart(t, filepath.Join(w.Dir, w.pid+".gz"), "\x1f\x8b")
	if installedJDK(t).Feature >= 21 {
		w.jcmd("Thread.dump_to_file -format=json threads.json").has(`^Created .*threads.json$`)
		expectStart(t, filepath.Join(w.Dir, "threads.json"), "{")
	}
}

func expectStart(t *testing.T, path, want string) {
	t.Helper()
	if content, err := os.ReadFile(path); !strings.HasPrefix(string(content), want) {
		t.Errorf("%s starts with %.20q (%v), want %q", path, content, err, want)
	}
}

func TestJstackJmapAndJinfo(t *testing.T) {
	t.Parallel()
	w := watch(t, "-Dcolour=green")
	w.tool("jstack", w.pid).has(`^\tat Watched.main\(`).lacks("ownable")
	w.tool("jmap", "-histo:live", w.pid).has(keptRow, `^Total +\d+ +\d+$`)
	w.tell("drop")
	w.tool("jmap", "-histo", w.pid).has(keptRow, ` 77 +\d+ +Watched\$Dropped$`)
	histogram, dump := filepath.Join(w.Dir, "histogram"), filepath.Join(w.Dir, "heap.hprof")
	w.tool("jmap", "-histo:live,file="+histogram, w.pid).has(`^Heap inspection file created`)
	w.run("cat", histogram).has(keptRow).lacks("Dropped")
	w.tool("jmap", "-dump:live,format=b,file="+dump, w.pid).has(`^Heap dump file created`)
	expectStart(t, dump, "JAVA PROFILE 1.0.2")

	w.tool("jinfo", w.pid).has(`^colour=green$`, `^VM Flags:\n.*-XX:MaxHeapSize=\d+`, `^java_command: Watched one two$`)
	w.tool("jinfo", "-flag", "+HeapDumpOnOutOfMemoryError", w.pid).lacks(".")
	w.tool("jinfo", "-flag", "HeapDumpOnOutOfMemoryError", w.pid).has(`^-XX:\+HeapDumpOnOutOfMemoryError$`)
	w.tool("jinfo", "-flag", "MaxHeapSize=1", w.pid).has(`flag 'MaxHeapSize' cannot be changed`)
	w.tool("jinfo", "-flag", "Nothing", w.pid).has(`^no such flag 'Nothing'$`)
}

func TestToolsWorkWhileTheHeapIsFull(t *testing.T) {
	t.Parallel()
	w := watch(t, "-Xmx16m")
	w.tell("fill")
	w.jcmd("Thread.print", "GC.class_histogram", "GC.heap_dump full.hprof", "VM.system_properties").has(
		`^\tat Watched.fill\(`, `^ +1: +\d{6,} +\d+ +\[Ljava.lang.Object;`, `^Heap dump file created`, `heap is too full|OutOfMemoryError`)
}

// columns returns jstat's one row by its headings.
func (p printed) columns() map[string]float64 {
	p.t.Helper()
	heading, row, _ := strings.Cut(p.text, "\n")
	names, values := strings.Fields(heading), strings.Fields(row)
	if len(names) != len(values) || len(names) == 0 {
		p.t.Fatalf("%s has printed:\n%s", p.command, p.text)
	}
	byName := map[string]float64{}
	for i, name := range names {
		if value, err := strconv.ParseFloat(values[i], 64); err == nil {
			byName[name] = value
		}
	}
	return byName
}

func TestJpsAndJstat(t *testing.T) {
	t.Parallel()
	w := watch(t, "-Xmn10m", "-Dcolour=green")
	listed := "^" + w.pid + " Watched one two -Xmn10m -Dcolour=green$"
	w.tool("jps", "-lmv").has(listed)
	w.run("fastjvm", "-m", "jdk.jcmd/sun.tools.jps.Jps", "-lmv").has(listed, `^\d+ jdk.jcmd/sun.tools.jps.Jps -lmv`)

	before := w.tool("jstat", "-gc", w.pid).columns()
	if before["EC"]+before["S0C"]+before["S1C"] != 10240 || before["EU"] == 0 || before["MU"] == 0 || before["FGC"] != 0 {
		t.Errorf("at first, jstat -gc gives %v", before)
	}
	w.jcmd("GC.run", "GC.run")
	var after map[string]float64
	eventually(t, "jstat saw two full collections", func() bool {
		after = w.tool("jstat", "-gcutil", w.pid).columns()
		return after["FGC"] == 2
	})
	if after["O"] <= 0 || after["O"] > 100 || after["E"] > 50 {
		t.Errorf("after them, jstat -gcutil gives %v", after)
	}
	w.run("fastjvm", "-m", "jdk.jcmd/sun.tools.jstat.Jstat", "-gccause", w.pid).has(` Diagnostic Command +No GC`)
	if classes := w.tool("jstat", "-class", w.pid).columns(); classes["Loaded"] < 100 {
		t.Errorf("jstat -class gives %v", classes)
	}
	w.tell("work")
	eventually(t, "jstat saw a young collection", func() bool { return w.tool("jstat", "-gcnew", w.pid).columns()["YGC"] > 0 })
}

func TestCountersCanBeKeptPrivate(t *testing.T) {
	t.Parallel()
	for _, option := range []string{"-XX:-UsePerfData", "-XX:+PerfDisableSharedMem"} {
		w := watch(t, option)
		w.expectNoFiles()
		w.run("fastjvm", "pprof", "-top", w.pid+"/threads").has("is not known to be fastjvm")
	}
	w := watch(t, "-XX:+DisableAttachMechanism")
	w.tool("jcmd", w.pid, "VM.version").has("The VM does not support the attach mechanism")
	w.run("fastjvm", "pprof", "-top", w.pid+"/threads").has("lets no tool attach")
}

func TestNoEndLeavesAFile(t *testing.T) {
	t.Parallel()
	const listening = "-XX:+StartAttachListener"
	for _, end := range []struct {
		option, line string
		signal       syscall.Signal
		want         string
	}{
		{listening, "halt", 0, "exit status 7"},
		{listening, "", syscall.SIGTERM, "exit status 143"},
		{listening, "default", syscall.SIGTERM, "signal: terminated"},
		{"-Xrs", "", syscall.SIGTERM, "signal: terminated"},
		{listening, "", syscall.SIGUSR1, "signal: user defined signal 1"},
		{listening, "", syscall.SIGPROF, "signal: profiling timer expired"},
		{listening, "", syscall.SIGSEGV, "signal: aborted"},
	} {
		w := watchThrough(t, []string{"sh", "-c", `ulimit -c 0; exec "$@"`, "sh"}, end.option)
		if files := w.files(); len(files) != 2 {
			t.Errorf("a running process has %v", files)
		}
		if end.signal == 0 {
			_, _ = fmt.Fprintln(w.input, end.line)
		} else {
			w.tell(end.line)
			_ = w.Process.Signal(end.signal)
		}
		if err := w.Wait(); !strings.HasPrefix(fmt.Sprint(err), end.want) {
			t.Errorf("%+v has ended with %v", end, err)
		}
		w.expectNoFiles()
	}
}

func TestFilesComeBack(t *testing.T) {
	t.Parallel()
	w := watch(t, "-Xrs")
	for _, path := range w.files() {
		if err := os.Remove(path); err != nil {
			t.Fatal(err)
		}
	}
	eventually(t, "the counters and the socket were made again", func() bool { return len(w.files()) == 2 })
	w.run("fastjvm", "pprof", "-top", w.pid+"/threads").has(` Watched.main$`)
}

func TestTheFileOfAKilledProcessIsRemoved(t *testing.T) {
	t.Parallel()
	killed := watch(t)
	if err := killed.Process.Kill(); err != nil || killed.Wait() == nil {
		t.Fatal("the process has survived: ", err)
	}
	watch(t)
	eventually(t, "the stale file was removed", func() bool { return len(killed.files()) == 0 })
}

func TestAnotherUserCannotAttach(t *testing.T) {
	t.Parallel()
	if os.Geteuid() != 0 {
		t.Skip("only root can start a process as another user")
	}
	w := watch(t, "-XX:+StartAttachListener")
	asNobody := func(words ...string) printed {
		command := w.command(words...)
		command.Dir = "/"
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		output, err := command.CombinedOutput()
		if errors.Is(err, os.ErrPermission) {
			t.Skip("another user cannot run this JDK: ", err)
		}
		return printed{t, words[0], string(output)}
	}
	jcmd := []string{filepath.Join(w.home, "bin", "jcmd"), "-J-XX:-UsePerfData", w.pid, "VM.version"}
	asNobody(jcmd...).has("Exception").lacks("fastjvm version")
	for _, path := range w.files() {
		if status, err := os.Stat(path); err != nil || status.Mode().Perm() != 0o600 {
			t.Errorf("%s is not private: %v, %v", path, status.Mode(), err)
		}
	}
}

func (w *watched) console(args ...string) printed {
	return w.run(append([]string{filepath.Join(w.home, "bin", "java"), "-XX:TieredStopAtLevel=1", "-cp", w.classes, "Console"}, args...)...)
}

// loopbackOnly keeps the local agent from naming the machine's own address.
const loopbackOnly = "-Djava.rmi.server.hostname=127.0.0.1"

func freePort(t *testing.T) (port, url string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	port = strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	return port, "service:jmx:rmi:///jndi/rmi://127.0.0.1:" + port + "/jmxrmi"
}

func TestManagementAgentOnRequest(t *testing.T) {
	t.Parallel()
	w := watch(t, loopbackOnly)
	w.jcmd("ManagementAgent.status").has(`^Agent: disabled$`)
	w.console(w.pid).has(`^listed Watched one two$`, `^vm fastjvm$`, `^fastjvm version `, keptRow,
		`^\[gcClassHistogram, .*gcHeapDump, gcHeapInfo, gcRun, .*threadPrint, vmCommandLine, vmFlags, .*vmUptime, vmVersion\]$`,
		`^java.lang.IllegalArgumentException: Unknown argument '-x'`).lacks("managementagent")

	port, url := freePort(t)
	start := "ManagementAgent.start jmxremote.host=127.0.0.1 jmxremote.ssl=false jmxremote.authenticate=false jmxremote.port=" + port
	w.jcmd(start, "ManagementAgent.status", start).has(`^Agent: enabled$`, `^Connection Type: remote$`, `Invalid agent state`)
	w.console(url).has(`^vm fastjvm$`)
	w.jcmd("ManagementAgent.stop", "ManagementAgent.status").has(`^Connection Type: local$`).lacks(`Type: remote`)
}

func TestManagementAgentFromProperties(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	for name, content := range map[string]string{"password": "admin sesame\n", "access": "admin readwrite\n"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const jmx = "-Dcom.sun.management.jmxremote"
	port, url := freePort(t)
	options := []string{loopbackOnly, jmx + ".host=127.0.0.1", jmx + ".port=" + port, jmx + ".ssl=false",
		jmx + ".password.file=" + folder + "/password", jmx + ".access.file=" + folder + "/access"}
	w := watch(t, options...)
	w.console(url, "admin", "sesame").has(`^vm fastjvm$`)
	w.console(url, "admin", "guess").has(`^refused$`)
	w.run(append(append([]string{"fastjvm"}, options...), "-cp", w.classes, "Watched")...).has(
		"Address already in use", `^Error: the management agent could not start`).lacks("^ready")
}
