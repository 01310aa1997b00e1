package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/internal/vmflag"
)

func TestEveryFlagOfHotSpotIsKnown(t *testing.T) {
	listing, err := exec.Command(filepath.Join(installedJDK(t).Home, "bin", "java"),
		"-XX:+UnlockDiagnosticVMOptions", "-XX:+UnlockExperimentalVMOptions", "-XX:+PrintFlagsFinal", "-version").Output()
	if err != nil {
		t.Fatal(err)
	}
	kinds := map[string]vmflag.Kind{"bool": vmflag.Bool, "int": vmflag.Int, "intx": vmflag.Int, "double": vmflag.Double,
		"ccstr": vmflag.String, "ccstrlist": vmflag.String,
		"uint": vmflag.Size, "uintx": vmflag.Size, "uint64_t": vmflag.Size, "size_t": vmflag.Size}
	// From one release to the next, some numbers lose their x, their sign or their being whole.
	wider := map[vmflag.Kind]vmflag.Kind{vmflag.Size: vmflag.Int, vmflag.Int: vmflag.Double}
	rows := regexp.MustCompile(`(\w+) (\w+) += (\S*) +\{(.*?)\}`).FindAllStringSubmatch(string(listing), -1)
	if len(rows) < 700 {
		t.Fatalf("HotSpot lists only %d flags", len(rows))
	}
	for _, row := range rows {
		hotSpotType, name, value, category := row[1], row[2], row[3], row[4]
		want, setting := kinds[hotSpotType], name+"="+value
		if want == vmflag.Bool {
			setting = "+" + name
		}
		known, _, err := vmflag.ParseSetting(setting)
		if err != nil {
			t.Error(err)
			continue
		}
		if known.Kind != want && known.Kind != wider[want] {
			t.Errorf("%s is a %s, want %s", name, known.Kind, want)
		}
		if strings.Contains(category, "manageable") && known.Category != vmflag.Manageable {
			t.Errorf("%s is not manageable", name)
		}
		f, hasEffect := effectiveFlag(name)
		listed := vmflag.Flag{Name: f.name, Kind: f.kind}.HotSpotType()
		if hasEffect && listed != hotSpotType && listed != hotSpotType+"x" {
			t.Errorf("%s is listed as a %s, want %s", name, listed, hotSpotType)
		}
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
		known, _ := vmflag.Find(f.name)
		if known.Kind != f.kind && (known.Kind != vmflag.Size || f.kind != vmflag.Int) {
			t.Errorf("%s is obeyed as a %s, but read as a %q", f.name, f.kind, known.Kind)
		}
	}
}
