package xlog

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"
)

// A Rotation says when a log's file is put aside as an archive, NAME.0 and so on.
type Rotation struct {
	// Count is the most archives to keep. With zero, the file only grows.
	Count int
	// Size is the bytes at which the file becomes an archive. With zero, only an earlier run's does.
	Size uint64
}

// A File is a writer for an Output that rotates between lines.
type File struct {
	path     string
	rotation Rotation
	file     *os.File
	written  uint64
	next     int // the number of the next archive
}

// OpenFile starts a log at path. What is there already becomes an archive, or else is appended
// to. Only a regular file is ever renamed, so never a device, a pipe or a link such as /dev/stdout.
func OpenFile(path string, rotation Rotation) (*File, error) {
	f := &File{path: path, rotation: rotation}
	if err := f.open(); err != nil {
		return nil, err
	}
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() || rotation.Count == 0 {
		f.rotation = Rotation{}
		return f, nil
	}
	f.next = f.firstArchive()
	if info.Size() > 0 {
		_ = f.rotate() // in a folder that cannot be written, the file is appended to
	}
	return f, nil
}

func (f *File) open() error {
	file, err := os.OpenFile(f.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err == nil {
		f.file = file
	}
	return err
}

func (f *File) archive(number int) string {
	return fmt.Sprintf("%s.%0*d", f.path, len(strconv.Itoa(f.rotation.Count-1)), number)
}

// firstArchive returns the first number that is free, or else that of the oldest archive.
func (f *File) firstArchive() (oldest int) {
	var oldestTime time.Time
	for number := range f.rotation.Count {
		info, err := os.Lstat(f.archive(number))
		if err != nil {
			return number
		}
		if number == 0 || info.ModTime().Before(oldestTime) {
			oldest, oldestTime = number, info.ModTime()
		}
	}
	return oldest
}

// rotate leaves the old file in use if it fails.
func (f *File) rotate() error {
	f.written = 0
	switch err := os.Rename(f.path, f.archive(f.next)); {
	case err == nil:
		f.next = (f.next + 1) % f.rotation.Count
	case !errors.Is(err, os.ErrNotExist): // someone may have taken the file away
		return err
	}
	old := f.file
	if err := f.open(); err != nil {
		return err
	}
	return old.Close()
}

func (f *File) Write(line []byte) (int, error) {
	n, err := f.file.Write(line)
	f.written += uint64(n)
	if err == nil && f.rotation.Size > 0 && f.written >= f.rotation.Size {
		err = f.rotate()
	}
	return n, err
}

// Close closes the file.
func (f *File) Close() error { return f.file.Close() }
