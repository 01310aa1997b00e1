package stackpool

import "testing"

const size = 4 * keptResident

func get(t *testing.T, p *Pool, size int) []byte {
	t.Helper()
	stack, err := p.Get(size)
	if err != nil || len(stack) != size {
		t.Fatalf("got %d bytes and %v, want %d", len(stack), err, size)
	}
	return stack
}

func TestAStackIsReusedOnlyForItsSize(t *testing.T) {
	var p Pool
	defer p.Close()
	first := get(t, &p, size)
	p.Put(first)
	larger, again := get(t, &p, 2*size), get(t, &p, size)
	if &again[0] != &first[0] {
		t.Error("the warm stack was not reused")
	}
	p.Put(larger)
	p.Put(again)
}

func TestManyStacksShareSlabsAndAllGoBack(t *testing.T) {
	var p Pool
	stacks, slabs := make([][]byte, 250), map[*slab]bool{}
	for i := range stacks {
		stacks[i] = get(t, &p, size)
		stacks[i][0], stacks[i][size-1] = byte(i), byte(i)
		slabs[p.slabOf[&stacks[i][0]]] = true
	}
	if len(slabs) == len(stacks) {
		t.Error("each stack has a mapping of its own")
	}
	for i, stack := range stacks {
		if stack[0] != byte(i) || stack[size-1] != byte(i) {
			t.Errorf("stack %d overlaps another", i)
		}
		if i == len(stacks)/2 {
			p.Close()
		}
		p.Put(stack)
	}
	if len(p.slabOf)+len(p.roomy)+len(p.warm) != 0 {
		t.Errorf("%d stacks and slabs of %d sizes are still mapped", len(p.slabOf), len(p.roomy))
	}
}
