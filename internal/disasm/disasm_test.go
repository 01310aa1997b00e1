package disasm_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/internal/disasm"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/jdk"
	"github.com/fastjvm/fastjvm/loader/jimage"
)

var all = flag.Bool("all", false, "compare every class of java.base with javap")

func openImage(t *testing.T) (*jdk.JDK, *jimage.Image) {
	t.Helper()
	home, err := jdk.Find("")
	if err != nil {
		t.Fatal(err)
	}
	image, err := jimage.Open(home.ImagePath())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = image.Close() })
	return home, image
}

func list(t *testing.T, image *jimage.Image, name string, options disasm.Options) string {
	t.Helper()
	target, err := disasm.Find(name, image, nil)
	if err != nil {
		t.Fatal(err)
	}
	text, err := disasm.List(target.File, options)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func javap(t *testing.T, home *jdk.JDK, args ...string) string {
	t.Helper()
	javap := filepath.Join(home.Home, "bin", "javap")
	text, err := exec.Command(javap, append([]string{"-J-Dfile.encoding=UTF-8", "-p"}, args...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// withoutExtraIndent undoes the two more spaces that newer releases of javap -c put before all of a method's code.
func withoutExtraIndent(listing string) string {
	if !strings.Contains(listing, "    Code:\n         0: ") {
		return listing
	}
	return strings.ReplaceAll(listing, "\n      ", "\n    ")
}

// sameNumber reports whether two lines differ only in the digits for one float or double: JDK 17 gives some more than they need.
func sameNumber(a, b string) bool {
	split := func(line string) (front string, value float64) {
		bits := map[byte]int{'f': 32, 'd': 64}[line[len(line)-1]]
		space := strings.LastIndexByte(line, ' ') + 1
		value, err := strconv.ParseFloat(line[space:len(line)-1], bits)
		if bits == 0 || err != nil {
			return line, 0
		}
		return line[:space] + line[len(line)-1:], value
	}
	frontA, valueA := split(a)
	frontB, valueB := split(b)
	return frontA == frontB && valueA == valueB
}

func compare(t *testing.T, home *jdk.JDK, got, want string) {
	t.Helper()
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want, "\n")
	for i, line := range wantLines[:min(len(gotLines), len(wantLines))] {
		if strings.Contains(line, ") throws ") && !strings.Contains(line, "//") { // javap leaves the slashes in a generic throws clause
			line = strings.ReplaceAll(line, "/", ".")
		}
		if gotLines[i] != line && (home.Feature > 17 || line == "" || gotLines[i] == "" || !sameNumber(gotLines[i], line)) {
			t.Fatalf("line %d:\n got %q\nwant %q", i+1, gotLines[i], line)
		}
	}
	if len(gotLines) != len(wantLines) {
		t.Fatalf("got %d lines, want %d", len(gotLines), len(wantLines))
	}
}

func TestAgreesWithJavap(t *testing.T) {
	home, image := openImage(t)
	var names []string
	for module, path := range image.Entries() {
		if name, isClass := strings.CutSuffix(path, ".class"); isClass && module == "java.base" && name != "module-info" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	if !*all {
		rand.New(rand.NewPCG(1, 2)).Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		// These have odd doubles, floats and characters.
		odd := []string{"java/lang/FdLibm$Pow", "java/lang/Math", "jdk/internal/math/FloatingDecimal$ASCIIToBinaryBuffer",
			"sun/nio/cs/GB18030"}
		names = append(names[:150], odd...)
	}
	var got strings.Builder
	for _, name := range names {
		got.WriteString(list(t, image, name, disasm.Options{}))
	}
	compare(t, home, got.String(), withoutExtraIndent(javap(t, home, append([]string{"-c"}, names...)...)))
}

func TestConstantPoolAgreesWithJavap(t *testing.T) {
	home, image := openImage(t)
	pool := func(listing string) string {
		return listing[strings.Index(listing, "Constant pool:"):strings.Index(listing, "\n{\n")]
	}
	const class = "java.util.stream.Collectors"
	compare(t, home, pool(list(t, image, class, disasm.Options{Verbose: true})), pool(javap(t, home, "-v", class)))
}

func TestFloat(t *testing.T) {
	for want, value := range map[string]float64{"2.0E23": 2e23, "4.9E-324": 5e-324, "-0.0": math.Copysign(0, -1),
		"0.001": 1e-3, "1.0E-4": 1e-4, "1.0E7": 1e7, "9999999.0": 9999999, "-Infinity": math.Inf(-1), "NaN": math.NaN()} {
		if got := disasm.Float(value, 64); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestInstruction(t *testing.T) {
	for want, code := range map[string][]byte{
		"iinc_w 256, -2":                     {byte(classfile.Wide), byte(classfile.Iinc), 1, 0, 0xFF, 0xFE},
		"newarray int":                       {byte(classfile.Newarray), 10},
		"lookupswitch { 5: 0, default: 20 }": {byte(classfile.Lookupswitch), 0, 0, 0, 0, 0, 0, 20, 0, 0, 0, 1, 0, 0, 0, 5, 0, 0, 0, 0},
	} {
		if got := disasm.Instruction(&classfile.File{}, code, 0); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestControlCharactersStayText(t *testing.T) {
	_, image := openImage(t)
	target, err := disasm.Find("java.util.Optional", image, nil)
	if err != nil {
		t.Fatal(err)
	}
	addControls := strings.NewReplacer("Optional", "O\x1b[2J\nal", "value", "v\xc2\x9b\au")
	file, err := classfile.Parse([]byte(addControls.Replace(string(target.Data))))
	if err != nil {
		t.Fatal(err)
	}
	text, err := disasm.List(file, disasm.Options{Verbose: true})
	if err != nil || strings.ContainsAny(text, "\x1b\u009b\a") || !strings.Contains(text, `class java.util.O\u001b[2J\u000aal<T>`) {
		t.Errorf("got %v and:\n%q", err, text)
	}
}
