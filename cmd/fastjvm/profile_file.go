package main

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/fastjvm/fastjvm/internal/profiling"
	"github.com/google/pprof/profile"
	"github.com/google/renameio/v2"
)

// A profileFile is where a profile will go. A regular file is replaced in one step at
// the end, so a run that is refused or killed, or a full disk, leaves it as it was.
type profileFile struct {
	kind profileKind
	// path has no symbolic links, unless there is a stream.
	path string
	// stream is the open file if it is a pipe or a device.
	stream *os.File
	// comment, unless empty, is a line for pprof to show above the profile.
	comment string
}

func openProfileFile(kind profileKind, path string) (_ *profileFile, err error) {
	_, err = os.Stat(path)
	isNew := errors.Is(err, fs.ErrNotExist)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return &profileFile{kind: kind, path: path, stream: file}, err
	}
	if err := file.Close(); err != nil {
		return nil, err
	}
	f := &profileFile{kind: kind}
	if f.path, err = realPath(path); err != nil {
		return nil, err
	}
	if isNew {
		return f, os.Remove(f.path)
	}
	trial, err := f.replacement()
	if err != nil {
		return nil, err
	}
	return f, trial.Cleanup()
}

func realPath(path string) (string, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil || filepath.IsAbs(path) {
		return path, err
	}
	// Unlike os.Getwd, this does not answer with the links in $PWD.
	folder, err := syscall.Getwd()
	return filepath.Join(folder, path), err
}

func (f *profileFile) replacement() (*renameio.PendingFile, error) {
	return renameio.NewPendingFile(f.path, renameio.WithTempDir(filepath.Dir(f.path)),
		renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
}

func (f *profileFile) encode(recorded *profiling.Profile) (*bytes.Buffer, error) {
	data := new(bytes.Buffer)
	if err := recorded.Write(data); err != nil || f.comment == "" {
		return data, err
	}
	parsed, err := profile.Parse(data) // which empties it
	if err != nil {
		return nil, err
	}
	parsed.Comments = append(parsed.Comments, f.comment)
	return data, parsed.Write(data)
}

func (f *profileFile) write(recorded *profiling.Profile) error {
	data, err := f.encode(recorded)
	if err != nil {
		return err
	}
	if f.stream != nil {
		_, err := data.WriteTo(f.stream)
		return errors.Join(err, f.stream.Close())
	}
	pending, err := f.replacement()
	if err != nil {
		return err
	}
	if _, err = data.WriteTo(pending); err == nil {
		err = pending.CloseAtomicallyReplace()
	}
	return errors.Join(err, pending.Cleanup())
}
