package perfdata

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"

	"golang.org/x/sys/unix"
)

// A file is the locked file of this process's counters.
type file struct {
	fd   int
	path string
	// hasOwnFolder says that the folder is to go with its last file.
	hasOwnFolder bool
}

func createFile(folderPath string) (f *file, err error) {
	const attempts = 3
	for range attempts {
		f, err = tryToCreateFile(folderPath)
		if !errors.Is(err, unix.ENOENT) { // or else a process that was ending has removed the folder
			break
		}
	}
	return f, err
}

func tryToCreateFile(folderPath string) (*file, error) {
	_ = unix.Mkdir(folderPath, ownFolderMode) // opening tells whether there is one
	in, err := openOwnFolder(folderPath)
	if err != nil {
		return nil, err
	}
	defer in.close()
	name := strconv.Itoa(os.Getpid())
	fd, status, err := in.open(name, unix.O_RDWR|unix.O_CREAT)
	if err != nil {
		return nil, err
	}
	if unix.Flock(fd, unix.LOCK_EX|unix.LOCK_NB) == unix.EWOULDBLOCK { // some file systems have no locks
		return nil, errors.Join(errors.New("a process in another container has the same number"), unix.Close(fd))
	}
	f := &file{fd: fd, path: filepath.Join(folderPath, name), hasOwnFolder: in.isRemovable()}
	if status.Size != 0 { // an earlier process had the same number
		err = errors.Join(unix.Ftruncate(fd, 0), unix.Fchmod(fd, 0o600))
	}
	if err := errors.Join(err, unix.Ftruncate(fd, int64(Size()))); err != nil {
		f.remove()
		return nil, err
	}
	return f, nil
}

// write puts the prologue last, so that a reader hears of no entry that is not there yet.
func (f *file) write(content []byte) error {
	_, err := unix.Pwrite(f.fd, content[prologueSize:], prologueSize)
	if err == nil {
		_, err = unix.Pwrite(f.fd, content[:prologueSize], 0)
	}
	return err
}

// isGone reports whether the file has lost its name, as to a cleaner of the temporary folder.
func (f *file) isGone() bool {
	var status unix.Stat_t
	return unix.Fstat(f.fd, &status) == nil && status.Nlink == 0
}

// remove closes the file too. There is no remedy for a failure, and the folder stays if it has other files.
func (f *file) remove() {
	if !f.isGone() {
		_ = unix.Unlink(f.path)
	}
	_ = unix.Close(f.fd)
	if f.hasOwnFolder {
		_ = unix.Rmdir(filepath.Dir(f.path))
	}
}
