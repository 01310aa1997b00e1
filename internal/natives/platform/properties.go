package platform

import (
	"cmp"
	"maps"
	"os"
	"os/user"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/perfdata"
	"github.com/fastjvm/fastjvm/internal/rt"
	"golang.org/x/sys/unix"
)

const rawProperties = "jdk/internal/util/SystemProps$Raw"

func propertyNatives(settings Settings, host *posix.Host) rt.Natives {
	locales := sync.OnceValues(func() (format, display locale) { return currentLocales(host.Getenv, os.DirFS("/")) })
	return rt.Natives{
		"platformProperties()[Ljava/lang/String;": rt.Func0(func(t *rt.Thread) (rt.Handle, error) {
			format, display := locales()
			return platformProperties(t, host, format, display)
		}),
		"vmProperties()[Ljava/lang/String;": rt.Func0(func(t *rt.Thread) (rt.Handle, error) {
			format, _ := locales()
			return vmProperties(t, settings, format.encoding)
		}),
	}
}

// vmProperties gives each property's name and then its value.
func vmProperties(t *rt.Thread, settings Settings, encoding string) (rt.Handle, error) {
	type encoded struct{ text, encoding string }
	var pairs []encoded
	for _, key := range slices.Sorted(maps.Keys(settings.Properties)) {
		value, encoding := settings.Properties[key], encoding
		if text, ok := settings.UTF8Properties[key]; ok && text == value {
			encoding = "UTF-8"
		}
		pairs = append(pairs, encoded{key, encoding}, encoded{value, encoding})
	}
	return rt.MapToArray(t, t.VM.Known.String, pairs, func(e encoded) (rt.Handle, error) { return posix.DecodeAs(t, e.text, e.encoding) })
}

// platformProperties fills an array whose order each JDK gives in constants such as _user_dir_NDX.
func platformProperties(t *rt.Thread, host *posix.Host, format, display locale) (rt.Handle, error) {
	raw, err := t.BootClass(rawProperties)
	if err != nil {
		return rt.Handle{}, err
	}
	facts, err := platformFacts(host, format, display)
	if err != nil {
		return rt.Handle{}, err
	}
	trustsHome := raw.FieldNamed("_stdout_encoding_NDX") != nil // the two came in one release
	facts["user_name"], facts["user_home"] = nameAndHome(os.Getuid(), host.Getenv("HOME"), trustsHome)
	values := make([]string, *rt.Static[int32](t, raw, "FIXED_LENGTH"))
	for name, value := range facts {
		if index := "_" + name + "_NDX"; raw.FieldNamed(index) != nil {
			values[*rt.Static[int32](t, raw, index)] = value
		}
	}
	return rt.MapToArray(t, t.VM.Known.String, values, func(value string) (rt.Handle, error) {
		if value == "" {
			return rt.Handle{}, nil
		}
		return posix.DecodeAs(t, value, format.encoding)
	})
}

func platformFacts(host *posix.Host, format, display locale) (map[string]string, error) {
	folder, err := unix.Getwd()
	if err != nil {
		return nil, rt.Errorf("java/lang/Error", "Could not determine current working directory (%v); start from a folder that exists", err)
	}
	var system unix.Utsname
	if err := unix.Uname(&system); err != nil {
		return nil, err
	}
	architecture := runtime.GOARCH
	if architecture == "arm64" {
		architecture = "aarch64"
	}
	facts := map[string]string{
		"user_dir":       folder,
		"os_name":        unix.ByteSliceToString(system.Sysname[:]),
		"os_version":     unix.ByteSliceToString(system.Release[:]),
		"os_arch":        architecture,
		"file_separator": "/", "path_separator": ":", "line_separator": "\n", "java_io_tmpdir": perfdata.Temporary,
		"sun_arch_data_model": "64", "sun_cpu_endian": "little", "sun_io_unicode_encoding": "UnicodeLittle",
		"file_encoding": format.encoding, "native_encoding": format.encoding, "sun_jnu_encoding": format.encoding,
		"format_language": format.language, "format_script": format.script, "format_country": format.country,
		"display_language": display.language, "display_script": display.script, "display_country": display.country,
	}
	encodings := map[int]string{unix.Stdin: "stdin_encoding", unix.Stdout: "stdout_encoding", unix.Stderr: "stderr_encoding"}
	for descriptor, name := range encodings {
		if host.IsTerminal(descriptor) {
			facts[name], facts["sun_"+name] = format.encoding, format.encoding
		}
	}
	return facts, nil
}

// nameAndHome describes a user. With trustsHome, the variable HOME stands in for a home that is missing or is the root.
func nameAndHome(id int, homeVariable string, trustsHome bool) (name, home string) {
	name = "?"
	if account, err := user.LookupId(strconv.Itoa(id)); err == nil {
		name, home = account.Username, account.HomeDir
	}
	if trustsHome && len(home) < 2 {
		home = homeVariable
	}
	return name, cmp.Or(home, "?")
}

// environ gives each variable's name and then its value.
func environ(t *rt.Thread, host *posix.Host) (rt.Handle, error) {
	var parts [][]byte
	for _, variable := range host.Environment {
		if name, value, ok := strings.Cut(variable, "="); ok {
			parts = append(parts, []byte(name), []byte(value))
		}
	}
	bytes, err := t.BootClass("[B")
	if err != nil {
		return rt.Handle{}, err
	}
	return rt.MapToArray(t, bytes, parts, t.NewBytes)
}
