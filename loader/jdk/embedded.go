package jdk

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"path"
)

// EmbeddedHome is the java.home of a JDK that is in an fs.FS. The VM shows its files to Java there.
const EmbeddedHome = "/.fastjvm/jdk"

// A MappedFS has its files in memory, and knows their checksums.
type MappedFS interface {
	fs.FS
	// Mapped returns a file's bytes, which must not be written, and their CRC-32.
	Mapped(name string) (content []byte, checksum uint32, err error)
}

// Embedded is the part of a JDK that is in an fs.FS.
type Embedded struct {
	FS fs.FS
	// Root is the JDK's folder in FS.
	Root string
	// Image is lib/modules. Its checksum stands for the time that an embedded file does not have.
	Image    []byte
	Checksum uint32
}

// FromFS returns the JDK at the top of a file system, or in a folder of it, such as the one whose name go:embed keeps.
func FromFS(files fs.FS) (*JDK, error) {
	root, err := rootIn(files)
	if err != nil {
		return nil, err
	}
	return FromFolderOf(files, root)
}

// FromFolderOf returns the JDK in that folder.
func FromFolderOf(files fs.FS, root string) (*JDK, error) {
	release, err := fs.ReadFile(files, path.Join(root, "release"))
	if err != nil {
		return nil, fmt.Errorf("the embedded JDK cannot be read: %w", err)
	}
	found, err := describe(EmbeddedHome, "the embedded folder", release)
	if err != nil {
		return nil, err
	}
	e, image := &Embedded{FS: files, Root: root}, path.Join(root, "lib", "modules")
	if mapped, ok := files.(MappedFS); ok {
		e.Image, e.Checksum, err = mapped.Mapped(image)
	} else {
		e.Image, err = fs.ReadFile(files, image)
		e.Checksum = crc32.ChecksumIEEE(e.Image)
	}
	if err != nil {
		return nil, fmt.Errorf("the embedded JDK is not complete: %w", err)
	}
	found.Embedded = e
	return found, nil
}

func rootIn(files fs.FS) (string, error) {
	const deepest = 4
	for pattern, depth := "release", 0; depth <= deepest; pattern, depth = "*/"+pattern, depth+1 {
		switch found, _ := fs.Glob(files, pattern); { // the pattern is valid
		case len(found) == 1:
			return path.Dir(found[0]), nil
		case len(found) > 1:
			return "", fmt.Errorf("both %q and %q could be the embedded JDK; choose one with fs.Sub",
				path.Dir(found[0]), path.Dir(found[1]))
		}
	}
	return "", errors.New("the file system holds no JDK: it has no file named release; embed the whole folder that jlink has made")
}
