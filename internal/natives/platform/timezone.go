package platform

import (
	"bytes"
	"cmp"
	"encoding/binary"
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
			if zone := systemZone(host.Getenv("TZ"), os.DirFS("/")); zone != "" {
				return t.NewString(zone)
			}
			return rt.Handle{}, nil
		}),
		"getSystemGMTOffsetID": rt.Func0(func(t *rt.Thread) (rt.Handle, error) {
			now := time.Now().In(zoneRules(host.Getenv, os.DirFS("/")))
			return t.NewString(strings.TrimSuffix(now.Format("GMT-07:00"), "+00:00"))
		}),
	}
}

// zoneRules returns local time as the C library has it, for a zone that Java does not know by name.
// TZ is a file of rules, or else a rule itself, such as CST-8. Anything else means UTC.
func zoneRules(getenv func(string) string, root fs.FS) *time.Location {
	tz := cmp.Or(strings.TrimPrefix(getenv("TZ"), ":"), "/etc/localtime")
	file := tz
	if !path.IsAbs(file) {
		file = path.Join(cmp.Or(getenv("TZDIR"), "/usr/share/zoneinfo"), tz)
	}
	rules, _ := fs.ReadFile(root, strings.TrimPrefix(path.Clean(file), "/")) // a missing file holds no rules
	for _, data := range [][]byte{rules, zoneFileOf(tz)} {
		if location, err := time.LoadLocationFromTZData(tz, data); err == nil {
			return location
		}
	}
	return time.UTC
}

// zoneFileOf wraps a POSIX rule in a TZif file without transitions (RFC 8536 §3.3), the only place in which Go reads one.
func zoneFileOf(rule string) []byte {
	block := struct {
		Magic                            [20]byte
		UT, Standard, Leaps, Transitions uint32
		Types, NameBytes                 uint32
		UTC                              [6]byte
		Name                             byte
	}{Magic: [20]byte{'T', 'Z', 'i', 'f', '2'}, Types: 1, NameBytes: 1}
	data, _ := binary.Append(nil, binary.BigEndian, block) // its size is fixed
	// The block comes once for each version of the format.
	return append(bytes.Repeat(data, 2), "\n"+rule+"\n"...)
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
