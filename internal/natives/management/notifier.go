package management

import (
	"cmp"
	"sync"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// maxBacklog is how many collections may wait for slow listeners. Later ones go unannounced until there is room.
const maxBacklog = 4096

// A notifier tells listeners of collections and of crossed thresholds, on a thread that starts when there first is any interest.
type notifier struct {
	starting sync.Once
	// pauses holds nil to ask for a look at the usage threshold alone.
	pauses chan *gc.Pause

	announced            [metadataManager]atomic.Bool
	usageThreshold       atomic.Int64 // of the old pool; 0 means none
	collectionThresholds [metadata]atomic.Int64
}

func (n *notifier) announceCollections(t *rt.Thread, _, bean rt.Handle, on bool) error {
	n.announced[managerOf(bean)].Store(on)
	return n.start(t)
}

func (n *notifier) setUsageThreshold(t *rt.Thread, _ rt.Handle, _, threshold int64) error {
	n.usageThreshold.Store(threshold)
	err := n.start(t)
	n.post(nil)
	return err
}

func (n *notifier) setCollectionThreshold(t *rt.Thread, bean rt.Handle, _, threshold int64) error {
	n.collectionThresholds[poolOf(bean)].Store(threshold)
	return n.start(t)
}

func (n *notifier) start(t *rt.Thread) (err error) {
	t.Blocking(func() {
		n.starting.Do(func() {
			n.pauses = make(chan *gc.Pause, maxBacklog)
			t.VM.Collector.Observe(n.post)
			err = t.VM.Go(n.serve)
		})
	})
	return err
}

func (n *notifier) post(pause *gc.Pause) {
	select {
	case n.pauses <- pause:
	default:
	}
}

func (n *notifier) serve(t *rt.Thread) {
	if t.Attach(t.HoldCell(t.VM.SystemGroup), "Notification Thread", true) != nil {
		return
	}
	for mark := t.Held(); ; t.Release(mark) {
		var pause *gc.Pause
		t.Blocking(func() {
			select {
			case pause = <-n.pauses:
			case <-t.VM.Halted():
			}
		})
		// What a listener throws, or a full heap, must not cost the later notifications.
		if n.report(t, pause) == rt.ErrThrown {
			t.TakeException()
		}
	}
}

func (n *notifier) report(t *rt.Thread, pause *gc.Pause) error {
	beans, err := poolBeans(t)
	if err != nil {
		return err
	}
	sensor := beans.Element(int32(old)).Get("usageSensor")
	if pause == nil {
		return n.checkUsage(t, sensor, t.VM.Collector.Stats())
	}
	for _, stats := range []gc.Stats{pause.Before, pause.After} {
		if err := n.checkUsage(t, sensor, stats); err != nil {
			return err
		}
	}
	collector := collectorOf(pause)
	for _, p := range collector.pools() {
		// Unlike the usage threshold, this one is reported each time.
		if err := sense(t, beans.Element(int32(p)).Get("gcSensor"), p, pause.After, n.collectionThresholds[p].Load()); err != nil {
			return err
		}
	}
	if !n.announced[collector].Load() {
		return nil
	}
	return announce(t, pause)
}

// checkUsage reports only the crossing of the threshold, not the stay above it.
func (n *notifier) checkUsage(t *rt.Thread, sensor rt.Handle, stats gc.Stats) error {
	threshold := n.usageThreshold.Load()
	if *rt.Field[bool](sensor, "on") && reaches(stats.Old, threshold) {
		return nil
	}
	return sense(t, sensor, old, stats, threshold)
}

func reaches(u gc.Usage, threshold int64) bool { return threshold > 0 && u.Used >= uint64(threshold) }

// sense triggers or clears a sun.management.Sensor.
func sense(t *rt.Thread, sensor rt.Handle, p pool, stats gc.Stats, threshold int64) error {
	if !reaches(stats.Of(gc.Pool(p)), threshold) {
		_, err := t.CallVirtual(sensor, "clear", "()V")
		return err
	}
	usage, err := p.newUsageIn(t, stats)
	if err == nil {
		_, err = t.CallVirtual(sensor, "trigger", "(IL"+usageType+";)V", 1, usage)
	}
	return err
}

func announce(t *rt.Thread, pause *gc.Pause) error {
	beans, err := managerBeans(t)
	if err != nil {
		return err
	}
	collector := collectorOf(pause)
	action := [...]string{"end of minor GC", "end of major GC", "end of concurrent GC pause"}[collector]
	bean := collector.among(beans, t.VM)
	builder, err := t.HoldResult(t.CallVirtual(bean, "getGcInfoBuilder", "()Lcom/sun/management/internal/GcInfoBuilder;"))
	if err != nil {
		return err
	}
	info, err := newGCInfo(t, builder, pause)
	if err != nil {
		return err
	}
	_, err = t.CallVirtual(bean, "createGCNotification", "(JLjava/lang/String;Ljava/lang/String;Ljava/lang/String;L"+gcInfoType+";)V",
		t.VM.Collector.Start().Add(pause.End).UnixMilli(), collector.name(), action, cmp.Or(string(pause.Cause), "No GC"), info)
	return err
}
