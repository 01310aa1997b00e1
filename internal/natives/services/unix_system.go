package services

import (
	"os"
	"os/user"
	"strconv"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// describeUser fills in a UnixSystem. A user who is not in /etc/passwd has no name.
func describeUser(t *rt.Thread, system rt.Handle) error {
	numbers, err := os.Getgroups()
	if err != nil {
		return err
	}
	groups, err := t.NewArray(t.VM.Classes.Primitive(classfile.Long), len(numbers))
	if err != nil {
		return err
	}
	for i, number := range numbers {
		rt.Elements[int64](groups)[i] = int64(number)
	}
	system.Set("groups", groups)
	*rt.Field[int64](system, "uid"), *rt.Field[int64](system, "gid") = int64(os.Getuid()), int64(os.Getgid())
	account, _ := posix.Get(t, func() (*user.User, error) { return user.LookupId(strconv.Itoa(os.Getuid())) })
	if account == nil {
		return nil
	}
	if group, err := strconv.ParseInt(account.Gid, 10, 64); err == nil {
		*rt.Field[int64](system, "gid") = group
	}
	name, err := posix.Decode(t, account.Username)
	system.Set("username", name)
	return err
}
