package main

import (
	"bytes"
	goflag "flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/loader/jdk"
	"github.com/fastjvm/fastjvm/loader/jimage"
)

var linkImages = goflag.Bool("jlink", false, "test images that the JDK's jlink makes, which takes some seconds for each")

func installedJDK(t *testing.T) *jdk.JDK {
	t.Helper()
	home, err := jdk.Find("")
	if err != nil {
		t.Fatal(err)
	}
	return home
}

func TestClassTooNew(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "New.class"), []byte(newClass), 0o600); err != nil {
		t.Fatal(err)
	}
	java := exec.Command(filepath.Join(installedJDK(t).Home, "bin", "java"), "-cp", folder, "New")
	want, _ := java.CombinedOutput()
	got, err := exec.Command("fastjvm", java.Args[1:]...).CombinedOutput()
	if err == nil || !bytes.Contains(want, []byte("UnsupportedClassVersionError")) || !bytes.HasPrefix(got, want) {
		t.Errorf("got %v and:\n%swant a failure that starts with:\n%s", err, got, want)
	}
}

// newClass is an empty class New of version 99.0.
const newClass = "\xCA\xFE\xBA\xBE\x00\x00\x00\x63\x00\x05\x01\x00\x03New\x07\x00\x01\x01\x00\x10java/lang/Object\x07\x00\x03" +
	"\x00\x21\x00\x02\x00\x04\x00\x00\x00\x00\x00\x00\x00\x00"

// TestLinkedImages runs a program on java.base alone, with stored options and no debugging information,
// in each form that jlink can store it.
func TestLinkedImages(t *testing.T) {
	if !*linkImages {
		t.Skip("needs -jlink")
	}
	tools, folder := filepath.Join(installedJDK(t).Home, "bin"), t.TempDir()
	const source = "../../examples/Sum.java"
	if output, err := exec.Command(filepath.Join(tools, "javac"), "-d", folder, source).CombinedOutput(); err != nil {
		t.Fatalf("javac: %v\n%s", err, output)
	}
	var plain *jimage.Image
	for _, compression := range []string{"0", "1", "2"} {
		home := filepath.Join(folder, compression)
		output, err := exec.Command(filepath.Join(tools, "jlink"), "--add-modules", "java.base", "--strip-java-debug-attributes",
			"--add-options", "-Dstored='two words' -Dboth=image", "--compress", compression, "--output", home).CombinedOutput()
		if bytes.Contains(output, []byte("does not support linking")) {
			t.Skip("this JDK comes without the jmods that jlink needs")
		} else if err != nil {
			t.Fatalf("jlink: %v\n%s", err, output)
		}
		image, err := jimage.Open(filepath.Join(home, "lib", "modules"))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = image.Close() })
		if plain == nil {
			plain = image
		}
		compareImages(t, image, plain)

		want, err := exec.Command(filepath.Join(home, "bin", "java"), "-cp", folder, "Sum", "100").Output()
		if err != nil {
			t.Fatal(err)
		}
		got, err := exec.Command("fastjvm", "--java-home", home, "-cp", folder, "Sum", "100").CombinedOutput()
		if err != nil || !bytes.Equal(got, want) {
			t.Errorf("--compress %s: got %q, %v; want %q", compression, got, err, want)
		}
		settings, err := exec.Command("fastjvm", "-Dboth=command", "--java-home", home,
			"-XshowSettings:properties", "-version").CombinedOutput()
		shows := func(line string) bool { return bytes.Contains(settings, []byte(line+"\n")) }
		if err != nil || !shows("stored = two words") || !shows("both = command") {
			t.Errorf("--compress %s: the stored options gave %v and:\n%s", compression, err, settings)
		}
		got, err = exec.Command("fastjvm", "--java-home", home, source).CombinedOutput()
		if err == nil || !bytes.Contains(got, []byte("has no compiler")) {
			t.Errorf("--compress %s: a source file gave %q, %v", compression, got, err)
		}
	}
}

func compareImages(t *testing.T, image, plain *jimage.Image) {
	t.Helper()
	for module, path := range plain.Entries() {
		if strings.HasPrefix(path, "jdk/internal/module/SystemModules") { // each run of jlink writes its own
			continue
		}
		want, _, _ := plain.Find(module, path)
		if got, found, err := image.Find(module, path); !found || !bytes.Equal(got, want) {
			t.Fatalf("%s is not as in the uncompressed image: %v", path, err)
		}
	}
}
