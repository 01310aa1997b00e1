package management

import (
	"cmp"
	"math"
	"path"
	"slices"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
)

const (
	memoryImpl    = "sun/management/MemoryImpl"
	helper        = "sun/management/ManagementFactoryHelper"
	collectorBean = "com/sun/management/internal/GarbageCollectorExtImpl"
	poolType      = "java/lang/management/MemoryPoolMXBean"
	managerType   = "java/lang/management/MemoryManagerMXBean"
	usageType     = "java/lang/management/MemoryUsage"
)

// A pool is a gc.Pool, metadata or code. Its value is its index in the array of beans.
type pool gc.Pool

const (
	eden     = pool(gc.Eden)
	survivor = pool(gc.Survivor)
	old      = pool(gc.Old)
	metadata = old + 1
	code     = old + 2
)

func pools() []pool { return []pool{eden, survivor, old, metadata, code} }

func poolsIn(vm *rt.VM) []pool {
	if compilerOf(vm) == nil {
		return pools()[:code]
	}
	return pools()
}

func (p pool) isInHeap() bool { return p <= old }

// name is the one that HotSpot's serial collector uses, which monitoring tools know.
func (p pool) name() string {
	return [...]string{"Eden Space", "Survivor Space", "Tenured Gen", "Metaspace", "CodeCache"}[p]
}

func poolOf(bean rt.Handle) pool {
	name := bean.Get("name").Name()
	return pool(slices.IndexFunc(pools(), func(p pool) bool { return p.name() == name }))
}

// A manager looks after pools.
type manager int

const (
	youngCollector manager = iota
	fullCollector
	cycleCollector
	metadataManager
	codeManager
)

func managers() []manager {
	return []manager{youngCollector, fullCollector, cycleCollector, metadataManager, codeManager}
}

func managersIn(vm *rt.VM) []manager {
	return slices.DeleteFunc(managers(), func(m manager) bool {
		return m == codeManager && compilerOf(vm) == nil || m == cycleCollector && vm.Collector.Sizing().StopsTheWorld
	})
}

func (m manager) name() string {
	return [...]string{"Copy", "MarkSweepCompact", "ConcurrentMarkSweep", "Metaspace Manager", "CodeCacheManager"}[m]
}

func (m manager) pools() []pool {
	return [...][]pool{{eden, survivor}, {eden, survivor, old}, {old}, {metadata}, {code}}[m]
}

// among returns its bean, from what managerBeans has given.
func (m manager) among(beans rt.Handle, vm *rt.VM) rt.Handle {
	return beans.Element(int32(slices.Index(managersIn(vm), m)))
}

func managerOf(bean rt.Handle) manager {
	name := bean.Get("name").Name()
	return manager(slices.IndexFunc(managers(), func(m manager) bool { return m.name() == name }))
}

func memoryNatives() rt.Natives {
	return rt.Natives{
		"getMemoryPools0":    rt.Func0(newPoolBeans),
		"getMemoryManagers0": rt.Func0(newManagerBeans),
		"getMemoryUsage0":    rt.Func2(totalUsage),
		"setVerboseGC":       rt.Proc2(setVerboseGC),
	}
}

func newPoolBeans(t *rt.Thread) (rt.Handle, error) {
	threshold := func(supported bool) int64 {
		if supported {
			return 0
		}
		return unknown
	}
	return arrayOf(t, poolType, poolsIn(t.VM), func(p pool) (rt.Handle, error) {
		return t.HoldResult(t.CallStatic(helper, "createMemoryPool", "(Ljava/lang/String;ZJJ)L"+poolType+";",
			p.name(), p.isInHeap(), threshold(p == old), threshold(p.isInHeap())))
	})
}

func newManagerBeans(t *rt.Thread) (rt.Handle, error) {
	factory := helper
	if t.VM.Classes.Boot.ModuleOf(path.Dir(collectorBean)).IsNamed() {
		factory = collectorBean
	}
	return arrayOf(t, managerType, managersIn(t.VM), func(m manager) (rt.Handle, error) {
		if m == metadataManager || m == codeManager {
			return t.HoldResult(t.CallStatic(helper, "createMemoryManager", "(Ljava/lang/String;)L"+managerType+";", m.name()))
		}
		return t.HoldResult(t.CallStatic(factory, "createGarbageCollector",
			"(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/management/GarbageCollectorMXBean;", m.name(), nil))
	})
}

// poolBeans and managerBeans return the arrays that Java makes once and keeps.
func poolBeans(t *rt.Thread) (rt.Handle, error) {
	return t.HoldResult(t.CallStatic(memoryImpl, "getMemoryPools", "()[L"+poolType+";"))
}

func managerBeans(t *rt.Thread) (rt.Handle, error) {
	return t.HoldResult(t.CallStatic(memoryImpl, "getMemoryManagers", "()[L"+managerType+";"))
}

func poolsOfManager(t *rt.Thread, bean rt.Handle) (rt.Handle, error) {
	all, err := poolBeans(t)
	if err != nil {
		return rt.Handle{}, err
	}
	return arrayOf(t, poolType, managerOf(bean).pools(), func(p pool) (rt.Handle, error) { return all.Element(int32(p)), nil })
}

func managersOfPool(t *rt.Thread, bean rt.Handle) (rt.Handle, error) {
	all, err := managerBeans(t)
	if err != nil {
		return rt.Handle{}, err
	}
	own := slices.DeleteFunc(managersIn(t.VM), func(m manager) bool { return !slices.Contains(m.pools(), poolOf(bean)) })
	return arrayOf(t, managerType, own, func(m manager) (rt.Handle, error) { return m.among(all, t.VM), nil })
}

func totalUsage(t *rt.Thread, _ rt.Handle, ofHeap bool) (rt.Handle, error) {
	if !ofHeap {
		classes := metadataUsage(t.VM, t.VM.Collector.Stats())
		compiled, _ := codeUsage(t.VM)
		used := classes.Used + compiled.Used
		return newUsage(t, 0, gc.Usage{Used: used, Committed: used, Max: min(classes.Max, math.MaxInt64-compiled.Max) + compiled.Max})
	}
	return newUsage(t, t.VM.Collector.InitialStats().Total.Committed, t.VM.Collector.Stats().Total)
}

func metadataUsage(vm *rt.VM, stats gc.Stats) gc.Usage {
	return gc.Usage{Used: stats.Metadata, Committed: stats.Metadata, Max: cmp.Or(vm.Tuning.MaxMetadata, heap.MaxMetadata)}
}

// newUsageIn makes the MemoryUsage of a pool at the moment of some statistics. Those leave out code, whose usage is the present one.
func (p pool) newUsageIn(t *rt.Thread, stats gc.Stats) (rt.Handle, error) {
	switch p {
	case metadata:
		return newUsage(t, 0, metadataUsage(t.VM, stats))
	case code:
		current, _ := codeUsage(t.VM)
		return newUsage(t, 0, current)
	default:
		return p.newUsage(t, stats.Of(gc.Pool(p)))
	}
}

func (p pool) newUsage(t *rt.Thread, u gc.Usage) (rt.Handle, error) {
	return newUsage(t, t.VM.Collector.InitialStats().Of(gc.Pool(p)).Committed, u)
}

// newUsage keeps to MemoryUsage's rule, used <= committed <= max, which the moving boundary of the generations can break.
func newUsage(t *rt.Thread, initial uint64, u gc.Usage) (rt.Handle, error) {
	committed := max(min(u.Committed, u.Max), u.Used)
	return t.New(usageType, "(JJJJ)V", int64(initial), int64(u.Used), int64(committed), int64(max(u.Max, committed)))
}
