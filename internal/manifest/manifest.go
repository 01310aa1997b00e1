// Package manifest reads a jar's manifest where no Java code may run. Elsewhere that is left to the class library.
package manifest

import (
	"archive/zip"
	"errors"
	"io"
	"slices"
	"strings"
)

const name, maxSize = "META-INF/MANIFEST.MF", 64 << 20

// ErrNone is the error for a jar without a manifest.
var ErrNone = errors.New("it has no " + name)

// MainAttributes returns those of the first section of a jar's manifest, by their names in lower case.
func MainAttributes(jar string) (map[string]string, error) {
	archive, err := zip.OpenReader(jar)
	if err != nil {
		return nil, err
	}
	defer func() { _ = archive.Close() }() // it was only read
	index := slices.IndexFunc(archive.File, func(f *zip.File) bool { return strings.EqualFold(f.Name, name) })
	if index < 0 {
		return nil, ErrNone
	}
	file, err := archive.File[index].Open()
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(file, maxSize))
	return mainAttributes(string(text)), err
}

func mainAttributes(manifest string) map[string]string {
	manifest = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(manifest)
	section, _, _ := strings.Cut(manifest, "\n\n")
	attributes := map[string]string{}
	for line := range strings.Lines(strings.ReplaceAll(section, "\n ", "")) {
		name, value, _ := strings.Cut(line, ":")
		if name = strings.ToLower(name); attributes[name] == "" {
			attributes[name] = strings.TrimSpace(value)
		}
	}
	return attributes
}
