package process

import (
	"cmp"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
)

const (
	// defaultPath is searched if PATH is not set.
	defaultPath = ":/bin:/usr/bin"
	shell       = "/bin/sh"
)

// A command is a child process that is yet to start.
type command struct {
	path        string   // the VM's PATH, and not the child's
	arguments   []string // the program's name first
	environment []string
	folder      string // empty for this process's
	streams     [3]int
}

// start finds the program as execvp would in the child's folder, but on this process's PATH.
func (c *command) start() (pid int, err error) {
	name := c.arguments[0]
	if c.folder != "" {
		if err := unix.Access(c.folder+"/.", unix.X_OK); err != nil {
			return 0, err
		}
	}
	if name == "" || strings.Contains(name, "/") {
		return c.execute(name)
	}
	var denied error
	for folder := range strings.SplitSeq(c.path, ":") {
		file := cmp.Or(folder, ".") + "/" + name
		// Looking is far cheaper than starting a process that fails.
		if err = unix.Access(c.resolve(file), unix.F_OK); err == nil {
			pid, err = c.execute(file)
		}
		switch err {
		case unix.EACCES:
			denied = err
		case unix.ENOENT, unix.ENOTDIR, unix.ELOOP, unix.ENAMETOOLONG, unix.ESTALE, unix.ENODEV, unix.ETIMEDOUT:
		default:
			return pid, err
		}
	}
	return 0, cmp.Or(denied, err)
}

// resolve returns this process's name for what the child calls file.
func (c *command) resolve(file string) string {
	if c.folder == "" || strings.HasPrefix(file, "/") {
		return file
	}
	return c.folder + "/" + file
}

// execute runs a file. One that the kernel does not recognise is taken for a shell script.
func (c *command) execute(file string) (pid int, err error) {
	attributes := &syscall.ProcAttr{Dir: c.folder, Env: c.environment, Files: c.descriptors()}
	if pid, err = syscall.ForkExec(file, c.arguments, attributes); err == unix.ENOEXEC {
		return syscall.ForkExec(shell, append([]string{shell, file}, c.arguments[1:]...), attributes)
	}
	return pid, err
}

// descriptors returns the child's table. The VM's own descriptors close on exec, but those that the
// process has inherited may not, so the table goes on far enough to name them as closed.
func (c *command) descriptors() []uintptr {
	const closed = ^uintptr(0)
	table := []uintptr{uintptr(c.streams[0]), uintptr(c.streams[1]), uintptr(c.streams[2])}
	open, _ := posix.OpenDescriptors() // without /proc, there is no telling
	// ForkExec needs a few numbers beyond the table, so a descriptor at the limit or past it stays open.
	const spare = 6
	var limit unix.Rlimit
	_ = unix.Getrlimit(unix.RLIMIT_NOFILE, &limit) // fails only for a resource that does not exist
	for _, fd := range open {
		flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0)
		isInherited := err == nil && flags&unix.FD_CLOEXEC == 0
		if isInherited && uint64(fd+spare) < limit.Cur {
			for len(table) <= fd {
				table = append(table, closed)
			}
		}
	}
	return table
}
