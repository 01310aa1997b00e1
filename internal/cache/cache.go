// Package cache keeps, in a folder, what lets a later run start sooner. Losing any of it costs only time.
//
// Invariants:
//   - A file's [Key] covers everything that its content depends on, and is in the file as well as in its name.
//   - A file is replaced in one step, and has a checksum. So a reader has all of one writer's content, or an error.
//   - A file that another user could have written is not read. Root is trusted.
//   - Only files with this package's suffixes are ever removed.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// DefaultLimit is the most bytes that a folder's files take, unless the Folder says otherwise.
const DefaultLimit = 256 << 20

// A Folder is a cache. Any number of goroutines and processes may use one at once.
type Folder struct {
	Path string
	// Limit, unless zero, replaces DefaultLimit.
	Limit int64
	// IsPublic lets other users into the folder if it has to be made.
	IsPublic bool
	// Packed, unless nil, returns the files that have come with the executable.
	// They stand in for those that Path, which may be empty, lacks.
	Packed func(name string) ([]byte, error)
}

// DefaultPath returns the folder in the user's own cache, or an error if the user has none.
func DefaultPath() (string, error) {
	parent, err := os.UserCacheDir()
	return filepath.Join(parent, "fastjvm"), err
}

// A Key names one file.
type Key struct {
	// Kind is a word for people who list the folder.
	Kind   string
	digest [sha256.Size]byte
}

// NewKey returns the key of what depends on nothing but the inputs.
func NewKey(kind string, inputs ...string) Key {
	var e Encoder
	e.Strings(append(inputs, kind))
	return Key{kind, sha256.Sum256(e)}
}

const (
	suffix = ".fastjvm"
	// partSuffix is for a file that is being written, or whose writer was killed.
	partSuffix = ".fastjvm-part"
	// A file has the key's digest, the checksum of the content, and the content.
	headerSize = sha256.Size + crc32.Size
)

// Name returns that of the key's file.
func (k Key) Name() string {
	const shownBytes = 12
	return k.Kind + "-" + hex.EncodeToString(k.digest[:shownBytes]) + suffix
}

// The reasons for which a file that exists is not used.
var (
	ErrDamaged   = errors.New("it is damaged")
	ErrUntrusted = errors.New("another user could have written it")
)

// Read returns the content for a key. If there is none, the error is fs.ErrNotExist.
func (f Folder) Read(key Key) (content []byte, err error) {
	err = f.Use(key, func(mapped []byte) error {
		content = bytes.Clone(mapped)
		return nil
	})
	return content, err
}

// Use is Read without a copy. The content is there only during the call, whose error it returns.
func (f Folder) Use(key Key, use func(content []byte) error) error {
	err := f.useFile(key, use)
	if f.Packed == nil || !errors.As(err, new(*fs.PathError)) {
		return err
	}
	data, err := f.Packed(key.Name())
	if err != nil {
		return err
	}
	return useChecked(key, data, use)
}

func useChecked(key Key, data []byte, use func(content []byte) error) error {
	if len(data) < headerSize || !bytes.HasPrefix(data, header(key, data[headerSize:])) {
		return ErrDamaged
	}
	return use(data[headerSize:])
}

func (f Folder) useFile(key Key, use func(content []byte) error) error {
	if f.Path == "" {
		return &fs.PathError{Op: "open", Path: key.Name(), Err: fs.ErrNotExist}
	}
	// Opening a FIFO must not wait.
	file, err := os.OpenFile(filepath.Join(f.Path, key.Name()), os.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK, 0)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // nothing was written
	info, err := file.Stat()
	switch {
	case err != nil:
		return err
	case !isTrusted(info):
		return ErrUntrusted
	case !info.Mode().IsRegular() || info.Size() < headerSize || info.Size() > f.limit():
		return ErrDamaged
	}
	data, err := unix.Mmap(int(file.Fd()), 0, int(info.Size()), unix.PROT_READ, unix.MAP_PRIVATE|unix.MAP_POPULATE)
	if err != nil {
		return err
	}
	defer func() { _ = unix.Munmap(data) }() // that fails only for what is not mapped
	noteUse(file.Name(), info)
	return useChecked(key, data, use)
}

func isTrusted(info fs.FileInfo) bool {
	const writableByOthers = 0o022
	owner := int(info.Sys().(*syscall.Stat_t).Uid)
	return (owner == os.Geteuid() || owner == 0) && info.Mode()&writableByOthers == 0
}

// noteUse keeps a file from being evicted soon, without a write at every start.
func noteUse(path string, info fs.FileInfo) {
	if now := time.Now(); now.Sub(info.ModTime()) > time.Hour {
		_ = os.Chtimes(path, now, now) // a read-only cache evicts nothing
	}
}

func header(key Key, content []byte) []byte {
	return binary.LittleEndian.AppendUint32(key.digest[:], crc32.ChecksumIEEE(content))
}

// Prepare makes the folder if need be, and says why it cannot be written, if so.
func (f Folder) Prepare() error {
	mode := fs.FileMode(0o700)
	if f.IsPublic {
		mode = 0o755
	}
	if err := os.MkdirAll(f.Path, mode); err != nil {
		return err
	}
	if err := unix.Access(f.Path, unix.W_OK); err != nil {
		return &fs.PathError{Op: "write", Path: f.Path, Err: err}
	}
	return nil
}

// Write replaces the content for a key, and evicts the files that have gone unused for longest if there are too many bytes.
func (f Folder) Write(key Key, content []byte) error {
	if size := int64(headerSize + len(content)); size > f.limit() {
		return fmt.Errorf("its %d bytes are more than the cache may hold", size)
	}
	if err := f.Prepare(); err != nil {
		return err
	}
	part, err := os.CreateTemp(f.Path, "*"+partSuffix)
	if err != nil {
		return err
	}
	_, err = part.Write(header(key, content))
	if err == nil {
		_, err = part.Write(content)
	}
	// The folder's mode says who may read. There is no sync, since the checksum shows what a crash has lost.
	if err = errors.Join(err, part.Chmod(0o644), part.Close()); err == nil {
		err = os.Rename(part.Name(), filepath.Join(f.Path, key.Name()))
	}
	if err != nil {
		return errors.Join(err, os.Remove(part.Name()))
	}
	return f.evict()
}
