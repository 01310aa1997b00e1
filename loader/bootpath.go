package loader

import (
	"archive/zip"
	"errors"
	"io/fs"
	"os"
	"slices"
	"sync"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A BootPath has the boot loader's classes that are not in the image. Its zero value has none.
type BootPath struct {
	// Patches lists, by module, the folders and jars that are searched before the image.
	Patches map[string][]string
	// Appended folders and jars hold the classes of the boot loader's unnamed module.
	Appended []string

	mu        sync.Mutex
	opened    map[string]fs.FS  // nil for an entry that is neither a folder nor a jar
	locations map[string]string // by package, the entry of Appended that first gave a class
}

// find returns the class file from the first entry that has it. As on a class path, an entry that cannot be read has none.
func (p *BootPath) find(module *Module, name string) (data []byte, entry string, found bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	entries := p.Appended
	if module.IsNamed() {
		entries = p.Patches[module.Name]
	}
	if len(entries) == 0 {
		return nil, "", false
	}
	if p.opened == nil {
		p.opened, p.locations = map[string]fs.FS{}, map[string]string{}
	}
	for _, entry := range entries {
		files, known := p.opened[entry]
		if !known {
			files = OpenEntry(entry)
			p.opened[entry] = files
		}
		if files == nil {
			continue
		}
		if data, err := ReadClass(files, classfile.StandardText(name)+".class"); err == nil {
			if pkg := packageOf(name); !module.IsNamed() && p.locations[pkg] == "" {
				p.locations[pkg] = entry
			}
			return data, entry, true
		}
	}
	return nil, "", false
}

// Append adds to Appended while the VM runs.
func (p *BootPath) Append(entries ...string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.Appended = slices.Concat(p.Appended, entries)
}

// ReadClass reads a class file of a folder or a jar.
func ReadClass(files fs.FS, path string) ([]byte, error) {
	file, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return classfile.ReadAll(file)
}

// OpenEntry opens a folder or a jar of a class path, and returns nil for anything else. A jar must be closed.
func OpenEntry(path string) fs.FS {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return os.DirFS(path)
	}
	if jar, err := zip.OpenReader(path); err == nil {
		return jar
	}
	return nil
}

// Close closes the jars that have been opened.
func (p *BootPath) Close() (err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, files := range p.opened {
		if jar, ok := files.(*zip.ReadCloser); ok {
			err = errors.Join(err, jar.Close())
		}
	}
	return err
}

// Location returns the entry of Appended from which a package's classes have come, or "".
func (p *BootPath) Location(pkg string) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.locations[pkg]
}
