package boot

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"syscall"

	"github.com/fastjvm/fastjvm/internal/cgroup"
	"github.com/fastjvm/fastjvm/internal/natives/platform"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/jdk"
	"github.com/fastjvm/fastjvm/loader/jimage"
)

// This file makes the parts of a VM, or completes their options.

func openImage(home *jdk.JDK) (*jimage.Image, error) {
	image, err := jimage.Open(home.ImagePath())
	switch {
	case errors.Is(err, syscall.ENOMEM):
		return nil, fmt.Errorf("cannot map the class library: %w; raise ulimit -v", err)
	case errors.Is(err, syscall.EMFILE):
		return nil, fmt.Errorf("cannot read the class library: %w; raise ulimit -n", err)
	case err != nil:
		return nil, fmt.Errorf("cannot read the class library: %w; reinstall that JDK or choose another", err)
	}
	return image, nil
}

func newHost(surroundings posix.Surroundings) *posix.Host {
	surroundings.Environment = slices.Clone(surroundings.Environment)
	if surroundings.Environment == nil {
		surroundings.Environment = os.Environ()
	}
	return posix.NewHost(surroundings)
}

func platformSettings(options Options, properties map[string]string) platform.Settings {
	settings := platform.Settings{Properties: properties, Options: options.InputArguments, Signals: options.Signals}
	if !options.LocaleText {
		settings.UTF8Properties = options.Properties
	}
	return settings
}

func tuning(options Options) rt.Tuning {
	tuning := options.Tuning
	tuning.ProcessorQuota = cgroup.MaxProcessors()
	if options.OnOutOfMemory != nil {
		tuning.OutOfMemory = outOfMemoryHook(options.OnOutOfMemory)
	}
	return tuning
}

// outOfMemoryHook asks once. Threads that run out meanwhile wait for the answer.
func outOfMemoryHook(decide func(message string) (status int, halt bool)) func(*rt.Thread, string) {
	var once sync.Once
	status, halt := 0, false
	return func(t *rt.Thread, message string) {
		t.Blocking(func() { once.Do(func() { status, halt = decide(message) }) })
		if halt {
			t.Halt(status)
		}
	}
}
