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

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
	"golang.org/x/sys/unix"
)

const rawProperties = "jdk/internal/util/SystemProps$Raw"

func propertyNatives(properties map[string]string, host *posix.Host) rt.Natives {
	return rt.Natives{
		"platformProperties()[Ljava/lang/String;": rt.Func0(func(t *rt.Thread) (rt.Handle, error) { return platformProperties(t, host) }),
		"vmProperties()[Ljava/lang/String;": rt.Func0(func(t *rt.Thread) (rt.Handle, error) {
			var pairs []string
			for _, key := range slices.Sorted(maps.Keys(properties)) {
				pairs = append(pairs, key, properties[key])
			}
			return rt.MapToArray(t, t.VM.Known.String, pairs, t.NewString)
		}),
	}
}

// platformProperties fills an array whose order each JDK gives in constants such as _user_dir_NDX.
func platformProperties(t *rt.Thread, host *posix.Host) (rt.Handle, error) {
	raw, err := t.BootClass(rawProperties)
	if err != nil {
		return rt.Handle{}, err
	}
	facts, err := platformFacts(host)
	if err != nil {
		return rt.Handle{}, err
	}
	values := make([]string, *rt.Static[int32](t, raw, "FIXED_LENGTH"))
	for name, value := range facts {
		if index := "_" + name + "_NDX"; raw.FieldNamed(index) != nil {
			values[*rt.Static[int32](t, raw, index)] = value
		}
	}
	return rt.MapToArray(t, t.VM.Known.String, values, func(value string) (rt.Handle, error) { return stringOrNull(t, value) })
}

func platformFacts(host *posix.Host) (map[string]string, error) {
	folder, err := unix.Getwd()
	if err != nil {
		return nil, rt.Errorf("java/lang/Error", "Could not determine current working directory (%v); start from a folder that exists", err)
	}
	var system unix.Utsname
	if err := unix.Uname(&system); err != nil {
		return nil, err
	}
	account, err := user.LookupId(strconv.Itoa(os.Getuid()))
	if err != nil {
		account = &user.User{Username: "?"}
	}
	architecture := runtime.GOARCH
	if architecture == "arm64" {
		architecture = "aarch64"
	}
	format, display := currentLocales(host.Getenv, os.DirFS("/usr/lib/locale"))
	facts := map[string]string{
		"user_dir": folder, "user_name": account.Username, "user_home": cmp.Or(account.HomeDir, "?"),
		"os_name": unix.ByteSliceToString(system.Sysname[:]), "os_version": unix.ByteSliceToString(system.Release[:]), "os_arch": architecture,
		"file_separator": "/", "path_separator": ":", "line_separator": "\n", "java_io_tmpdir": temporaryFolder,
		"sun_arch_data_model": "64", "sun_cpu_endian": "little", "sun_io_unicode_encoding": "UnicodeLittle",
		"file_encoding": format.encoding, "native_encoding": format.encoding, "sun_jnu_encoding": format.encoding,
		"format_language": format.language, "format_script": format.script, "format_country": format.country,
		"display_language": display.language, "display_script": display.script, "display_country": display.country,
	}
	for descriptor, name := range map[int]string{unix.Stdin: "stdin_encoding", unix.Stdout: "stdout_encoding", unix.Stderr: "stderr_encoding"} {
		if host.IsTerminal(descriptor) {
			facts[name], facts["sun_"+name] = format.encoding, format.encoding
		}
	}
	return facts, nil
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

func stringOrNull(t *rt.Thread, text string) (rt.Handle, error) {
	if text == "" {
		return rt.Handle{}, nil
	}
	return t.NewString(text)
}
