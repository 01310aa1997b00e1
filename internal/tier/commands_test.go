package tier_test

import (
	"io"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/internal/tier"
	"github.com/fastjvm/fastjvm/loader"
)

func TestCommandsMatchMethods(t *testing.T) {
	m := &loader.Method{}
	m.Class, m.Name, m.Descriptor = &loader.Class{Name: "a/b/Big$Inner"}, "getSize", "(Ljava/lang/String;I)V"
	for lines, want := range map[string]bool{
		"exclude,a/b/Big$Inner.getSize":  true,
		"exclude,a.b.Big$Inner::getSize": true,
		"exclude,a/b/Big$Inner,getSize":  true,
		"Exclude a/b/Big$Inner getSize":  true,
		"exclude,a/b/Big.getSize":        false,
		"exclude,a/b/Big$Inner.get":      false,
		"exclude,*.*":                    true,
		"exclude,a.b.*::get*":            true,
		"exclude,*Inner.*Size":           true,
		"exclude,*Big*.*tS*":             true,
		"exclude,*Big.*":                 false,
		"exclude,b/*.*":                  false,
		"exclude,*.*x*":                  false,

		"exclude,*.getSize(Ljava/lang/String;I)V":   true,
		"exclude,*::getSize (Ljava.lang.String;I)V": true,
		"exclude,*.getSize(Ljava/lang/String;":      true,
		"exclude,*.getSize(I)V":                     false,

		"exclude,*.*\nexclude,*.getSize,false":       false,
		"exclude,*.getSize,false\nexclude,*.*,true":  true,
		"exclude,*.*\nexclude,*.*(Ljava/lang*,false": false,
		"exclude,x.y\ndontinline,*.*\ninline,*.*":    false,
	} {
		var commands tier.Commands
		for line := range strings.Lines(lines) {
			if err := commands.Add(line); err != nil {
				t.Fatalf("%q: %v", lines, err)
			}
		}
		var options tier.CompilerOptions
		commands.Apply(&options, io.Discard)
		if got := options.Excludes(m); got != want {
			t.Errorf("%q excludes the method: %t, want %t", lines, got, want)
		}
	}
}

func TestBadCommandsAreRefused(t *testing.T) {
	for line, want := range map[string]string{
		"exclude":           "name a class and a method",
		"print,*B":          "name a class and a method",
		"print,::(I)V":      "name a class and a method",
		"exclude,a.B.m":     "several dots",
		"dontinline,a/B::m": "both / and ::",
		"exclude,a*b.m":     "only start or end",
		"exclude,a.m,maybe": `not "maybe"`,
	} {
		if err := new(tier.Commands).Add(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", line, err, want)
		}
	}
}
