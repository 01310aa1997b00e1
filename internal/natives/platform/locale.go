package platform

import (
	"cmp"
	"io/fs"
	"strings"
)

// asciiCodeset is that of the locale C.
const asciiCodeset = "ANSI_X3.4-1968"

// A locale is what Java takes from a name such as sr_RS.UTF-8@latin, and from the data under that name.
type locale struct{ language, script, country, encoding string }

// currentLocales returns the locales for formats and for messages as the C library chooses them:
// if the environment names one that is not installed, for whatever category, both are "C".
func currentLocales(getenv func(string) string, root fs.FS) (format, display locale) {
	nameFor := func(category string) string {
		return cmp.Or(getenv("LC_ALL"), getenv("LC_"+category), getenv("LANG"), "C")
	}
	installed, codesets := installedLocales{root, getenv("LOCPATH")}, map[string]string{}
	const categories = "CTYPE MESSAGES NUMERIC TIME COLLATE MONETARY PAPER NAME ADDRESS TELEPHONE MEASUREMENT IDENTIFICATION"
	for category := range strings.FieldsSeq(categories) {
		name := nameFor(category)
		if codesets[name] == "" {
			codesets[name] = installed.codeset(name)
		}
		if codesets[name] == "" {
			c := parseLocale("C", asciiCodeset)
			return c, c
		}
	}
	formatName, displayName := nameFor("CTYPE"), nameFor("MESSAGES")
	return parseLocale(formatName, codesets[formatName]), parseLocale(displayName, codesets[displayName])
}

func splitLocale(name string) (place, codeset, modifier string) {
	name, modifier, _ = strings.Cut(name, "@")
	place, codeset, _ = strings.Cut(name, ".")
	return place, codeset, modifier
}

func joinLocale(place, codeset, modifier string) string {
	return strings.TrimSuffix(strings.TrimSuffix(place+"."+codeset, ".")+"@"+modifier, "@")
}

func normalName(name string) string {
	place, codeset, modifier := splitLocale(name)
	return joinLocale(place, normalCodeset(codeset), modifier)
}

// normalCodeset spells a codeset as the names of installed locales do: UTF-8 is utf8.
func normalCodeset(codeset string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(codeset, "-", ""), "_", ""))
}

func parseLocale(name, codeset string) locale {
	if name == "C" || name == "POSIX" {
		name = "en_US"
	}
	place, _, modifier := splitLocale(name)
	l := locale{encoding: codeset}
	l.language, l.country, _ = strings.Cut(place, "_")
	if l.language == "C" {
		l.language = "en"
	}
	if codeset == "EUC-JP" {
		l.encoding = "EUC-JP-LINUX" // Java's name for the variant without JIS X 0212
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
