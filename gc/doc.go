// Package gc hands out the memory of a heap and reclaims it. It is generational,
// moves objects, and stops the world. It knows a program only through Roots.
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
// (compact.go), which empties the nursery. Both leave java.lang.ref to
// references.go. Every size is chosen in policy.go, which touches no memory.
//
// Invariants between collections:
//   - The old space and the occupied survivor space are objects end to end, but for
//     zeroed gaps that parallel workers left (team.go). Eden has such gaps where
//     buffers were abandoned, and no collection walks it.
//   - An old field that refers to a young object is on a dirty card, and such a
//     cell is in a dirty block. A card may be dirty for no reason.
//   - A dirty card, young ones included, is in a dirty deck.
//   - Each card of the old space knows the object that covers its first byte.
//   - The mark bitmap is clear.
package gc
