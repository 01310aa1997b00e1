package gcplot

import (
	"slices"

	"github.com/fastjvm/fastjvm/gc/gclog"
)

// The layers of the heap's picture, from the bottom.
const (
	oldLayer = iota
	humongousLayer
	survivorLayer
	edenLayer
	layerCount
)

// A level is the heap at one moment: the top of each layer, in bytes.
type level struct {
	x    float64
	tops [layerCount]float64
}

func (l level) total() float64 { return l.tops[layerCount-1] }

// An outline is the heap's history, thinned to a few points for each column.
type outline struct {
	split     bool // by generation; if not, all is in the top layer
	levels    []level
	after     []point // the least that a collection left
	committed []point
}

// isSplit reports whether most collections come with their generations.
func isSplit(pauses []gclog.Pause) bool {
	balance := 0
	for i := range pauses {
		if p := &pauses[i]; p.Before.Split || p.After.Split {
			balance++
		} else if p.Kind == gclog.Young || p.Kind == gclog.Full {
			balance--
		}
	}
	return balance > 0
}

func newOutline(t timeline) outline {
	o := outline{split: isSplit(t.log.Pauses)}
	if t.log.Collector != "" && t.from == 0 {
		o.levels = []level{{}} // the log starts with the VM, whose heap is empty
	}
	var levels, afters []level
	for c := range t.columns() {
		levels, afters = levels[:0], afters[:0]
		var committed uint64
		for i := c.first; i < c.end; i++ {
			p := &t.log.Pauses[i]
			start, end := t.span(i)
			levels = o.appendLevel(o.appendLevel(levels, start, p.Before), end, p.After)
			afters = o.appendLevel(afters, end, p.After)
			committed = max(committed, p.Committed)
		}
		_, x := t.span(c.end - 1)
		if n := len(o.committed); n > 0 {
			o.committed = append(o.committed, point{x, o.committed[n-1].y})
		}
		o.committed = append(o.committed, point{x, float64(committed)})
		if len(afters) > 0 {
			least := slices.MinFunc(afters, func(a, b level) int { return int(a.total() - b.total()) })
			o.after = append(o.after, point{x, least.total()})
		}
		if c.crowded && len(levels) > 0 {
			// The teeth would be too narrow to see, so only their peaks are drawn.
			peak, last := highest(levels), levels[len(levels)-1]
			levels = append(levels[:0], peak)
			if !c.continued {
				levels = append(levels, last)
			}
		} else if n := len(levels); n > 2 {
			levels = append(levels[:0], highest(levels), levels[n-1])
		}
		o.levels = append(o.levels, levels...)
	}
	o.committed = append(o.committed, point{t.to, float64(t.log.Pauses[len(t.log.Pauses)-1].Committed)})
	return o
}

// appendLevel leaves out sizes that lack the generations, if the outline has them.
func (o *outline) appendLevel(levels []level, x float64, s gclog.Sizes) []level {
	l := level{x: x}
	switch {
	case !o.split:
		l.tops[edenLayer] = float64(s.Total)
	case !s.Split:
		return levels
	default:
		var sum uint64
		for layer, size := range [layerCount]uint64{s.Old, s.Humongous, s.Survivor, s.Eden} {
			sum += size
			l.tops[layer] = float64(sum)
		}
	}
	return append(levels, l)
}

// highest returns the highest top of each layer, at the first level's moment.
func highest(levels []level) level {
	peak := levels[0]
	for _, l := range levels {
		for layer, top := range l.tops {
			peak.tops[layer] = max(peak.tops[layer], top)
		}
	}
	return peak
}

// top returns the upper edge of a layer, or nil if the layer is always empty.
func (o *outline) top(layer int) []point {
	points, empty := make([]point, len(o.levels)), true
	for i, l := range o.levels {
		points[i] = point{l.x, l.tops[layer]}
		empty = empty && (l.tops[layer] == 0 || layer > 0 && l.tops[layer] == l.tops[layer-1])
	}
	if empty {
		return nil
	}
	return points
}

func drawHeap(p *panel, t timeline) {
	o := newOutline(t)
	most := 0.0
	for _, point := range slices.Concat(o.committed, o.top(edenLayer), o.after) {
		most = max(most, point.y)
	}
	unit := sizeUnit(most)
	p.drawAxes("Heap ("+unit.name+")", linearAxis(0, max(most, unit.size), unit, 6))

	names := [layerCount]string{"Old", "Humongous", "Survivor", "Eden"}
	colors := [layerCount]string{"4c78a8", "b8a2d6", "f2b950", "b3dbc4"}
	if !o.split {
		names[edenLayer], colors[edenLayer] = "In use", "b5cde6"
	}
	for layer := layerCount - 1; layer >= 0; layer-- {
		if top := o.top(layer); top != nil {
			p.area(names[layer], colors[layer], top)
		}
	}
	p.line("After collection", "16324f", o.after)
	if slices.ContainsFunc(o.committed, func(p point) bool { return p.y > 0 }) {
		p.line("Committed", "999999", o.committed)
	}
}
