package reflection

import (
	"strings"

	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// familiarNames are common method names that HotSpot knows before it loads a program, in the order that it lists them.
const familiarNames = "" +
	" invoke index getName <init> <clinit> main name run exit add remove parent shutdown finalize wait loadClass get put type" +
	" value equals length toString values append hashCode getClass clone min max compareTo update load test compare valueOf" +
	" clear flush getValue isEmpty size iterator hasNext next apply format of count b x c start contains last f data a getKey" +
	" m first getMessage find id set init write key message execute read accept stop setName getId print close setValue" +
	" getType copy getSize handle reset create y left right build parse visit process isEnabled call "

type rankedMethod struct {
	method *loader.Method
	rank   int
}

// inCustomaryOrder returns the methods of c in nearly the order that HotSpot gives. No order is
// specified, but programs have come to lean on that one.
//
// HotSpot sorts methods by the address of their name. Names that it already has come first; new ones mostly follow in
// the order of the constant pool, as far as its allocator has no holes to fill. Its sort is not stable, so overloads and
// constructors are shuffled in a way that only the same sort repeats.
func inCustomaryOrder(c *loader.Class) []*loader.Method {
	if len(c.Methods) == 0 {
		return nil
	}
	pool := c.Pool()
	poolIndex := make(map[string]int, len(c.Methods))
	for i := range c.Methods {
		poolIndex[c.Methods[i].Name] = 0
	}
	for i := pool.Len() - 1; i > 0; i-- {
		if _, isName := poolIndex[pool.UTF8(uint16(i))]; isName && pool.Tag(uint16(i)) == classfile.TagUTF8 {
			poolIndex[pool.UTF8(uint16(i))] = i
		}
	}
	ranked := make([]rankedMethod, len(c.Methods))
	for i := range c.Methods {
		m := &c.Methods[i]
		if ranked[i] = (rankedMethod{m, strings.Index(familiarNames, " "+m.Name+" ")}); ranked[i].rank < 0 {
			ranked[i].rank = len(familiarNames) + poolIndex[m.Name]
		}
	}
	quicksort(ranked)
	methods := make([]*loader.Method, len(ranked))
	for i, r := range ranked {
		methods[i] = r.method
	}
	return methods
}

// quicksort is Hoare's, around the median of the first, middle and last elements.
func quicksort(s []rankedMethod) {
	if len(s) < 2 {
		return
	}
	middle, last := len(s)/2, len(s)-1
	for _, pair := range [...][2]int{{0, middle}, {0, last}, {middle, last}} {
		if a, b := &s[pair[0]], &s[pair[1]]; a.rank > b.rank {
			*a, *b = *b, *a
		}
	}
	if len(s) <= 3 {
		return
	}
	pivot, low, high := s[middle].rank, 0, last
	for ; ; low, high = low+1, high-1 {
		for s[low].rank < pivot {
			low++
		}
		for s[high].rank > pivot {
			high--
		}
		if low >= high {
			break
		}
		s[low], s[high] = s[high], s[low]
	}
	quicksort(s[:high+1])
	quicksort(s[high+1:])
}
