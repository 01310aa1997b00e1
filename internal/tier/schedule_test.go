package tier_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/internal/javatest/golden"
	"github.com/fastjvm/fastjvm/internal/tier"
)

func TestVersionIsWithdrawnAfterManyExitsAndMadeAgain(t *testing.T) {
	t.Run("closures", func(t *testing.T) { checkVersions(t, tier.CompilerOptions{Off: true}) })
	t.Run("machine code", func(t *testing.T) { checkVersions(t, tier.CompilerOptions{Batch: true, Checks: true}) })
}

func checkVersions(t *testing.T, compiler tier.CompilerOptions) {
	var log strings.Builder
	options := tier.Options{Compilations: &log, Compiler: compiler}
	options.NoInlining = true // so that every call reaches its callee's own version
	golden.Warm(t, "testdata/Versions.java", options, nil)
	for method, want := range map[string][]string{
		"unchanging":     {"made"},
		"exitsOnce":      {"made"},
		"changesItsWays": {"made", "withdrawn", "made"},
	} {
		var got []string
		for line := range strings.Lines(log.String()) {
			switch {
			case !strings.Contains(line, "Versions::"+method+" "):
			case strings.Contains(line, "made not entrant"):
				got = append(got, "withdrawn")
			default:
				got = append(got, "made")
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("the versions of %s were %v, want %v", method, got, want)
		}
	}
}
