package main

import (
	"archive/zip"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"

	"github.com/fastjvm/fastjvm/internal/javatest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func succeed(t *testing.T, name string, args ...string) string {
	t.Helper()
	output, err := exec.Command(name, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", name, args, err, output)
	}
	return string(output)
}

func makeJar(t *testing.T, path, manifest string, content fs.FS) string {
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	file, err := os.Create(path)
	check(t, err)
	jar := zip.NewWriter(file)
	check(t, jar.AddFS(fstest.MapFS{"META-INF/MANIFEST.MF": {Data: []byte(manifest)}}))
	check(t, jar.AddFS(content))
	check(t, jar.Close())
	check(t, file.Close())
	return path
}

// runAlone runs a program with its folder as the root, and so with no JDK, /proc, /dev or /tmp, and with no variables but these.
func runAlone(t *testing.T, program string, variables []string, args ...string) (output string, status int) {
	t.Helper()
	command := exec.Command("/"+filepath.Base(program), args...)
	command.Dir, command.Env = "/", append([]string{}, variables...)
	command.SysProcAttr = &syscall.SysProcAttr{Chroot: filepath.Dir(program)}
	if os.Geteuid() != 0 {
		command.SysProcAttr.Cloneflags = syscall.CLONE_NEWUSER
		command.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}}
	}
	text, err := command.CombinedOutput()
	if command.ProcessState == nil {
		t.Fatalf("cannot start %s in a root of its own: %v", program, err)
	}
	return string(text), command.ProcessState.ExitCode()
}

func wantParts(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func TestPackedPrograms(t *testing.T) {
	if !*linkImages {
		t.Skip("needs -jlink")
	}
	static := filepath.Join(t.TempDir(), "fastjvm")
	succeed(t, "go", "build", "-tags", "static", "-o", static, ".")
	for name, test := range map[string]func(*testing.T, string){"small": testSmallPack, "worldly": testWorldlyPack, "H2": testPackedH2} {
		t.Run(name, func(t *testing.T) { test(t, static) })
	}
}

func testSmallPack(t *testing.T, fastjvm string) {
	classes := os.DirFS(javatest.Compile(t, "../../examples/Sum.java"))
	jar, program := makeJar(t, filepath.Join(t.TempDir(), "sum.jar"), "Main-Class: Sum\n", classes), filepath.Join(t.TempDir(), "sum")
	wantParts(t, succeed(t, fastjvm, "pack", jar, "-o", program), "they require: java.base.", "It needs no other file")
	want := succeed(t, fastjvm, "-jar", jar, "100")
	got, _ := runAlone(t, program, []string{"JAVA_TOOL_OPTIONS=-Xlog:cds"}, "100")
	wantParts(t, got, "Using snapshot", "Using application", want)
	whole, err := os.ReadFile(program)
	check(t, err)
	if len(whole) > 50e6 {
		t.Errorf("it has %d bytes", len(whole))
	}

	check(t, os.WriteFile(program, whole[:len(whole)-100], 0o755))
	got, _ = runAlone(t, program, nil)
	wantParts(t, got, "has been cut short")
	refusal, _ := exec.Command(fastjvm, "pack", jar, "--main-class", "Absent", "-o", program).CombinedOutput()
	wantParts(t, string(refusal), "Could not find or load main class Absent", "failed in its trial run")
	if left, _ := os.ReadDir(filepath.Dir(program)); len(left) != 1 {
		t.Errorf("the folder has %v", left)
	}
}

func testWorldlyPack(t *testing.T, fastjvm string) {
	folder, program := t.TempDir(), filepath.Join(t.TempDir(), "worldly")
	absolute := makeJar(t, filepath.Join(t.TempDir(), "a.jar"), "", fstest.MapFS{"absolute.txt": {Data: []byte("absolute")}})
	makeJar(t, filepath.Join(folder, "l ib", "r.jar"), "Class-Path: \n "+absolute+"\n", fstest.MapFS{"relative.txt": {Data: []byte("é")}})
	jar := makeJar(t, filepath.Join(folder, "bin", "app.jar"), "Main-Class: Worldly\nClass-Path: ../l%20ib/r.jar gone.jar .\n",
		os.DirFS(javatest.Compile(t, "testdata/pack/Worldly.java")))
	args := []string{"pack", "@file", "-Xmx1"} // none of which is the VM's
	java, pack := exec.Command(javatest.Tool(t, "java")), []string{"pack", jar, "-o", program}
	for _, option := range []string{"-Dstored=yes", "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8"} {
		java.Args, pack = append(java.Args, option), append(pack, "--vm-option", option)
	}
	java.Args = append(append(java.Args, "-jar", jar), args...)
	want, _ := java.CombinedOutput()
	report := succeed(t, fastjvm, pack...)
	wantParts(t, report, `"gone.jar", which the Class-Path of app.jar names, is not there`, `"." in the Class-Path`)
	if got, status := runAlone(t, program, nil, args...); got != string(want) || status != 3 {
		t.Errorf("got status %d and:\n%swant:\n%s", status, got, want)
	}
}

func testPackedH2(t *testing.T, fastjvm string) {
	const jar = "/usr/share/java/h2.jar"
	if !exists(jar) {
		t.Skip("needs Debian's libh2-java")
	}
	program := filepath.Join(t.TempDir(), "h2")
	report := succeed(t, fastjvm, "pack", jar, "--main-class", "org.h2.tools.Shell", "-o", program,
		"--", "-url", "jdbc:h2:mem:", "-sql", "call 1")
	wantParts(t, report, "java.sql", "Not packed: the JDK's C libraries", "libfontmanager.so")
	runAlone(t, program, nil, "-url", "jdbc:h2:/db", "-sql", "create table t(n int) as select 6 * 7")
	got, _ := runAlone(t, program, nil, "-url", "jdbc:h2:/db", "-sql", "select n from t")
	wantParts(t, got, "N\n42\n")
}

func TestAGoProgramWithAnEmbeddedImage(t *testing.T) {
	if !*linkImages {
		t.Skip("needs -jlink")
	}
	folder, program := t.TempDir(), filepath.Join(t.TempDir(), "program")
	succeed(t, javatest.Tool(t, "jlink"), "--add-modules", "java.base", "--exclude-files", "**.so",
		"--output", filepath.Join(folder, "runtime"))
	source, err := os.ReadFile("testdata/pack/embedding.go.txt")
	check(t, err)
	check(t, os.WriteFile(filepath.Join(folder, "main.go"), source, 0o644))
	succeed(t, "go", "build", "-o", program, filepath.Join(folder, "main.go"))
	if got, _ := runAlone(t, program, nil); got != strings.Repeat("Europe/Paris <nil>\n", 2) {
		t.Errorf("got:\n%s", got)
	}
	if snapshots, _ := filepath.Glob(filepath.Join(filepath.Dir(program), "cache", "snapshot*")); len(snapshots) != 1 {
		t.Errorf("the cache has the snapshots %q", snapshots)
	}
}
