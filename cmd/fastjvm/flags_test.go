package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestFlagsHaveHotSpotsTypes(t *testing.T) {
	listing, err := exec.Command(filepath.Join(installedJDK(t).Home, "bin", "java"),
		"-XX:+UnlockDiagnosticVMOptions", "-XX:+UnlockExperimentalVMOptions", "-XX:+PrintFlagsFinal", "-version").Output()
	if err != nil {
		t.Fatal(err)
	}
	kinds := map[string]flagKind{"bool": boolFlag, "int": intFlag, "intx": intFlag, "double": doubleFlag, "ccstr": stringFlag, "ccstrlist": stringFlag,
		"uint": sizeFlag, "uintx": sizeFlag, "uint64_t": sizeFlag, "size_t": sizeFlag}
	known := 0
	for _, row := range regexp.MustCompile(`(\w+) (\w+) += `).FindAllStringSubmatch(string(listing), -1) {
		f, found := findFlag(row[2])
		if !found {
			continue
		}
		known++
		// From one release to the next, some numbers lose their x, their sign or their being whole.
		if f.set != nil && f.hotSpotType() != row[1] && f.hotSpotType() != row[1]+"x" {
			t.Errorf("%s is listed as a %s, want %s", f.name, f.hotSpotType(), row[1])
		}
		wider := map[flagKind]flagKind{sizeFlag: intFlag, intFlag: doubleFlag}
		if want := kinds[row[1]]; f.kind != want && f.kind != wider[want] {
			t.Errorf("%s is a %s, want %s", f.name, f.kind, want)
		}
	}
	if known < 400 {
		t.Errorf("only %d of HotSpot's flags are known", known)
	}
}

func TestEffectiveFlagsAreDocumented(t *testing.T) {
	manual, err := os.ReadFile("../../docs/usage.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range effectiveFlags() {
		if !strings.Contains(string(manual), f.name) {
			t.Errorf("docs/usage.md lacks %s", f.name)
		}
		if inertKind(f.name) != "" {
			t.Errorf("%s has an effect, so inert.txt must not list it", f.name)
		}
	}
}
