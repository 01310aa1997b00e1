package census

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A row is one class of a histogram.
type row struct {
	name             string
	instances, bytes uint64
}

// Histogram returns the instances and the bytes of each class, as jmap -histo prints them.
// If live, it collects first; otherwise garbage counts too.
func Histogram(t *rt.Thread, live bool) []byte {
	var rows []*row
	Inspect(t, live, gc.HeapInspection, func() { rows = countByClass(t.VM) })
	slices.SortFunc(rows, func(a, b *row) int { return cmp.Or(cmp.Compare(b.bytes, a.bytes), cmp.Compare(a.name, b.name)) })

	var text bytes.Buffer
	text.WriteString(" num     #instances         #bytes  class name (module)\n")
	text.WriteString("-------------------------------------------------------\n")
	var total row
	for i, r := range rows {
		fmt.Fprintf(&text, "%4d: %13d %14d  %s\n", i+1, r.instances, r.bytes, r.name)
		total.instances += r.instances
		total.bytes += r.bytes
	}
	fmt.Fprintf(&text, "Total %13d %14d\n", total.instances, total.bytes)
	return text.Bytes()
}

func countByClass(vm *rt.VM) []*row {
	m, rows := vm.Heap().Memory, map[heap.ClassID]*row{}
	rowOf := func(id heap.ClassID) *row {
		if rows[id] == nil {
			rows[id] = &row{name: nameWithModule(loader.ClassOf(m.Shape(id)))}
		}
		return rows[id]
	}
	var recent Recent[heap.ClassID, *row]
	for r := range vm.Collector.Objects() {
		id := m.ClassOf(r)
		slot := recent.Slot(uint32(id))
		if slot.Key != id {
			if rt.IsStatics(m, id) { // HotSpot has them in the Class object
				rowOf(vm.Known.Class.ID).bytes += m.SizeOf(r)
				continue
			}
			slot.Key, slot.Value = id, rowOf(id)
		}
		slot.Value.instances++
		slot.Value.bytes += m.SizeOf(r)
	}
	return slices.Collect(maps.Values(rows))
}

func nameWithModule(c *loader.Class) string {
	name := c.String()
	switch module := c.Module; {
	case !module.IsNamed():
	case module.Version == "":
		name += " (" + module.Name + ")"
	default:
		name += " (" + module.Name + "@" + module.Version + ")"
	}
	return strings.Clone(classfile.StandardText(name)) // a copy, since the class may be unloaded
}
