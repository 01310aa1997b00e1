package filesystem

import (
	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func (l *library) unixDispatcherNatives() rt.Natives {
	return posix.WithSuffixedNames(rt.Natives{
		"init":     rt.Func0(capabilities),
		"strerror": rt.Func1(errorText),
		"getcwd":   rt.Func0(workingDirectory),

		"open":   rt.Func3(l.open),
		"openat": rt.Func4(l.openAt),
		"dup":    rt.Func1(l.duplicate),
		"close":  rt.Proc1(l.close),
		"read":   rt.Func3(l.read),
		"write":  rt.Func3(l.write),

		"opendir":   rt.Func1(l.openDirectory),
		"fdopendir": rt.Func1(l.directoryFrom),
		"readdir":   rt.Func1(l.nextName),
		"closedir":  rt.Proc1(l.closeDirectory),

		"link":     rt.Proc2(link),
		"symlink":  rt.Proc2(symbolicLink),
		"readlink": rt.Func1(readLink),
		"realpath": rt.Func1(l.realPath),
		"unlink":   rt.Proc1(unlink),
		"unlinkat": rt.Proc3(unlinkAt),
		"rename":   rt.Proc2(rename),
		"renameat": rt.Proc4(renameAt),
		"mknod":    rt.Proc3(makeNode),
		"mkdir":    rt.Proc2(makeDirectory),
		"rmdir":    rt.Proc1(removeDirectory),

		"stat0(JLsun/nio/fs/UnixFileAttributes;)V": rt.Proc2(l.stat),
		"stat0(JLsun/nio/fs/UnixFileAttributes;)I": rt.Func2(l.statErrno),

		"stat1":        rt.Func1(l.modeOf),
		"lstat":        rt.Proc2(l.statLink),
		"fstat":        rt.Proc2(l.statDescriptor),
		"fstatat":      rt.Proc4(l.statAt),
		"statvfs":      rt.Proc2(statStore),
		"exists":       rt.Func1(l.exists),
		"access0(JI)V": rt.Proc2(l.access),
		"access0(JI)I": rt.Func2(l.accessErrno),

		"chown":                     rt.Proc3(setOwner),
		"lchown":                    rt.Proc3(setLinkOwner),
		"fchown":                    rt.Proc3(setDescriptorOwner),
		"chmod":                     rt.Proc2(setMode),
		"fchmod":                    rt.Proc2(setDescriptorMode),
		"fchmodat":                  rt.Proc4(setModeAt),
		"fchmodatNoFollowSupported": rt.Func0(linksHaveModes),
		"utimes":                    rt.Proc3(setMicroseconds),
		"lutimes":                   rt.Proc3(setLinkMicroseconds),
		"futimes":                   rt.Proc3(setDescriptorMicroseconds),
		"futimens":                  rt.Proc3(setDescriptorNanoseconds),
		"utimensat":                 rt.Proc5(setNanosecondsAt),

		"fgetxattr":    rt.Func4(getExtended),
		"fsetxattr":    rt.Proc4(setExtended),
		"fremovexattr": rt.Proc2(removeExtended),
		"flistxattr":   rt.Func3(listExtended),

		"getpwuid": rt.Func1(userName),
		"getgrgid": rt.Func1(groupName),
		"getpwnam": rt.Func1(userID),
		"getgrnam": rt.Func1(groupID),

		"getlinelen": rt.Func1(l.nextLineLength),
		"rewind":     rt.Proc1(l.rewind),
	})
}

// capabilities says which optional calls there are. Releases give them different bits, so it reads the class's constants.
func capabilities(t *rt.Thread) (bits int32, err error) {
	c, err := t.BootClass("sun/nio/fs/UnixNativeDispatcher")
	if err != nil {
		return 0, err
	}
	for _, call := range []string{"OPENAT", "FUTIMES", "FUTIMENS", "LUTIMES", "XATTR", "BIRTHTIME"} {
		if name := "SUPPORTS_" + call; c.FieldNamed(name) != nil {
			bits |= *rt.Static[int32](t, c, name)
		}
	}
	return bits, nil
}

func errorText(t *rt.Thread, errno int32) (rt.Handle, error) {
	return t.NewBytes([]byte(posix.Text(unix.Errno(errno))))
}

func workingDirectory(t *rt.Thread) (rt.Handle, error) {
	path, err := posix.Get(t, unix.Getwd)
	return bytesOrThrow(t, path, err)
}

func (l *library) open(t *rt.Thread, path int64, flags, mode int32) (int32, error) {
	return l.openAt(t, unix.AT_FDCWD, path, flags, mode)
}

func (l *library) openAt(t *rt.Thread, directory int32, path int64, flags, mode int32) (int32, error) {
	fd, err := l.host.Open(t, int(directory), memory.CString(path), int(flags), uint32(mode))
	return int32(fd), throw(t, err)
}

func (l *library) duplicate(t *rt.Thread, fd int32) (int32, error) {
	second, err := l.host.Create(t, func() (int, error) { return unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 0) })
	return int32(second), throw(t, err)
}

func (l *library) close(t *rt.Thread, fd int32) error {
	return throw(t, l.host.CloseDescriptor(t, int(fd)))
}

func (l *library) read(t *rt.Thread, fd int32, address int64, size int32) (int32, error) {
	n, err := l.host.ReadUninterruptibly(t, int(fd), memory.Bytes(address, int(size)))
	return int32(n), throw(t, err)
}

func (l *library) write(t *rt.Thread, fd int32, address int64, size int32) (int32, error) {
	n, err := l.host.WriteUninterruptibly(t, int(fd), memory.Bytes(address, int(size)))
	return int32(n), throw(t, err)
}
