// Package platform holds the natives through which the class library learns of the process
// and the machine: properties, locale, environment, time zone, signals and counters.
//
// What belongs to the Go program around the VM comes from Settings, and nothing here changes the process.
package platform

import (
	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/perfdata"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// Settings are what the program that made a VM tells it.
type Settings struct {
	// Properties are in the locale's encoding, except for those that UTF8Properties has too.
	Properties, UTF8Properties map[string]string
	// Options are the VM's options, as they were written.
	Options []string
	// Signals may be nil.
	Signals Signals
	// Counters are the VM's, to which the library adds its own.
	Counters *perfdata.Counters
}

// NewLibrary returns the package's natives for one VM.
func NewLibrary(settings Settings, host *posix.Host, allocator *memory.Allocator) rt.Library {
	signals, counters := &signalTable{process: settings.Signals}, perf{allocator, settings.Counters}
	return func(class string) rt.Natives {
		switch class {
		case rawProperties:
			return propertyNatives(settings, host)
		case "java/lang/ProcessEnvironment":
			return rt.Natives{"environ()[[B": rt.Func0(func(t *rt.Thread) (rt.Handle, error) { return environ(t, host) })}
		case "java/util/TimeZone":
			return timeZoneNatives(host)
		case "jdk/internal/misc/VM":
			return vmNatives(settings.Options)
		case "jdk/internal/misc/CDS":
			return sharingNatives()
		case "jdk/internal/misc/PreviewFeatures":
			return rt.Natives{"isPreviewEnabled()Z": rt.Func0(func(t *rt.Thread) (bool, error) { return t.VM.EnablePreview, nil })}
		case "jdk/internal/vm/VMSupport":
			return vmSupportNatives(settings)
		case signalClass:
			return signals.natives()
		case "jdk/internal/perf/Perf":
			return counters.natives()
		}
		return nil
	}
}
