package bridge

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/startup"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// Each fs.FS of the class path is a URL such as gofs:/0/, at the end of the application's class loader.
// That loader then finds classes, resources and services there as it does anywhere else.
const fsProtocol = "gofs"

const urlClass, urlType = "java/net/URL", "Ljava/net/URL;"

// classRoots are the folders of Options.ClassFS, each followed by the jars and the folders of classes in it.
type classRoots []classRoot

type classRoot struct {
	fs.FS
	// manifest is nil unless the root is a jar that has one.
	manifest []byte
}

// mountPoint is where Java can read a ClassFS as files. The launcher reads a jar's manifest there.
func mountPoint(index int) string { return "/.fastjvm/classes/" + strconv.Itoa(index) }

// PathOfJar returns the path by which Java can read a jar that is named as in a ClassFS. A file of that name takes precedence.
func (b *Bridge) PathOfJar(name string) string {
	if _, err := os.Stat(name); err == nil {
		return name
	}
	for i, files := range b.options.ClassFS {
		if _, err := fs.Stat(files, name); err == nil {
			return path.Join(mountPoint(i), name)
		}
	}
	return name
}

// openRoots reads the jars. feature is the JDK's release, which chooses among the versions in a multi-release jar.
func openRoots(folders []fs.FS, feature int) (roots classRoots, err error) {
	for _, folder := range folders {
		roots = append(roots, classRoot{FS: folder})
		var tops []string
		err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			underKnownTop := slices.ContainsFunc(tops, func(top string) bool { return strings.HasPrefix(name, top) })
			if path.Ext(name) == ".class" && !underKnownTop {
				if top, ok := topOf(folder, name); ok {
					tops = append(tops, top)
					if top != "" {
						inner, _ := fs.Sub(folder, path.Clean(top)) // the name is valid
						roots = append(roots, classRoot{FS: inner})
					}
				}
			}
			if !strings.EqualFold(path.Ext(name), ".jar") {
				return nil
			}
			data, err := fs.ReadFile(folder, name)
			if err != nil {
				return err
			}
			jar, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			manifest, _ := fs.ReadFile(jar, "META-INF/MANIFEST.MF") // a jar needs none
			roots = append(roots, classRoot{append(versionsIn(jar, manifest, feature), jar), manifest})
			return nil
		})
		if err != nil {
			return nil, fmt.Errorf("cannot read ClassFS: %w", err)
		}
	}
	return roots, nil
}

// topOf returns where the packages start that a class file lies in, such as the "classes/" that go:embed keeps in its names.
func topOf(folder fs.FS, name string) (top string, ok bool) {
	data, _ := fs.ReadFile(folder, name) // a bad file is for its loader to report
	class, err := classfile.Parse(data)
	if err != nil || class.Flags.Has(classfile.Module) || strings.Contains(name, "META-INF/") {
		return "", false
	}
	top, ok = strings.CutSuffix(name, classfile.StandardText(class.Name)+".class")
	return top, ok && (top == "" || strings.HasSuffix(top, "/"))
}

// An overlay has each file from the first of its layers that does. A jar is one root, since a sealed package must come from one.
type overlay []fs.FS

func (layers overlay) Open(name string) (file fs.File, err error) {
	for _, layer := range layers {
		if file, err = layer.Open(name); err == nil {
			break
		}
	}
	return file, err
}

// versionsIn returns the folders that take precedence in a multi-release jar, newest first.
func versionsIn(jar fs.FS, manifest []byte, feature int) (folders overlay) {
	const first = 9
	if isMulti, _ := regexp.Match(`(?im)^Multi-Release: true\r?$`, manifest); !isMulti {
		return nil
	}
	for release := feature; release >= first; release-- {
		name := "META-INF/versions/" + strconv.Itoa(release)
		if _, err := fs.Stat(jar, name); err == nil {
			folder, _ := fs.Sub(jar, name) // the name is valid
			folders = append(folders, folder)
		}
	}
	return folders
}

// locate takes a URL's path, such as /0/a/B.class.
func (roots classRoots) locate(escaped string) (index int, name string, err error) {
	number, name, _ := strings.Cut(strings.TrimPrefix(escaped, "/"), "/")
	index, err = strconv.Atoi(number)
	if err != nil || index < 0 || index >= len(roots) {
		return 0, "", fs.ErrNotExist
	}
	name, err = url.PathUnescape(name)
	return index, path.Clean(name), err
}

func (root classRoot) read(name string) ([]byte, error) {
	file, err := root.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // nothing was written
	if info, err := file.Stat(); err != nil || info.IsDir() {
		return nil, err
	}
	if strings.HasSuffix(name, ".class") {
		return classfile.ReadAll(file)
	}
	return io.ReadAll(file)
}

// addRoots puts the roots on the class path.
func (b *Bridge) addRoots(t *rt.Thread, roots classRoots) error {
	if len(roots) == 0 {
		return nil
	}
	connection := glueClass{name: "fastjvm/FSConnection", super: "java/net/URLConnection", natives: []glueMethod{
		{0, "connect", "()V", func(*rt.Thread, rt.Frame) (rt.Value, error) { return 0, nil }},
		{0, "getInputStream", "()Ljava/io/InputStream;", roots.open},
	}}
	handler, err := b.newGlue(t, glueClass{name: "fastjvm/FSHandler", super: "java/net/URLStreamHandler", natives: []glueMethod{
		{0, "openConnection", "(" + urlType + ")Ljava/net/URLConnection;", func(t *rt.Thread, f rt.Frame) (rt.Value, error) {
			opened, err := b.newGlue(t, connection, nil, "("+urlType+")V", t.Hold(*f.RefSlot(1)))
			return opened.Value(), err
		}},
	}}, nil, "()V")
	if err == nil {
		err = startup.InitializeBootClasses(t, urlClass)
	}
	if err != nil {
		return err
	}
	handlers := t.GetStatic(t.VM.Classes.Boot.Loaded(urlClass), "handlers")
	_, err = t.CallVirtual(handlers, "put", "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;", fsProtocol, handler)
	if err != nil {
		return err
	}
	application, err := applicationLoader(t)
	for i := 0; i < len(roots) && err == nil; i++ {
		var address rt.Handle
		if address, err = urlOfRoot(t, i); err == nil {
			_, err = t.CallVirtual(application.Get("ucp"), "addURL", "("+urlType+")V", address)
		}
	}
	return err
}

func applicationLoader(t *rt.Thread) (rt.Handle, error) {
	return t.HoldResult(t.CallStatic("jdk/internal/loader/ClassLoaders", "appClassLoader", "()Ljava/lang/ClassLoader;"))
}

func urlOfRoot(t *rt.Thread, index int) (rt.Handle, error) {
	return t.New(urlClass, "(Ljava/lang/String;)V", fmt.Sprintf("%s:/%d/", fsProtocol, index))
}

// open is URLConnection.getInputStream.
func (roots classRoots) open(t *rt.Thread, f rt.Frame) (rt.Value, error) {
	address := t.Hold(*f.RefSlot(0)).Get("url").Get("path").Text()
	var data []byte
	index, name, err := roots.locate(address)
	if err == nil {
		if panicked := t.CallOut(func() { data, err = roots[index].read(name) }); panicked != nil {
			err = fmt.Errorf("panic: %v", panicked)
		}
	}
	if err != nil {
		return 0, rt.Errorf("java/io/FileNotFoundException", "%s:%s (%v)", fsProtocol, address, err)
	}
	if manifest := roots[index].manifest; manifest != nil && path.Ext(name) == ".class" && path.Dir(name) != "." {
		if err := definePackage(t, loader.Dotted(boot.JavaName(path.Dir(name))), manifest, index); err != nil {
			return 0, err
		}
	}
	stream, err := streamOf(t, data)
	return stream.Value(), err
}

func streamOf(t *rt.Thread, data []byte) (rt.Handle, error) {
	array, err := t.NewBytes(data)
	if err != nil {
		return rt.Handle{}, err
	}
	return t.New("java/io/ByteArrayInputStream", "([B)V", array)
}

// definePackage gives a package its title, version and seal, just before its first class is defined.
// The class loader would do so itself only for a jar that is a file.
func definePackage(t *rt.Thread, name string, manifestText []byte, root int) error {
	application, err := applicationLoader(t)
	if err != nil {
		return err
	}
	defined, err := t.CallVirtual(application, "getDefinedPackage", "(Ljava/lang/String;)Ljava/lang/Package;", name)
	if err != nil || defined.Ref() != heap.Null {
		return err
	}
	stream, err := streamOf(t, manifestText)
	if err != nil {
		return err
	}
	manifest, err := t.New("java/util/jar/Manifest", "(Ljava/io/InputStream;)V", stream)
	if err != nil {
		return err
	}
	source, err := urlOfRoot(t, root)
	if err != nil {
		return err
	}
	const descriptor = "(Ljava/lang/String;Ljava/util/jar/Manifest;" + urlType + ")Ljava/lang/Package;"
	_, err = t.CallVirtual(application, "defineOrCheckPackage", descriptor, name, manifest, source)
	return err
}
