package platform

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Where glibc keeps its locales, from the root folder.
const (
	localeFolder  = "usr/lib/locale"
	localeArchive = localeFolder + "/locale-archive"
	localeAliases = "usr/share/locale/locale.alias"
)

// installedLocales finds locales as glibc's setlocale does.
type installedLocales struct {
	root       fs.FS
	searchPath string // LOCPATH
}

// codeset returns what nl_langinfo(CODESET) gives in a locale, or "" if that is not installed.
func (l installedLocales) codeset(name string) string {
	switch normalName(name) {
	case "C", "POSIX":
		return asciiCodeset
	case "C.utf8":
		return "UTF-8"
	}
	if codeset := l.archived(name); codeset != "" {
		return codeset
	}
	if meant := l.alias(name); meant != "" {
		return cmp.Or(l.archived(meant), l.inFolders(meant))
	}
	return l.inFolders(name)
}

func (l installedLocales) alias(name string) string {
	aliases, _ := fs.ReadFile(l.root, localeAliases) // many systems have none
	for line := range strings.Lines(string(aliases)) {
		if fields := strings.Fields(line); len(fields) > 1 && strings.EqualFold(fields[0], name) {
			return fields[1]
		}
	}
	return ""
}

// inFolders takes the nearest locale that has a folder, unless its codeset is not the one asked for.
func (l installedLocales) inFolders(name string) string {
	_, asked, _ := splitLocale(name)
	for _, candidate := range generalizations(name) {
		for _, folder := range append(filepath.SplitList(l.searchPath), "/"+localeFolder) {
			folder, _ = filepath.Abs(folder) // without a current folder the VM does not start
			file := strings.TrimPrefix(path.Join(folder, candidate, "LC_CTYPE"), "/")
			found := l.codesetIn(file, func(data io.ReaderAt) string { return codesetAt(data, 0) })
			if found == "" {
				continue
			}
			if _, named, _ := splitLocale(candidate); named == "" && asked != "" && normalCodeset(asked) != normalCodeset(found) {
				return ""
			}
			return found
		}
	}
	return ""
}

// generalizations lists a name, and then what remains without its codeset, its country and its modifier.
func generalizations(name string) (names []string) {
	place, codeset, modifier := splitLocale(name)
	language, _, _ := strings.Cut(place, "_")
	for _, modifier := range slices.Compact([]string{modifier, ""}) {
		for _, place := range slices.Compact([]string{place, language}) {
			for _, codeset := range slices.Compact([]string{codeset, normalCodeset(codeset), ""}) {
				names = append(names, joinLocale(place, codeset, modifier))
			}
		}
	}
	return names
}

// archived looks in the archive, which knows only exact names and which LOCPATH turns off.
func (l installedLocales) archived(name string) string {
	if l.searchPath != "" {
		return ""
	}
	return l.codesetIn(localeArchive, func(archive io.ReaderAt) string {
		var header struct{ Magic, Serial, TableOffset, TableUsed, TableSize uint32 }
		const magic, mostEntries = 0xDE020109, 1 << 20
		if !readAt(archive, 0, &header) || header.Magic != magic || header.TableSize > mostEntries {
			return ""
		}
		table := make([]struct{ Hash, NameOffset, RecordOffset uint32 }, header.TableSize)
		if !readAt(archive, header.TableOffset, table) {
			return ""
		}
		wanted := normalName(name)
		for _, entry := range table {
			var record struct{ References, CtypeOffset uint32 }
			if entry.NameOffset != 0 && textAt(archive, entry.NameOffset) == wanted && readAt(archive, entry.RecordOffset, &record) {
				return codesetAt(archive, record.CtypeOffset)
			}
		}
		return ""
	})
}

func (l installedLocales) codesetIn(name string, find func(io.ReaderAt) string) string {
	file, err := l.root.Open(name)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }() // it was only read
	if data, ok := file.(io.ReaderAt); ok {
		return find(data)
	}
	return ""
}

// codesetAt reads a locale's LC_CTYPE, which begins with the offsets of the items of langinfo.h.
func codesetAt(data io.ReaderAt, start uint32) string {
	const magic, codesetItem = 0x20090720, 14
	var header struct {
		Magic, Items uint32
		Offsets      [codesetItem + 1]uint32
	}
	if !readAt(data, start, &header) || header.Magic != magic || header.Items <= codesetItem {
		return ""
	}
	return textAt(data, start+header.Offsets[codesetItem])
}

func readAt[T any](data io.ReaderAt, offset uint32, into T) bool {
	return binary.Read(io.NewSectionReader(data, int64(offset), int64(binary.Size(into))), binary.NativeEndian, into) == nil
}

// textAt reads a name that ends in a zero byte.
func textAt(data io.ReaderAt, offset uint32) string {
	const longest = 256
	text, err := bufio.NewReaderSize(io.NewSectionReader(data, int64(offset), longest), longest).ReadString(0)
	if err != nil {
		return ""
	}
	return strings.TrimSuffix(text, "\x00")
}
