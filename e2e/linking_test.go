package e2e

import (
	"flag"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/internal/javatest"
)

var linkJars = flag.String("link", "", "a pattern of jars: link every class of those and of the JDK's image, instead of a sample")

// TestLinkingAgreesWithHotSpot verifies real classes. For those of jars, it also compares which others had to be loaded.
func TestLinkingAgreesWithHotSpot(t *testing.T) {
	classPath := javatest.Compile(t, "testdata/linking/LinkImage.java", "testdata/linking/LinkJars.java")
	launcher := javatest.BuildCommand(t)
	stride, pattern := 1, *linkJars
	if pattern == "" {
		stride, pattern = 47, "/usr/share/java/junit4.jar"
	}
	jars, err := filepath.Glob(pattern)
	if err != nil {
		t.Fatal(err)
	}
	runs := [][]string{{"-Xverify:all", "--add-modules", "ALL-SYSTEM", "LinkImage", strconv.Itoa(stride)}}
	if len(jars) > 0 {
		runs = append(runs, slices.Concat([]string{"LinkJars", strconv.Itoa(min(stride, 3))}, jars))
	} else {
		t.Logf("no jar matches %s, so only the image is linked", pattern)
	}
	for _, arguments := range runs {
		want, _ := runProgram(t, javatest.Tool(t, "java"), []string{"-XX:TieredStopAtLevel=1", "-cp", classPath}, arguments)
		got, stderr := runProgram(t, launcher, []string{"-cp", classPath}, arguments)
		if got != want || !strings.Contains(got, " link") {
			t.Errorf("%s\n%s", firstDifference(got, want), stderr)
		}
	}
}
