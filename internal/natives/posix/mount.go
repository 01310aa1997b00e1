package posix

import (
	"errors"
	"hash/fnv"
	"io"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// A Mount shows Java a file or a folder of an fs.FS, read-only, at an absolute path. It needs no folder that can be written and no /proc.
//
// To open a file copies it into a memfd, so that every use of a descriptor works as it is. A folder's
// memfd is a listing: its names, each ended by a zero, and a mode that no other file would have.
type Mount struct {
	Path string
	FS   fs.FS
	// Name is the file's or the folder's in FS.
	Name string
}

const listingMode = unix.S_IFREG | unix.S_ISVTX | 0o555

// A mountedFile may not exist.
type mountedFile struct {
	files      fs.FS
	name, path string
}

// mounted returns nil for a path that is the system's.
func (s *Surroundings) mounted(file string) *mountedFile {
	if len(s.Mounts) == 0 || !path.IsAbs(file) {
		return nil
	}
	file = path.Clean(file)
	for _, m := range s.Mounts {
		if rest, ok := strings.CutPrefix(file, m.Path); ok && (rest == "" || rest[0] == '/') {
			return &mountedFile{m.FS, path.Join(m.Name, rest), file}
		}
	}
	return nil
}

// IsMounted reports whether a path lies in a Mount.
func (s *Surroundings) IsMounted(file string) bool { return s.mounted(file) != nil }

func errnoFor(err error) error {
	if err == nil {
		return nil
	} else if errno, ok := errors.AsType[unix.Errno](err); ok {
		return errno
	} else if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) {
		return unix.ENOENT
	}
	return unix.EIO
}

// StatPath is stat, for a thread that is safe.
func (s *Surroundings) StatPath(file string, status *unix.Stat_t) error {
	m := s.mounted(file)
	if m == nil {
		return unix.Stat(file, status)
	}
	info, err := fs.Stat(m.files, m.name)
	if err != nil {
		return errnoFor(err)
	}
	identity := fnv.New64a()
	_, _ = io.WriteString(identity, m.path) // a hash takes anything
	// An embedded file has no time, and to Java a time of zero says that there is no file.
	changed := unix.Timespec{Sec: max(1, info.ModTime().Unix())}
	*status = unix.Stat_t{Mode: unix.S_IFREG | 0o444, Nlink: 1, Ino: identity.Sum64(), Size: info.Size(), Mtim: changed, Ctim: changed}
	if info.IsDir() {
		status.Mode = unix.S_IFDIR | 0o555
	}
	return nil
}

// Access is access, for a thread that is safe.
func (s *Surroundings) Access(file string, mode uint32) error {
	if mode&^unix.R_OK == 0 && s.lacksRandomDevice(file) {
		return nil
	} else if !s.IsMounted(file) {
		return unix.Access(file, mode)
	}
	var status unix.Stat_t
	switch err := s.StatPath(file, &status); {
	case err != nil:
		return err
	case mode&unix.W_OK != 0:
		return unix.EROFS
	case mode&^status.Mode != 0:
		return unix.EACCES
	}
	return nil
}

func (m *mountedFile) open(flags int) (fd int, err error) {
	if flags&unix.O_ACCMODE != unix.O_RDONLY || flags&unix.O_CREAT != 0 {
		return -1, unix.EROFS
	}
	info, err := fs.Stat(m.files, m.name)
	if err != nil {
		return -1, errnoFor(err)
	} else if flags&unix.O_DIRECTORY != 0 && !info.IsDir() {
		return -1, unix.ENOTDIR
	}
	if fd, err = unix.MemfdCreate("mounted", unix.MFD_CLOEXEC); err != nil {
		return -1, err
	}
	if info.IsDir() {
		err = m.writeListing(fd)
	} else {
		err = m.writeContent(fd)
	}
	if err != nil {
		_ = unix.Close(fd) // the first error says more
		return -1, errnoFor(err)
	}
	return fd, nil
}

// A filling writes a memfd, and leaves its position at the start.
type filling struct {
	fd   int
	size int64
}

func (f *filling) Write(data []byte) (written int, err error) {
	for written < len(data) {
		n, err := unix.Pwrite(f.fd, data[written:], f.size)
		if err != nil {
			return written, err
		}
		written, f.size = written+n, f.size+int64(n)
	}
	return written, nil
}

func (m *mountedFile) writeContent(fd int) error {
	file, err := m.files.Open(m.name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	_, err = io.Copy(&filling{fd: fd}, file)
	return err
}

func (m *mountedFile) writeListing(fd int) error {
	entries, err := fs.ReadDir(m.files, m.name)
	if err != nil {
		return err
	}
	var names []byte
	for _, entry := range entries {
		names = append(append(names, entry.Name()...), 0)
	}
	if _, err := (&filling{fd: fd}).Write(names); err != nil {
		return err
	}
	return unix.Fchmod(fd, listingMode&^unix.S_IFMT)
}

func isListing(status *unix.Stat_t) bool { return status.Mode == listingMode && status.Nlink == 0 }

// readListing is ReadNames for a descriptor that the system knows as no folder.
func readListing(t *rt.Thread, fd int) (names []string, err error) {
	err = Do(t, func() error {
		var status unix.Stat_t
		if unix.Fstat(fd, &status) != nil || !isListing(&status) {
			return unix.ENOTDIR
		}
		listing := make([]byte, status.Size)
		n, err := unix.Read(fd, listing)
		names = strings.FieldsFunc(string(listing[:max(n, 0)]), func(r rune) bool { return r == 0 })
		return err
	})
	return names, err
}
