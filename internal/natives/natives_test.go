package natives

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/internal/natives/management"
	"github.com/fastjvm/fastjvm/internal/natives/platform"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/jdk"
	"github.com/fastjvm/fastjvm/loader/jimage"
)

const (
	compatibilityPage = "../../docs/compatibility.md"
	absencesHeading   = "## Native methods of java.base that are left out"
)

// nativeMethods returns our library and the JDK's native methods by module. Their classes have only a name.
func nativeMethods(t *testing.T) (rt.Library, map[string][]*loader.Method) {
	home, err := jdk.Find("")
	if err != nil {
		t.Fatal(err)
	}
	image, err := jimage.Open(home.ImagePath())
	if err != nil {
		t.Fatal(err)
	}
	parts := Parts{Flags: new(management.Flags)}
	library, byModule := NewLibrary(home.ImagePath(), platform.Settings{}, parts, nil), map[string][]*loader.Method{}
	for module, path := range image.Entries() {
		name, isClass := strings.CutSuffix(path, ".class")
		if !isClass || module != "java.base" && library(name) == nil {
			continue
		}
		data, _, err := image.Find(module, path)
		if err != nil {
			t.Fatal(err)
		}
		file, err := classfile.Parse(data)
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		for _, member := range file.Methods {
			if member.Flags.Has(classfile.Native) {
				result := classfile.TypeOf(member.Descriptor[strings.IndexByte(member.Descriptor, ')')+1:])
				method := &loader.Method{Member: member, Result: result, Class: &loader.Class{Name: name}}
				byModule[module] = append(byModule[module], method)
			}
		}
	}
	if len(byModule["java.base"]) == 0 {
		t.Fatal("java.base has no native methods")
	}
	return library, byModule
}

// A native whose Go types are not its method's would show only when a program called it.
func TestNativesFitTheirMethods(t *testing.T) {
	library, byModule := nativeMethods(t)
	for _, methods := range byModule {
		for _, m := range methods {
			if _, found, fits := library.Find(m); found && !fits {
				t.Errorf("the native for %v has other types", m)
			}
		}
	}
}

func TestEveryNativeOfJavaBaseIsWrittenOrDocumented(t *testing.T) {
	library, byModule := nativeMethods(t)
	absences, written := documentedAbsences(t), 0
	for _, m := range byModule["java.base"] {
		entry := loader.Dotted(m.Class.Name) + "." + m.Name
		if _, listed := absences[entry]; !listed {
			entry = loader.Dotted(m.Class.Name) + ".*"
		}
		_, listed := absences[entry]
		_, found, _ := library.Find(m)
		// A call of a signature-polymorphic method is linked, and never runs the native (JVMS §2.9.3).
		found = found || m.Flags.Has(classfile.Varargs) && m.Class.Package() == "java/lang/invoke"
		switch {
		case found && listed:
			t.Errorf("%v is written, but %s lists %s", m, compatibilityPage, entry)
		case found:
			written++
		case !listed:
			t.Errorf("%v is neither written nor listed in %s", m, compatibilityPage)
		}
		if listed {
			absences[entry]++
		}
	}
	for entry, methods := range absences {
		if methods == 0 {
			t.Errorf("%s lists %s, which is no native method of java.base", compatibilityPage, entry)
		}
	}
	t.Logf("%d of %d are written", written, len(byModule["java.base"]))
}

// documentedAbsences reads the rows "| `class` | `method`, ... | release, ... | reason |",
// and returns a zero for each "class.method" that is listed for the JDK in use.
func documentedAbsences(t *testing.T) map[string]int {
	home, err := jdk.Find("")
	if err != nil {
		t.Fatal(err)
	}
	page, err := os.ReadFile(compatibilityPage)
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), absencesHeading)
	section, _, _ = strings.Cut(section, "\n#")
	absences, quoted := map[string]int{}, regexp.MustCompile("`([^`]+)`")
	releases := regexp.MustCompile(`^ \d\d(, \d\d)* $`)
	for line := range strings.Lines(section) {
		if !strings.HasPrefix(line, "| `") {
			continue
		}
		cells := strings.Split(line, "|")
		if len(cells) != 6 || !releases.MatchString(cells[3]) || strings.TrimSpace(cells[4]) == "" {
			t.Fatalf("a row needs a class, methods, releases and a reason: %s", line)
		}
		if !strings.Contains(cells[3], strconv.Itoa(home.Feature)) {
			continue
		}
		for _, method := range quoted.FindAllStringSubmatch(cells[2], -1) {
			absences[strings.Trim(cells[1], " `")+"."+method[1]] = 0
		}
	}
	return absences
}
