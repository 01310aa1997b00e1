package management

import (
	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/internal/rt"
)

const gcInfoType = "com/sun/management/GcInfo"

// gcInfoNatives give a GcInfo none of the extra attributes that a VM may add.
func gcInfoNatives() rt.Natives {
	return rt.Natives{
		"getNumGcExtAttributes": rt.Constant(int32(0)),
		"fillGcAttributeInfo":   rt.Nothing(),
		"getLastGcInfo0":        rt.Func2(lastGCInfo),
	}
}

func lastGCInfo(t *rt.Thread, builder, bean rt.Handle) (rt.Handle, error) {
	pause := t.VM.Collector.LastPause(pauseKinds[managerOf(bean)])
	if pause == nil {
		return rt.Handle{}, nil
	}
	return newGCInfo(t, builder, pause)
}

func newGCInfo(t *rt.Thread, builder rt.Handle, pause *gc.Pause) (rt.Handle, error) {
	var usages [2]rt.Handle
	for i, stats := range []gc.Stats{pause.Before, pause.After} {
		var err error
		usages[i], err = arrayOf(t, usageType, poolsIn(t.VM), func(p pool) (rt.Handle, error) { return p.newUsageIn(t, stats) })
		if err != nil {
			return rt.Handle{}, err
		}
	}
	extras, err := t.NewArray(t.VM.Known.Object, 0)
	if err != nil {
		return rt.Handle{}, err
	}
	number, _ := collectorOf(pause).totalsIn(pause.After)
	return t.New(gcInfoType, "(Lcom/sun/management/internal/GcInfoBuilder;JJJ[L"+usageType+";[L"+usageType+";[Ljava/lang/Object;)V",
		builder, number, pause.Start.Milliseconds(), pause.End.Milliseconds(), usages[0], usages[1], extras)
}
