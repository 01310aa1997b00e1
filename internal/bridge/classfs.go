package bridge

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/startup"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// Each fs.FS of the class path is a URL such as gofs:/0/, at the end of the application's class loader.
// That loader then finds classes, resources and services there as it does anywhere else.
const fsProtocol = "gofs"

// classRoots are the folders of Options.ClassFS, each followed by the jars and the folders of classes in it.
type classRoots []fs.FS

// openRoots reads the jars. feature is the JDK's release, which chooses among the versions in a multi-release jar.
func openRoots(folders []fs.FS, feature int) (roots classRoots, err error) {
	for _, folder := range folders {
		roots = append(roots, folder)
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
						roots = append(roots, inner)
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
			roots = append(append(roots, versionsIn(jar, feature)...), jar)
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

// versionsIn returns the folders that take precedence in a multi-release jar, newest first.
func versionsIn(jar fs.FS, feature int) (folders []fs.FS) {
	const first = 9
	manifest, _ := fs.ReadFile(jar, "META-INF/MANIFEST.MF") // a jar needs none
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

// read takes a URL's path, such as /0/a/B.class.
func (roots classRoots) read(escaped string) ([]byte, error) {
	number, name, _ := strings.Cut(strings.TrimPrefix(escaped, "/"), "/")
	index, err := strconv.Atoi(number)
	if err != nil || index < 0 || index >= len(roots) {
		return nil, fs.ErrNotExist
	}
	if name, err = url.PathUnescape(name); err != nil {
		return nil, err
	}
	file, err := roots[index].Open(path.Clean(name))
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
	const urlClass, urlType = "java/net/URL", "Ljava/net/URL;"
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
	application, err := t.HoldResult(t.CallStatic("jdk/internal/loader/ClassLoaders", "appClassLoader", "()Ljava/lang/ClassLoader;"))
	for i := 0; i < len(roots) && err == nil; i++ {
		var address rt.Handle
		if address, err = t.New(urlClass, "(Ljava/lang/String;)V", fmt.Sprintf("%s:/%d/", fsProtocol, i)); err == nil {
			_, err = t.CallVirtual(application.Get("ucp"), "addURL", "("+urlType+")V", address)
		}
	}
	return err
}

// open is URLConnection.getInputStream.
func (roots classRoots) open(t *rt.Thread, f rt.Frame) (rt.Value, error) {
	name := t.Hold(*f.RefSlot(0)).Get("url").Get("path").Text()
	var data []byte
	var err error
	if panicked := t.CallOut(func() { data, err = roots.read(name) }); panicked != nil {
		err = fmt.Errorf("panic: %v", panicked)
	}
	if err != nil {
		return 0, rt.Errorf("java/io/FileNotFoundException", "%s:%s (%v)", fsProtocol, name, err)
	}
	array, err := t.NewBytes(data)
	if err != nil {
		return 0, err
	}
	stream, err := t.New("java/io/ByteArrayInputStream", "([B)V", array)
	return stream.Value(), err
}
