package platform

import (
	"encoding/binary"
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"
	"time"
)

func words(numbers ...int) (data []byte) {
	for _, n := range numbers {
		data = binary.NativeEndian.AppendUint32(data, uint32(n))
	}
	return data
}

func ctypeOf(codeset string) []byte {
	return slices.Concat(words(0x20090720, 15), make([]byte, 14*4), words(17*4), []byte(codeset+"\x00"))
}

func archiveOf(codesets map[string]string) []byte {
	const headerSize, entrySize, recordSize = 20, 12, 8
	table, rest := words(0xDE020109, 0, headerSize, len(codesets), len(codesets)), []byte{}
	for name, codeset := range codesets {
		record := headerSize + entrySize*len(codesets) + len(rest)
		table = append(table, words(0, record+recordSize, record)...)
		rest = slices.Concat(rest, words(1, record+recordSize+len(name)+1), []byte(name+"\x00"), ctypeOf(codeset))
	}
	return append(table, rest...)
}

func TestLocalesFollowTheEnvironmentOnlyIfInstalled(t *testing.T) {
	archived := map[string]string{"de_DE.utf8": "UTF-8", "sr_RS.utf8@latin": "UTF-8", "fr_FR@euro": "ISO-8859-15", "en_IN": "UTF-8"}
	installed := fstest.MapFS{
		localeArchive:                         {Data: archiveOf(archived)},
		localeAliases:                         {Data: []byte("# comment\nja_JP\tja_JP.eucJP\n")},
		"usr/lib/locale/ja_JP.utf8/LC_CTYPE":  {Data: ctypeOf("UTF-8")},
		"usr/lib/locale/ja_JP.eucjp/LC_CTYPE": {Data: ctypeOf("EUC-JP")},
		"usr/lib/locale/pt_PT/LC_CTYPE":       {Data: []byte("damaged")},
		"opt/ru_RU/LC_CTYPE":                  {Data: ctypeOf("KOI8-R")},
	}
	indian := locale{"en", "", "IN", "UTF-8"}
	russian := locale{"ru", "", "RU", "KOI8-R"}
	euc := locale{"ja", "", "JP", "EUC-JP-LINUX"}
	c := locale{"en", "", "US", "ANSI_X3.4-1968"}
	german, japanese := locale{"de", "", "DE", "UTF-8"}, locale{"ja", "", "JP", "UTF-8"}
	serbian := locale{"sr", "Latn", "RS", "UTF-8"}
	french := locale{"fr", "", "FR", "ISO-8859-15"}
	builtIn := locale{"en", "", "", "UTF-8"}
	for _, test := range []struct {
		environment     map[string]string
		format, display locale
	}{
		{nil, c, c},
		{map[string]string{"LANG": "C.UTF-8"}, builtIn, builtIn},
		{map[string]string{"LANG": "de_DE.UTF-8", "LC_MESSAGES": "ja_JP.UTF-8"}, german, japanese},
		{map[string]string{"LC_CTYPE": "de_DE.UTF-8", "LC_ALL": "sr_RS.UTF-8@latin"}, serbian, serbian},
		{map[string]string{"LANG": "fr_FR@euro"}, french, french},
		{map[string]string{"LANG": "de_DE.UTF-8", "LC_MESSAGES": "it_IT.UTF-8"}, c, c},
		{map[string]string{"LANG": "de_DE"}, c, c},
		{map[string]string{"LANG": "pt_PT"}, c, c},
		{map[string]string{"LANG": "en_IN"}, indian, indian},
		{map[string]string{"LANG": "en_IN", "LC_TIME": "xx_YY"}, c, c},
		{map[string]string{"LANG": "ja_JP"}, euc, euc},
		{map[string]string{"LOCPATH": "/opt", "LANG": "en_IN"}, c, c},
		{map[string]string{"LOCPATH": "/opt", "LANG": "ru_RU.koi8r@other"}, russian, russian},
		{map[string]string{"LOCPATH": "/opt", "LANG": "ru_RU.UTF-8"}, c, c},
	} {
		format, display := currentLocales(func(name string) string { return test.environment[name] }, installed)
		if format != test.format || display != test.display {
			t.Errorf("%v: got %v and %v, want %v and %v", test.environment, format, display, test.format, test.display)
		}
	}
}

func TestSystemZone(t *testing.T) {
	link := fstest.MapFS{"etc/localtime": {Mode: fs.ModeSymlink, Data: []byte("../usr/share/zoneinfo/posix//Europe/Oslo")}}
	copied := fstest.MapFS{
		"etc/localtime":                   {Data: []byte("lima")},
		"usr/share/zoneinfo/Africa/Cairo": {Data: []byte("cairo")},
		"usr/share/zoneinfo/America/Lima": {Data: []byte("lima")},
	}
	for _, test := range []struct {
		tz   string
		root fstest.MapFS
		want string
	}{
		{":Asia/Tokyo", link, "Asia/Tokyo"},
		{"", link, "Europe/Oslo"},
		{"", copied, "America/Lima"},
		{"", fstest.MapFS{"etc/timezone": {Data: []byte("Etc/UTC\n")}}, "Etc/UTC"},
		{"", fstest.MapFS{}, ""},
	} {
		if got := systemZone(test.tz, test.root); got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}

func TestZonesThatJavaDoesNotKnow(t *testing.T) {
	root := fstest.MapFS{"usr/share/zoneinfo/Own/Zone": {Data: zoneFileOf("JST-9")}, "etc/localtime": {Data: zoneFileOf("PET5")}}
	january := time.Date(2024, time.January, 15, 0, 0, 0, 0, time.UTC)
	for tz, want := range map[string]string{
		"CST-8": "+08:00", "UTC+3": "-03:00", "<+0530>-5:30": "+05:30", "AB-3": "+00:00", "Foo/Bar": "+00:00",
		"EST5EDT4,M3.2.0,M11.1.0": "-05:00", "AEST-10AEDT,M10.1.0,M4.1.0/3": "+11:00",
		"Own/Zone": "+09:00", ":/usr/share/zoneinfo/Own/Zone": "+09:00", "": "-05:00",
	} {
		getenv := func(name string) string { return map[string]string{"TZ": tz}[name] }
		if got := january.In(zoneRules(getenv, root)).Format("-07:00"); got != want {
			t.Errorf("TZ=%s: got %s, want %s", tz, got, want)
		}
	}
}

func TestTheHomeOfAnUnknownUser(t *testing.T) {
	const unknown = 1<<31 - 77
	for _, test := range []struct {
		variable   string
		trustsHome bool
		want       string
	}{{"/srv", true, "/srv"}, {"", true, "?"}, {"/srv", false, "?"}} {
		if name, home := nameAndHome(unknown, test.variable, test.trustsHome); name != "?" || home != test.want {
			t.Errorf("%+v: got %q and %q", test, name, home)
		}
	}
}
