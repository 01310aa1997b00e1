package platform

import (
	"encoding/binary"
	"io/fs"
	"testing"
	"testing/fstest"
)

func TestLocalesFollowTheEnvironmentOnlyIfInstalled(t *testing.T) {
	const names = "de_DE.utf8\x00sr_RS.utf8@latin\x00fr_FR@euro\x00"
	archive, err := binary.Append(nil, binary.NativeEndian, []uint32{0xDE020109, 0, 0, 0, 0, 32, uint32(len(names)), uint32(len(names))})
	if err != nil {
		t.Fatal(err)
	}
	installed := fstest.MapFS{"locale-archive": {Data: append(archive, names...)}, "ja_JP.utf8/LC_CTYPE": {}}
	c := locale{"en", "", "US", "ANSI_X3.4-1968"}
	german, japanese := locale{"de", "", "DE", "UTF-8"}, locale{"ja", "", "JP", "UTF-8"}
	serbian, french, builtIn := locale{"sr", "Latn", "RS", "UTF-8"}, locale{"fr", "", "FR", "ISO-8859-15"}, locale{"en", "", "", "UTF-8"}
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
