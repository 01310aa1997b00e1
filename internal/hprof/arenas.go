package hprof

import (
	"encoding/binary"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/census"
)

// numberArenas gives an identifier to each arena but those of optimized code.
func (d *dump) numberArenas() {
	d.arenas = map[*heap.Arena]id{}
	for _, c := range d.vm.Classes.Classes() {
		for _, arena := range []*heap.Arena{c.Arena, c.Loader.Arena} {
			if d.arenas[arena] == 0 {
				d.arenas[arena] = d.makeUpID()
			}
		}
	}
}

// arenaOfLoader returns 0 for a loader that has no classes.
func (d *dump) arenaOfLoader(object heap.Ref) id {
	l := d.vm.LoaderNamedBy(object)
	if l.IsBoot() {
		return 0
	}
	return d.arenas[l.Arena]
}

// writeArenas writes each arena as an array of all that it keeps alive.
func (d *dump) writeArenas() {
	held := map[*heap.Arena][]id{}
	for _, c := range d.classes {
		held[c.Arena] = append(held[c.Arena], c.id)
	}
	array := d.byShape[d.vm.Known.Object.LoadedArrayClass().ID] // the class library cannot start without it
	for _, arena := range d.vm.Heap().Arenas() {
		if d.arenas[arena] == 0 {
			continue
		}
		contents := d.appendConstants(held[arena], arena)
		for needed := range arena.Needs() {
			contents = append(contents, d.arenas[needed])
		}
		d.beginObjectArray(d.arenas[arena], array.id, len(contents))
		elements(&d.encoder, contents, idSize, encodeIDs)
		if arena.IsPermanent() || arena.IsPinned() {
			d.root(tagUnknownRoot, d.arenas[arena])
		}
	}
}

// appendConstants leaves out the mirrors and the static fields of the arena's own classes.
func (d *dump) appendConstants(ids []id, arena *heap.Arena) []id {
	for r := range census.Cells(arena) {
		c := d.classOf(r)
		isOwn := c == nil || c.Class == d.vm.Known.Class && d.standsForClass(r) && d.vm.MirroredClass(r).Arena == arena
		if !isOwn {
			ids = append(ids, id(r.Address()))
		}
	}
	return ids
}

func encodeIDs(to []byte, from []id) {
	for i, n := range from {
		binary.BigEndian.PutUint64(to[i*idSize:], uint64(n))
	}
}
