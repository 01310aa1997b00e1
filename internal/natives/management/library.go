// Package management holds the natives of java.management and jdk.management, behind the platform's beans.
//
// Every figure is measured. What fastjvm cannot measure is reported as unsupported, as the beans' API allows.
package management

import "github.com/fastjvm/fastjvm/internal/rt"

// NewLibrary returns the package's natives for one VM.
func NewLibrary(flags *Flags) rt.Library {
	switches, notifier := &switches{}, &notifier{}
	return func(class string) rt.Natives {
		switch class {
		case vmManagement:
			return vmManagementNatives(flags.values.options, switches)
		case "sun/management/ClassLoadingImpl":
			return rt.Natives{"setVerboseClass": rt.Proc1(setVerboseClass)}
		case "sun/management/ThreadImpl":
			return threadNatives(switches)
		case memoryImpl:
			return memoryNatives()
		case "sun/management/MemoryPoolImpl":
			return poolNatives(notifier)
		case "sun/management/MemoryManagerImpl":
			return rt.Natives{"getMemoryPools0": rt.Func1(poolsOfManager)}
		case "sun/management/GarbageCollectorImpl":
			return collectorNatives()
		case collectorBean:
			return rt.Natives{"setNotificationEnabled": rt.Proc3(notifier.announceCollections)}
		case "com/sun/management/internal/GcInfoBuilder":
			return gcInfoNatives()
		case "com/sun/management/internal/OperatingSystemImpl":
			return operatingSystemNatives()
		case "jdk/internal/platform/CgroupMetrics":
			return cgroupNatives()
		case flagClass:
			return flagNatives(&flags.values)
		case "com/sun/management/internal/HotSpotDiagnostic":
			return rt.Natives{"dumpHeap0": rt.Proc3(dumpHeap)}
		}
		return nil
	}
}

// figure is the native for a method that returns one measurement, and needs no arguments for it.
func figure[T any](measure func(t *rt.Thread) T) rt.Native {
	return rt.Func0(func(t *rt.Thread) (T, error) { return measure(t), nil })
}

// arrayOf makes an array of a boot class, with one element for each item.
func arrayOf[T any](t *rt.Thread, class string, items []T, convert func(T) (rt.Handle, error)) (rt.Handle, error) {
	component, err := t.BootClass(class)
	if err != nil {
		return rt.Handle{}, err
	}
	return rt.MapToArray(t, component, items, convert)
}

func itself(object rt.Handle) (rt.Handle, error) { return object, nil }
