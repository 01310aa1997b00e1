package disasm

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/jimage"
)

// A Target is a class file that has been found, and perhaps the name of some of its methods.
type Target struct {
	File   *classfile.File
	Data   []byte
	Method string
	// InImage is set for the JDK's own classes, and Path for a class that was named by its file.
	InImage bool
	Path    string
}

// Find returns what CLASS, CLASS.method, FILE.class or FILE.class.method stands for.
// As when a program runs, the image comes before the folders and jars of the class path.
func Find(name string, image *jimage.Image, classPath []string) (*Target, error) {
	class, method := name, ""
	for range 2 {
		target, err := findClass(class, image, classPath)
		if err != nil {
			return nil, err
		}
		if target != nil {
			target.Method = method
			return target, nil
		}
		dot := strings.LastIndexByte(name, '.')
		if dot < 0 || dot == len(name)-1 {
			break
		}
		class, method = name[:dot], name[dot+1:]
	}
	if strings.HasSuffix(name, ".java") || strings.HasSuffix(name, ".jar") {
		return nil, fmt.Errorf("%q is not a class; name a compiled class, and give its folder or jar with -cp", name)
	}
	const advice = "give its name with its package, or its .class file"
	return nil, fmt.Errorf("cannot find the class %q in the JDK or on the class path %q; %s", name, strings.Join(classPath, ":"), advice)
}

// findClass returns nil if there is no such class.
func findClass(name string, image *jimage.Image, classPath []string) (*Target, error) {
	if strings.HasSuffix(name, ".class") {
		file, err := os.Open(name)
		if err != nil {
			return nil, fmt.Errorf("cannot open %q: %w", name, errors.Unwrap(err))
		}
		target, err := read(file, name)
		if err == nil {
			target.Path = name
		}
		return target, err
	}
	// A nested class may be written as in source code, with dots for its dollar signs.
	for name = strings.ReplaceAll(name, ".", "/"); fs.ValidPath(name); name = path.Dir(name) + "$" + path.Base(name) {
		if target, err := findExactly(name, image, classPath); target != nil || err != nil || !strings.Contains(name, "/") {
			return target, err
		}
	}
	return nil, nil
}

func findExactly(name string, image *jimage.Image, classPath []string) (*Target, error) {
	if module, ok := image.ModuleOf(path.Dir(name)); ok {
		data, found, err := image.Find(module, name+".class")
		if err != nil {
			return nil, err
		}
		if found {
			file, err := classfile.Parse(data)
			return &Target{File: file, Data: data, InImage: true}, err
		}
	}
	for _, entry := range classPath {
		if target, err := findIn(path.Clean(entry), name+".class"); target != nil || err != nil {
			return target, err
		}
	}
	return nil, nil
}

// findIn looks in a folder or a jar.
func findIn(entry, name string) (*Target, error) {
	files := os.DirFS(entry)
	if info, err := os.Stat(entry); err == nil && info.Mode().IsRegular() {
		jar, err := zip.OpenReader(entry)
		if err != nil {
			return nil, fmt.Errorf("cannot read %q, on the class path, as a jar: %w", entry, err)
		}
		defer func() { _ = jar.Close() }()
		files = jar
	}
	file, err := files.Open(name)
	switch {
	case errors.Is(err, fs.ErrPermission):
		return nil, fmt.Errorf("in %q: %w", entry, err)
	case err != nil:
		return nil, nil
	}
	return read(file, path.Join(entry, name))
}

// read parses a class file, and closes it.
func read(file io.ReadCloser, name string) (*Target, error) {
	defer func() { _ = file.Close() }()
	data, err := classfile.ReadAll(file)
	if err != nil {
		return nil, fmt.Errorf("cannot read %q: %w", name, err)
	}
	if len(data) > classfile.MaxSize {
		return nil, fmt.Errorf("%q is larger than the limit of %d MB for a class file", name, classfile.MaxSize>>20)
	}
	parsed, err := classfile.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%q is not a valid class file: %w", name, err)
	}
	return &Target{File: parsed, Data: data}, nil
}
