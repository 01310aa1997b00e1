package bind

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// choose adds what a selector names.
func (g *generator) choose(selector, classPath string) error {
	if pkg, isPackage := strings.CutSuffix(selector, ".*"); isPackage {
		return g.choosePackage(loader.Slashed(pkg), classPath)
	}
	name, members, hasMembers := strings.Cut(selector, ":")
	goName, renamed, isRenamed := strings.Cut(name, "=")
	if isRenamed {
		name = renamed
	}
	found, err := g.loadNested(name)
	if err != nil {
		return err
	}
	if !found.Modifiers().Has(classfile.Public) || found.IsArray() {
		return fmt.Errorf("%s is no public class", name)
	}
	c := g.add(found)
	if isRenamed {
		c.goName = goName
	}
	if hasMembers {
		c.chosen = append(c.chosen, strings.Split(members, ",")...)
	} else {
		c.isWhole = true
	}
	return nil
}

func (g *generator) add(found *loader.Class) *class {
	c := g.byName[found.Name]
	if c == nil {
		c = &class{Class: found}
		g.byName[found.Name], g.classes = c, append(g.classes, c)
	}
	return c
}

// loadNested takes a.B.C for a.B$C too, since go generate would read $C as a variable.
func (g *generator) loadNested(name string) (*loader.Class, error) {
	for candidate := boot.JavaName(loader.Slashed(name)); ; {
		found, err := g.thread.FindClass(g.system, candidate)
		if err == nil {
			return found, nil
		}
		if !g.thread.IsException(err, "java/lang/ClassNotFoundException") {
			return nil, g.cannotLoad(candidate, err)
		}
		g.thread.Discard(err)
		last := strings.LastIndexByte(candidate, '/')
		if last < 0 {
			return nil, fmt.Errorf("neither the JDK nor the class path has the class %q", name)
		}
		candidate = candidate[:last] + "$" + candidate[last+1:]
	}
}

func (g *generator) cannotLoad(name string, err error) error {
	cause := boot.TakeException(g.thread, err)
	name = classfile.Printable(loader.Dotted(name))
	return fmt.Errorf("cannot load %s: %s; put all that it needs on the class path", name, cause.Error())
}

// classNamed returns nil for a class that cannot be loaded.
func (g *generator) classNamed(name string) *loader.Class {
	found, err := g.thread.FindClass(g.system, name)
	if err != nil {
		g.thread.Discard(err)
	}
	return found
}

func (g *generator) choosePackage(pkg, classPath string) error {
	files, err := g.classFilesOf(pkg, classPath)
	if err != nil {
		return err
	}
	count := 0
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, err := classfile.Parse(files[name])
		if err != nil {
			return fmt.Errorf("cannot read %s: %w", classfile.Printable(name), err)
		}
		if !isPublic(file) {
			continue
		}
		found, err := g.thread.FindClass(g.system, file.Name)
		if err != nil {
			return g.cannotLoad(file.Name, err)
		}
		g.add(found).isWhole = true
		count++
	}
	if count == 0 {
		return fmt.Errorf("neither the JDK nor the class path has a public class in the package %q", loader.Dotted(pkg))
	}
	return nil
}

func isPublic(file *classfile.File) bool {
	flags := file.Flags
	if inner, isNested := file.OwnInnerClass(); isNested {
		flags = inner.Flags
	}
	return flags.Has(classfile.Public) && !flags.Has(classfile.Synthetic)
}

// classFilesOf returns a package's files in the JDK and on the class path, by name.
func (g *generator) classFilesOf(pkg, classPath string) (files map[string][]byte, err error) {
	files = map[string][]byte{}
	for _, entry := range slices.Backward(filepath.SplitList(cmp.Or(classPath, "."))) {
		if err := addClassFiles(files, entry, pkg); err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", entry, err)
		}
	}
	image := g.thread.VM.Image
	for module, name := range image.Entries() {
		if path.Dir(name) == pkg && path.Ext(name) == ".class" {
			if files[name], _, err = image.Find(module, name); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

func addClassFiles(files map[string][]byte, entry, pkg string) error {
	root := loader.OpenEntry(entry)
	if root == nil {
		return nil
	}
	if jar, ok := root.(io.Closer); ok {
		defer func() { _ = jar.Close() }() // it was only read
	}
	names, err := fs.Glob(root, pkg+"/*.class")
	for i := 0; i < len(names) && err == nil; i++ {
		files[names[i]], err = loader.ReadClass(root, names[i])
	}
	return err
}
