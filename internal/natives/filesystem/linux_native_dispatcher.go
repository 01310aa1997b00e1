package filesystem

import (
	"os"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func (l *library) linuxDispatcherNatives() rt.Natives {
	return rt.Natives{
		"init":          rt.Nothing(),
		"setmntent0":    rt.Func1(l.openMountTable),
		"getmntent0":    rt.Func2(l.nextMount),
		"endmntent":     rt.Proc1(l.closeMountTable),
		"posix_fadvise": rt.Func4(advise),
		"directCopy0":   rt.Func3(l.directCopy),
	}
}

// A mountTable is a file in the format of fstab(5), and a position in it.
type mountTable struct {
	lines []string
	next  int
}

func (l *library) openMountTable(t *rt.Thread, path int64) (int64, error) {
	content, err := posix.Get(t, func() ([]byte, error) { return os.ReadFile(memory.CString(path)) })
	if err != nil {
		return 0, throw(t, err)
	}
	return l.mountTables.Add(&mountTable{lines: slices.Collect(strings.Lines(string(content)))}), nil
}

func (l *library) closeMountTable(_ *rt.Thread, stream int64) error {
	l.mountTables.Remove(stream)
	return nil
}

func (l *library) rewind(t *rt.Thread, stream int64) error {
	table, found := l.mountTables.Get(stream)
	if !found {
		return throw(t, unix.EBADF)
	}
	table.next = 0
	return nil
}

// nextLine returns "" at the end.
func (l *library) nextLine(stream int64) string {
	table, found := l.mountTables.Get(stream)
	if !found || table.next == len(table.lines) {
		return ""
	}
	table.next++
	return table.lines[table.next-1]
}

func (l *library) nextLineLength(_ *rt.Thread, stream int64) (int32, error) {
	if line := l.nextLine(stream); line != "" {
		return int32(len(line)), nil
	}
	return posix.EndOfFile, nil
}

// nextMount fills a UnixMountEntry.
func (l *library) nextMount(t *rt.Thread, stream int64, entry rt.Handle) (int32, error) {
	names := [...]string{"name", "dir", "fstype", "opts"}
	var columns []string
	for len(columns) < len(names) || columns[0][0] == '#' {
		line := l.nextLine(stream)
		if line == "" {
			return posix.EndOfFile, nil
		}
		columns = strings.FieldsFunc(line, func(c rune) bool { return c == ' ' || c == '\t' || c == '\n' })
	}
	unescape := strings.NewReplacer(`\040`, " ", `\011`, "\t", `\012`, "\n", `\134`, `\`, `\\`, `\`)
	for i, name := range names {
		value, err := t.NewBytes([]byte(unescape.Replace(columns[i])))
		if err != nil {
			return 0, err
		}
		entry.Set(name, value)
	}
	return 0, nil
}

func advise(t *rt.Thread, fd int32, offset, length int64, advice int32) (errno int32, err error) {
	return errnoOf(posix.Do(t, func() error { return unix.Fadvise(int(fd), offset, length, int(advice)) })), nil
}
