// Package gc hands out the memory of a heap and reclaims it. It is generational and
// moves objects. It knows a program only through Roots.
//
// The old space fills upward from the first address, and the nursery ends at the last:
//
//	old ... free ... | eden | survivor | survivor
//
// So one comparison tells a young reference from an old or null one, and the
// boundary can move whenever the memory that changes sides is empty.
//
// A young collection (young.go) copies what is reachable from the roots and the
// dirty cards (cards.go) into the empty survivor space or the old space. A full
// collection marks (mark.go) and then slides every live object to the bottom
// (compact.go), which empties the nursery. A cycle (cycle.go) marks and sweeps the old
// space beside the program. All leave java.lang.ref to references.go. Every size is
// chosen in policy.go and pacing.go, which touch no memory.
//
// Invariants between collections:
//   - The old space and the occupied survivor space are objects end to end, but for
//     gaps that workers or a sweep left (objects.go). Eden has gaps where buffers were
//     abandoned, and no collection walks it. Ahead of a sweep, only marked objects may be read.
//   - An old field that refers to a young object is on a dirty card, and such a
//     cell is in a dirty block. A card may be dirty for no reason.
//   - A dirty card, young ones included, is in a dirty deck.
//   - Each card of the old space knows the object that covers its first byte.
//   - The mark bitmap is clear, unless a cycle is under way.
package gc
