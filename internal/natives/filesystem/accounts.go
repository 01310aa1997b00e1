package filesystem

import (
	"os/user"
	"strconv"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// Without the C library, accounts are those of /etc/passwd and /etc/group. Java shows any other by its number.

const unknownAccount = -1

func formatID(id int32) string { return strconv.FormatUint(uint64(uint32(id)), 10) }

func parseID(text string) int32 {
	id, err := strconv.ParseUint(text, 10, 32)
	if err != nil {
		return unknownAccount
	}
	return int32(id)
}

func userName(t *rt.Thread, id int32) (rt.Handle, error) {
	account, err := posix.Get(t, func() (*user.User, error) { return user.LookupId(formatID(id)) })
	if err != nil {
		return rt.Handle{}, throw(t, unix.ENOENT)
	}
	return t.NewBytes([]byte(account.Username))
}

func groupName(t *rt.Thread, id int32) (rt.Handle, error) {
	group, err := posix.Get(t, func() (*user.Group, error) { return user.LookupGroupId(formatID(id)) })
	if err != nil {
		return rt.Handle{}, throw(t, unix.ENOENT)
	}
	return t.NewBytes([]byte(group.Name))
}

func userID(t *rt.Thread, name int64) (int32, error) {
	account, err := posix.Get(t, func() (*user.User, error) { return user.Lookup(memory.CString(name)) })
	if err != nil {
		return unknownAccount, nil
	}
	return parseID(account.Uid), nil
}

func groupID(t *rt.Thread, name int64) (int32, error) {
	group, err := posix.Get(t, func() (*user.Group, error) { return user.LookupGroup(memory.CString(name)) })
	if err != nil {
		return unknownAccount, nil
	}
	return parseID(group.Gid), nil
}
