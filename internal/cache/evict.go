package cache

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// maxFiles keeps listing the folder, which every write does, quick.
const maxFiles = 1000

func (f Folder) limit() int64 { return cmp.Or(f.Limit, DefaultLimit) }

// List returns the cache's files, the one used latest first. A folder that does not exist has none.
func (f Folder) List() (files []fs.FileInfo, err error) {
	entries, err := os.ReadDir(f.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), suffix) && !strings.HasSuffix(entry.Name(), partSuffix) {
			continue
		}
		if info, err := entry.Info(); err == nil && !info.IsDir() { // else another process has just removed it
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(x, y fs.FileInfo) int { return y.ModTime().Compare(x.ModTime()) })
	return files, err
}

// Clear removes the cache's files.
func (f Folder) Clear() error { return f.removeIf(func(fs.FileInfo) bool { return true }) }

func (f Folder) evict() error {
	bytes, files := int64(0), 0
	return f.removeIf(func(file fs.FileInfo) bool {
		bytes, files = bytes+file.Size(), files+1
		isAbandoned := strings.HasSuffix(file.Name(), partSuffix) && time.Since(file.ModTime()) > time.Minute
		return bytes > f.limit() || files > maxFiles || isAbandoned
	})
}

func (f Folder) removeIf(goes func(fs.FileInfo) bool) error {
	files, err := f.List()
	for _, file := range files {
		if !goes(file) {
			continue
		}
		if failure := os.Remove(filepath.Join(f.Path, file.Name())); !errors.Is(failure, fs.ErrNotExist) {
			err = errors.Join(err, failure)
		}
	}
	return err
}
