package jni

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/internal/javatest"
)

func TestTheTableIsThatOfTheHeader(t *testing.T) {
	header, err := os.ReadFile(filepath.Join(javatest.JDK(t).Home, "include", "jni.h"))
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(header), "struct JNINativeInterface_ {")
	table, _, _ = strings.Cut(table, "};")
	if reserved := strings.Count(table, "void *reserved"); reserved != reservedSlots {
		t.Fatalf("jni.h reserves %d slots", reserved)
	}
	ours, theirs := slots(), regexp.MustCompile(`JNICALL \* ?(\w+)`).FindAllStringSubmatch(table, -1)
	const laterFunctions = 2 // those that JDK 17 lacks
	if len(ours) < len(theirs) || len(ours) > len(theirs)+laterFunctions {
		t.Fatalf("the table has %d functions, and jni.h %d", len(ours), len(theirs))
	}
	for i, match := range theirs {
		if ours[i].name != match[1] || ours[i].call == nil {
			t.Errorf("slot %d has %s, and in jni.h %s", reservedSlots+i, ours[i].name, match[1])
		}
	}
}

func TestNamesAreEscaped(t *testing.T) {
	for name, want := range map[string]string{"p/q_r/4A$ö": "p_q_1r_4A_00024_000f6", "[Lp/A;": "_3Lp_A_2", "p/1class": "", "0": ""} {
		if got, ok := escape(name); got != want || ok != (want != "") {
			t.Errorf("%s is %q, %v; want %q", name, got, ok, want)
		}
	}
}

func TestTheTestProgramsCallEveryFunction(t *testing.T) {
	sources, _ := filepath.Glob("../../../e2e/testdata/programs/native/Jni*.c") // with none, every function is missed
	headers := filepath.Join(javatest.JDK(t).Home, "include")
	options := []string{"-E", "-I", headers, "-I", filepath.Join(headers, "linux"), "-DJNI_VERSION_21", "-DJNI_VERSION_24"}
	var called []string
	for _, source := range sources {
		output, err := exec.Command("cc", append(options, source)...).Output()
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(`\(\*env\)->(\w+)`).FindAllSubmatch(output, -1) {
			called = append(called, string(match[1]))
		}
	}
	for _, s := range slots() {
		if !slices.Contains(called, s.name) {
			t.Errorf("no program calls %s", s.name)
		}
	}
}
