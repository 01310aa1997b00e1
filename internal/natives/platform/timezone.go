package platform

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"strings"
	"time"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func timeZoneNatives(host *posix.Host) rt.Natives {
	return rt.Natives{
		"getSystemTimeZoneID": rt.Func0(func(t *rt.Thread) (rt.Handle, error) {
			return stringOrNull(t, systemZone(host.Getenv("TZ"), os.DirFS("/")))
		}),
		"getSystemGMTOffsetID": rt.Func0(func(t *rt.Thread) (rt.Handle, error) {
			return t.NewString(strings.TrimSuffix(time.Now().Format("GMT-07:00"), "+00:00"))
		}),
	}
}

// systemZone returns the name of the time zone, given the variable TZ and the root folder, or "".
func systemZone(tz string, root fs.FS) string {
	if tz == "" {
		tz = configuredZone(root)
	}
	return strings.TrimPrefix(strings.TrimPrefix(tz, ":"), "posix/")
}

func configuredZone(root fs.FS) string {
	const local, database = "etc/localtime", "usr/share/zoneinfo"
	if target, err := fs.ReadLink(root, local); err == nil {
		if _, name, ok := strings.Cut(path.Clean(target), "zoneinfo/"); ok {
			return name
		}
	}
	// The file is a copy, as when a container mounts its host's: look for the original.
	var found string
	if rules, err := fs.ReadFile(root, local); err == nil {
		_ = fs.WalkDir(root, database, func(file string, entry fs.DirEntry, err error) error { // it returns no error
			if err != nil || !entry.Type().IsRegular() || entry.Name() == "posixrules" {
				return nil
			}
			if content, err := fs.ReadFile(root, file); err != nil || !bytes.Equal(content, rules) {
				return nil
			}
			found = strings.TrimPrefix(file, database+"/")
			return fs.SkipAll
		})
	}
	if found == "" {
		name, _ := fs.ReadFile(root, "etc/timezone") // only Debian and its kin have it
		found = strings.TrimSpace(string(name))
	}
	return found
}
