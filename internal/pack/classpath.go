package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/manifest"
)

// An entry is a jar or a folder that the application's class loader will look in.
type entry struct {
	// source is its absolute path here.
	source string
	// keepsPath is set if a manifest names it by that path. The others keep their places relative to each other.
	keepsPath bool
}

// addApplication adds the class path, and what its manifests add to that.
func (p *packer) addApplication() error {
	var entries []entry
	for _, given := range p.ClassPath {
		source, err := filepath.EvalSymlinks(given) // as the class loader does
		if err == nil {
			source, err = filepath.Abs(source)
		}
		if err != nil {
			return fmt.Errorf("cannot pack %s: %w", given, err)
		}
		entries = append(entries, entry{source: source})
	}
	if err := p.checkMainClass(entries[0].source); err != nil {
		return err
	}
	for i := 0; i < len(entries); i++ {
		named, err := p.namedBy(entries[i])
		if err != nil {
			return err
		}
		for _, e := range named {
			if !slices.Contains(entries, e) {
				entries = append(entries, e)
			}
		}
	}
	top := commonFolder(entries)
	for i, e := range entries {
		name, seen := path.Join(rootFolder, e.source), e.source
		if e.keepsPath {
			p.mounted = append(p.mounted, e.source)
		} else {
			relative := strings.TrimPrefix(e.source, top)
			name, seen = path.Join(appFolder, relative), path.Join(appHome, relative)
		}
		if i < len(p.ClassPath) {
			p.classPath = append(p.classPath, seen)
		}
		if err := p.addTree(name, e.source); err != nil {
			return fmt.Errorf("cannot pack %s: %w", e.source, err)
		}
	}
	return nil
}

func (p *packer) checkMainClass(jar string) error {
	if p.MainClass != "" {
		return nil
	}
	attributes, err := manifest.MainAttributes(jar)
	if info, _ := os.Stat(jar); err != nil && !errors.Is(err, manifest.ErrNone) && info != nil && !info.IsDir() {
		return fmt.Errorf("%s is no jar: %w", p.ClassPath[0], err)
	}
	if attributes["main-class"] == "" {
		return fmt.Errorf("%s has no Main-Class in a manifest; name the class with --main-class", p.ClassPath[0])
	}
	return nil
}

// namedBy returns the entries of a jar's Class-Path, which are URLs relative to the jar.
func (p *packer) namedBy(jar entry) (named []entry, err error) {
	if info, err := os.Stat(jar.source); err != nil || info.IsDir() {
		return nil, err
	}
	attributes, err := manifest.MainAttributes(jar.source)
	if err != nil && !errors.Is(err, manifest.ErrNone) {
		return nil, fmt.Errorf("%s is no jar: %w", jar.source, err)
	}
	for word := range strings.FieldsSeq(attributes["class-path"]) {
		reference, err := url.Parse(word)
		if err != nil || reference.Scheme != "" && reference.Scheme != "file" {
			continue // as the class loader does
		}
		e := entry{filepath.Join(filepath.Dir(jar.source), reference.Path), jar.keepsPath}
		if path.IsAbs(reference.Path) {
			e = entry{filepath.Clean(reference.Path), true}
		}
		switch info, err := os.Stat(e.source); {
		case err != nil:
			p.say("Not packed: %q, which the Class-Path of %s names, is not there.", word, filepath.Base(jar.source))
		case info.IsDir() && isInside(jar.source, e.source):
			p.say("Not packed: %q in the Class-Path of %s is a folder around that jar.", word, filepath.Base(jar.source))
		default:
			named = append(named, e)
		}
	}
	return named, nil
}

func isInside(file, folder string) bool {
	return strings.HasPrefix(file, strings.TrimSuffix(folder, "/")+"/")
}

// commonFolder returns the deepest one around the entries that keep no path.
func commonFolder(entries []entry) string {
	top := filepath.Dir(entries[0].source)
	for _, e := range entries {
		for !e.keepsPath && top != "/" && !isInside(e.source, top) {
			top = filepath.Dir(top)
		}
	}
	return top
}

// addTree adds a file, or each file in a folder. It follows links to files.
func (p *packer) addTree(name, source string) error {
	source, err := filepath.EvalSymlinks(source)
	if err != nil {
		return err
	}
	return filepath.WalkDir(source, func(file string, found fs.DirEntry, err error) error {
		if err != nil || found.IsDir() {
			return err
		}
		if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
			p.say("Not packed: %q is no plain file.", file)
		} else {
			p.files[path.Join(name, strings.TrimPrefix(file, source))] = file
		}
		return nil
	})
}
