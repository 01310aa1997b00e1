package boot

import (
	"errors"
	"testing"

	"github.com/fastjvm/fastjvm/internal/rt"
)

func TestPropertiesAreUTF8UnlessTheyAreLocaleText(t *testing.T) {
	for localeText, want := range map[bool]string{false: "é", true: "\uFFFD\uFFFD"} {
		options := Options{Properties: map[string]string{"p": "é"}, LocaleText: localeText}
		options.Environment = []string{"LC_ALL=C"}
		vm, err := Start(options)
		if err != nil {
			t.Fatal(err)
		}
		var got string
		err = vm.OnMainThread(func(thread *rt.Thread) (err error) {
			got, err = Property(thread, "p")
			return err
		})
		if err := errors.Join(err, vm.AwaitRelease()); err != nil || got != want {
			t.Errorf("with LocaleText %v, got %q, %v; want %q", localeText, got, err, want)
		}
	}
}

func TestAVMThatWasNeverBootedIsReleased(t *testing.T) {
	vm, err := New(Options{})
	if err != nil {
		t.Fatal(err)
	}
	vm.Release()
	<-vm.released
	if vm.releaseError != nil || vm.Ending() != ErrClosed {
		t.Errorf("freeing it gave %v, and it ended with %v", vm.releaseError, vm.Ending())
	}
}
