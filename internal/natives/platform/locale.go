package platform

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"io"
	"io/fs"
	"strings"
)

// A locale is what Java takes from a name such as sr_RS.UTF-8@latin.
type locale struct{ language, script, country, encoding string }

// currentLocales returns the locales for formats and for messages as the C library chooses them:
// if the environment names one that is not among those installed, both are "C".
func currentLocales(getenv func(string) string, installed fs.FS) (format, display locale) {
	name := func(category string) string { return cmp.Or(getenv("LC_ALL"), getenv(category), getenv("LANG"), "C") }
	formatName, displayName := name("LC_CTYPE"), name("LC_MESSAGES")
	if !isInstalled(formatName, installed) || displayName != formatName && !isInstalled(displayName, installed) {
		formatName, displayName = "C", "C"
	}
	return parseLocale(formatName), parseLocale(displayName)
}

func splitLocale(name string) (place, codeset, modifier string) {
	name, modifier, _ = strings.Cut(name, "@")
	place, codeset, _ = strings.Cut(name, ".")
	return place, codeset, modifier
}

// normalCodeset spells a codeset as the names of installed locales do: UTF-8 is utf8.
func normalCodeset(codeset string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(codeset, "-", ""), "_", ""))
}

func parseLocale(name string) locale {
	if name == "C" || name == "POSIX" {
		return locale{language: "en", country: "US", encoding: "ANSI_X3.4-1968"}
	}
	place, codeset, modifier := splitLocale(name)
	l := locale{encoding: codeset}
	if l.language, l.country, _ = strings.Cut(place, "_"); l.language == "C" {
		l.language = "en"
	}
	switch normal := normalCodeset(codeset); {
	case normal == "utf8":
		l.encoding = "UTF-8"
	case strings.HasPrefix(normal, "iso8859"):
		l.encoding = "ISO-8859-" + strings.TrimPrefix(normal, "iso8859")
	case normal == "" && modifier == "euro":
		l.encoding = "ISO-8859-15"
	case normal == "":
		l.encoding = "ISO-8859-1"
	}
	switch modifier {
	case "latin", "iqtelif":
		l.script = "Latn"
	case "cyrillic":
		l.script = "Cyrl"
	case "devanagari":
		l.script = "Deva"
	}
	return l
}

// isInstalled reports whether the C library has a locale built in, in a folder of its own or in its archive.
func isInstalled(name string, installed fs.FS) bool {
	if _, codeset, _ := splitLocale(name); codeset != "" {
		name = strings.Replace(name, "."+codeset, "."+normalCodeset(codeset), 1)
	}
	if name == "C" || name == "POSIX" || name == "C.utf8" {
		return true
	}
	if _, err := fs.Stat(installed, name+"/LC_CTYPE"); err == nil {
		return true
	}
	return bytes.Contains(archivedNames(installed), []byte("\x00"+name+"\x00"))
}

// archivedNames returns the string table of glibc's locale archive, with a zero byte before and after each name.
func archivedNames(installed fs.FS) []byte {
	file, err := installed.Open("locale-archive")
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }() // it was only read
	var header struct {
		Magic, Serial                    uint32
		HashOffset, HashUsed, HashSize   uint32
		NamesOffset, NamesUsed, NamesMax uint32
	}
	const magic = 0xDE020109
	archive, ok := file.(io.ReaderAt)
	if !ok || binary.Read(file, binary.NativeEndian, &header) != nil || header.Magic != magic {
		return nil
	}
	names, _ := io.ReadAll(io.NewSectionReader(archive, int64(header.NamesOffset), int64(header.NamesUsed))) // what cannot be read is not installed
	return append([]byte{0}, names...)
}
