package perfdata

import (
	"errors"
	"os"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

const (
	// Temporary is where tools look, whatever TMPDIR says.
	Temporary    = "/tmp"
	folderPrefix = "hsperfdata_"
	// ownFolderMode tells a folder that fastjvm has made, and may remove, from one that HotSpot has, and expects to stay.
	ownFolderMode = 0o700
)

var errUnsafeFolder = errors.New("the folder of counters is another user's, or others can write to it")

// userFolder names the folder of this user. Tools search them all, so one who has no name gets a number.
func userFolder() string {
	name := strconv.Itoa(os.Geteuid())
	if account, err := user.LookupId(name); err == nil && !strings.Contains(account.Username, "/") {
		name = account.Username
	}
	return filepath.Join(Temporary, folderPrefix+name)
}

// A folder is an open folder of counters that is no link, and that only its owner can write to.
type folder struct {
	fd     int
	status unix.Stat_t
}

func openFolder(path string) (f folder, err error) {
	f.fd, err = unix.Open(path, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return f, err
	}
	if unix.Fstat(f.fd, &f.status) != nil || f.status.Mode&(unix.S_IWGRP|unix.S_IWOTH) != 0 {
		f.close()
		return f, errUnsafeFolder
	}
	return f, nil
}

func openOwnFolder(path string) (folder, error) {
	f, err := openFolder(path)
	if err == nil && int(f.status.Uid) != os.Geteuid() {
		f.close()
		return f, errUnsafeFolder
	}
	return f, err
}

func (f folder) close() { _ = unix.Close(f.fd) } // it was only read

func (f folder) isRemovable() bool { return f.status.Mode&0o777 == ownFolderMode }

// open opens a plain file that has no other name, and belongs to the folder's owner.
func (f folder) open(name string, flags int) (fd int, status unix.Stat_t, err error) {
	fd, err = unix.Openat(f.fd, name, flags|unix.O_NOFOLLOW|unix.O_NONBLOCK|unix.O_CLOEXEC, 0o600)
	if err != nil {
		return fd, status, err
	}
	if unix.Fstat(fd, &status) != nil || status.Mode&unix.S_IFMT != unix.S_IFREG || status.Nlink > 1 || status.Uid != f.status.Uid {
		_ = unix.Close(fd) // it was never used
		return -1, status, unix.EPERM
	}
	return fd, status, nil
}

// removeStale removes the files that killed processes have left. As for HotSpot, those have neither a lock nor a process.
func removeStale(path string) {
	f, err := openOwnFolder(path)
	if err != nil {
		return
	}
	listing := os.NewFile(uintptr(f.fd), path)
	defer func() { _ = listing.Close() }()
	names, _ := listing.Readdirnames(0) // the next process may have better luck
	for _, name := range names {
		pid, err := strconv.ParseInt(name, 10, 32)
		if err != nil || pid <= 0 || unix.Kill(int(pid), 0) != unix.ESRCH {
			continue
		}
		fd, _, err := f.open(name, unix.O_RDONLY)
		if err != nil {
			continue
		}
		if unix.Flock(fd, unix.LOCK_EX|unix.LOCK_NB) == nil {
			_ = unix.Unlinkat(f.fd, name, 0) // another may have been first
		}
		_ = unix.Close(fd)
	}
}
