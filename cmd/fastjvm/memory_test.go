package main

import (
	"os"
	"regexp"
	"strconv"
	"testing"
)

// residentCode returns the kilobytes of the test's own code that are mapped.
func residentCode(t *testing.T) int {
	mappings, err := os.ReadFile("/proc/self/smaps")
	if err != nil {
		t.Fatal(err)
	}
	size, err := strconv.Atoi(string(regexp.MustCompile(`(?s) r-xp .*?Rss: +(\d+)`).FindSubmatch(mappings)[1]))
	if err != nil {
		t.Fatal(err)
	}
	return size
}

func TestTheExecutableIsReleasedAndComesBack(t *testing.T) {
	wantUsage := usage()
	before := residentCode(t)
	releaseExecutable()
	if after := residentCode(t); after >= before {
		t.Errorf("%d KiB of code were resident, and %d are after the release", before, after)
	}
	if usage() != wantUsage {
		t.Error("the usage differs after the release")
	}
}
