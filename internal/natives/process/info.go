package process

import (
	"os"
	"os/user"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// A description has what may be known of a process. Whatever is not, is empty.
type description struct {
	executable, user string
	words            []string // of the command line
}

// describe may block.
func describe(pid int64) (d description) {
	d.executable, _ = os.Readlink(procFile(pid, "exe")) // another user's is hidden
	line, _ := os.ReadFile(procFile(pid, "cmdline"))
	// As in OpenJDK, an empty word is the end: a process that renames itself pads the line with zeros.
	d.words = strings.Split(string(line)+"\x00", "\x00")
	d.words = d.words[:slices.Index(d.words, "")]
	var folder unix.Stat_t
	if unix.Stat(procFile(pid, ""), &folder) == nil {
		if account, err := user.LookupId(strconv.Itoa(int(folder.Uid))); err == nil {
			d.user = account.Username
		}
	}
	return d
}

// fillInfo sets the fields of a ProcessHandleImpl.Info that are known.
func (l *library) fillInfo(t *rt.Thread, info rt.Handle, pid int64) error {
	s, exists := l.find(t, pid, anyStartTime)
	if !exists {
		return nil
	}
	*rt.Field[int64](info, "startTime"), *rt.Field[int64](info, "totalTime") = s.started, s.cpuTime.Nanoseconds()
	var d description
	t.Blocking(func() { d = describe(pid) })
	decode := func(text string) (rt.Handle, error) { return posix.Decode(t, text) }
	texts := map[string]string{"command": d.executable, "user": d.user}
	if d.executable == "" { // otherwise Java makes the line from the command and the arguments
		texts["commandLine"] = strings.Join(d.words, " ")
	}
	for field, text := range texts {
		if text == "" {
			continue
		}
		value, err := decode(text)
		if err != nil {
			return err
		}
		info.Set(field, value)
	}
	if d.executable == "" || len(d.words) == 0 {
		return nil
	}
	arguments, err := rt.MapToArray(t, t.VM.Known.String, d.words[1:], decode)
	info.Set("arguments", arguments)
	return err
}
