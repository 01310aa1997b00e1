package pack

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/loader/jdk"
)

// The archive's folders. rootFolder has the files that manifests name by absolute paths.
const jdkFolder, appFolder, rootFolder, cacheFolder = "jdk", "app", "root", "cache"

// The archive's lists, of words that each end in a zero.
const argumentList, classPathList, mountList = "arguments", "class-path", "mounts"

// appHome is where Java sees appFolder.
const appHome = "/.fastjvm/app"

// write writes a whole executable.
func (p *packer) write(to io.Writer, arguments []string) error {
	executable, err := markedCopy()
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(to)
	if _, err := buffered.Write(executable); err != nil {
		return err
	}
	archive := zip.NewWriter(buffered)
	archive.SetOffset(int64(len(executable))) // so that unzip can list the file
	err = errors.Join(storeList(archive, argumentList, arguments), storeList(archive, classPathList, p.classPath),
		storeList(archive, mountList, p.mounted))
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		if err == nil {
			err = storeFile(archive, name, p.files[name])
		}
	}
	return errors.Join(err, archive.Close(), buffered.Flush())
}

func storeList(archive *zip.Writer, name string, words []string) error {
	var list bytes.Buffer
	for _, word := range words {
		list.WriteString(word + "\x00")
	}
	return store(archive, name, &list)
}

func storeFile(archive *zip.Writer, name, source string) error {
	file, err := os.Open(source)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	return store(archive, name, file)
}

func store(archive *zip.Writer, name string, content io.Reader) error {
	entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
	if err == nil {
		_, err = io.Copy(entry, content)
	}
	return err
}

// An archive is that of this executable. It implements jdk.MappedFS.
type archive struct {
	*zip.Reader
	executable []byte
}

// Mapped does not check the content, which would read all of it at each start.
func (a archive) Mapped(name string) (content []byte, checksum uint32, err error) {
	i := slices.IndexFunc(a.File, func(f *zip.File) bool { return f.Name == name })
	if i < 0 {
		return nil, 0, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	start, err := a.File[i].DataOffset()
	if err == nil && a.File[i].CompressedSize64 > uint64(int64(len(a.executable))-start) {
		err = zip.ErrFormat
	}
	if err != nil {
		return nil, 0, err
	}
	return a.executable[start:][:a.File[i].CompressedSize64], a.File[i].CRC32, nil
}

func (a archive) list(name string) ([]string, error) {
	content, err := fs.ReadFile(a, name)
	words := strings.Split(string(content), "\x00")
	return words[:len(words)-1], err
}

// An Application is what a packed executable runs.
type Application struct {
	// Arguments are the command line up to the program's own arguments.
	Arguments []string
	ClassPath []string
	JDK       *jdk.JDK
	Mounts    []posix.Mount
	archive   archive
}

// Own returns the application that is packed with this executable, or nil.
func Own() (*Application, error) {
	if mark.archiveOffset == 0 {
		return nil, nil
	}
	executable, err := mapOwnExecutable()
	if err != nil {
		return nil, err
	}
	app, err := readApplication(executable)
	if err != nil {
		return nil, fmt.Errorf("this packed program is damaged, or has been cut short or stripped; copy it again: %w", err)
	}
	return app, nil
}

func readApplication(executable []byte) (*Application, error) {
	reader, err := zip.NewReader(bytes.NewReader(executable), int64(len(executable)))
	if err != nil {
		return nil, err
	}
	a := archive{reader, executable}
	app := &Application{archive: a, Mounts: []posix.Mount{{Path: appHome, FS: a, Name: appFolder}}}
	var mounted []string
	for name, list := range map[string]*[]string{argumentList: &app.Arguments, classPathList: &app.ClassPath, mountList: &mounted} {
		if *list, err = a.list(name); err != nil {
			return nil, err
		}
	}
	for _, absolute := range mounted {
		app.Mounts = append(app.Mounts, posix.Mount{Path: absolute, FS: a, Name: path.Join(rootFolder, absolute)})
	}
	app.JDK, err = jdk.FromFolderOf(a, jdkFolder)
	return app, err
}

// CacheFile is for cache.Folder.Packed.
func (app *Application) CacheFile(name string) ([]byte, error) {
	content, _, err := app.archive.Mapped(path.Join(cacheFolder, name))
	return content, err
}
