package fastjvm_test

import (
	"testing"

	"github.com/fastjvm/fastjvm"
)

func TestPropertiesAreUTF8UnlessTheyAreLocaleText(t *testing.T) {
	for localeText, want := range map[bool]string{false: "é", true: "\uFFFD\uFFFD"} {
		vm, err := fastjvm.New(fastjvm.Config{Env: []string{"LC_ALL=C"}, Properties: map[string]string{"p": "é"}, LocaleText: localeText})
		if err != nil {
			t.Fatal(err)
		}
		system, err := vm.Class(t.Context(), "java.lang.System")
		if err != nil {
			t.Fatal(err)
		}
		is(t, want)(system.Call(t.Context(), "getProperty", "p"))
		is(t, nil)(nil, vm.Close())
	}
}
