package boot

import (
	"errors"
	"maps"
	"os"
	"time"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/perfdata"
)

func newCounters(allocator *memory.Allocator, start time.Time) (*perfdata.Counters, error) {
	address := allocator.Allocate(int64(perfdata.Size()))
	if address == 0 {
		return nil, errors.New("cannot allocate the VM's counters; raise ulimit -v and -d")
	}
	return perfdata.New(memory.Bytes(address, perfdata.Size()), start), nil
}

// PublishCounters lets jps and jstat see a VM whose library has started, until Counters.Withdraw or Release.
// A zero interval between updates means the default.
func (vm *VM) PublishCounters(isAttachable bool, interval time.Duration) (perfdata.Place, error) {
	properties := maps.Clone(vm.properties)
	properties["java.version"] = vm.JDK.Version
	if properties["sun.java.command"] == "" { // it is a Go program that jps lists
		properties["sun.java.command"], _ = os.Executable()
	}
	return vm.Counters.Publish(vm.Runtime, perfdata.Publication{
		Properties: properties, Options: vm.Options.InputArguments, IsAttachable: isAttachable, Interval: interval,
	})
}
