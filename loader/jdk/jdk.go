// Package jdk finds the installed JDK whose class library fastjvm runs.
//
// A search only reads files and never starts java. A JDK that the user named is used
// or refused, never silently replaced by another. Every error gives the cause
// and a remedy.
package jdk

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// supportedFeatures lists the releases whose native methods fastjvm implements.
func supportedFeatures() []int { return []int{17, 21, 25} }

// JDK is an installed Java runtime.
type JDK struct {
	Home    string // absolute, with symbolic links resolved
	Version string // such as "17.0.2"
	Feature int    // such as 17
	// Embedded is nil for a JDK that is installed.
	Embedded *Embedded
}

// ImagePath returns the path of the file that holds the class library.
func (j *JDK) ImagePath() string { return filepath.Join(j.Home, "lib", "modules") }

func (j *JDK) isNewerThan(other *JDK) bool {
	return slices.Compare(versionNumbers(j.Version), versionNumbers(other.Version)) > 0
}

// unsupportedError reports a real JDK of a release that fastjvm cannot run.
type unsupportedError struct{ JDK }

func (e *unsupportedError) Error() string {
	return fmt.Sprintf("%s is JDK %d (%s), which is not supported", e.Home, e.Feature, e.Version)
}

// inspect returns the JDK in home, or says why there is no usable one.
func inspect(home string) (*JDK, error) {
	resolved, err := resolve(home)
	if errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("%s does not exist", home)
	} else if err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w", home, err)
	}
	release, err := os.ReadFile(filepath.Join(resolved, "release"))
	if errors.Is(err, os.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.EISDIR) {
		if original, isMirror := originalOf(resolved); isMirror {
			return nil, fmt.Errorf("%s links to a JDK in %s, which is gone", home, original)
		}
		return nil, fmt.Errorf("%s is not a JDK: it has no release file", home)
	} else if err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w", home, err)
	}
	found, err := describe(resolved, home, release)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(found.ImagePath()); err != nil || !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a complete JDK: it has no lib/modules", home)
	}
	return found, nil
}

// describe reads a release file. name is the folder's, for an error.
func describe(home, name string, release []byte) (*JDK, error) {
	version := javaVersion(string(release))
	found := JDK{Home: home, Version: version, Feature: featureOf(version)}
	if found.Feature == 0 {
		return nil, fmt.Errorf("%s is not a JDK: its release file has no valid JAVA_VERSION", name)
	}
	if !slices.Contains(supportedFeatures(), found.Feature) {
		return nil, &unsupportedError{found}
	}
	return &found, nil
}

// resolve makes path absolute and free of symbolic links.
func resolve(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// javaVersion returns JAVA_VERSION from the text of a release file.
func javaVersion(release string) string {
	for line := range strings.Lines(release) {
		if value, ok := strings.CutPrefix(line, "JAVA_VERSION="); ok {
			return strings.Trim(strings.TrimSpace(value), `"`)
		}
	}
	return ""
}

// featureOf returns the feature release of a version, or 0 if it is malformed.
func featureOf(version string) int {
	return versionNumbers(strings.TrimPrefix(version, "1."))[0] // Java 8 calls itself 1.8.0
}

// versionNumbers returns the numbers that a version starts with, and at least one. What is malformed counts as 0.
func versionNumbers(version string) (numbers []int) {
	if end := strings.IndexAny(version, "-+_"); end >= 0 {
		version = version[:end]
	}
	for part := range strings.SplitSeq(version, ".") {
		n, _ := strconv.Atoi(part)
		numbers = append(numbers, n)
	}
	return numbers
}
