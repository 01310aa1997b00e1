package census

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
)

const (
	// maxDepth is the most steps of a path.
	maxDepth = 64
	// A walk may note firstSteps steps, and one more for each bytesPerStep that it has counted. Past that allowance, new paths
	// end in the step others. The allowance goes to whichever path asks next, which is most often one with many objects.
	firstSteps, bytesPerStep = 1 << 17, 32 << 10

	others = "[others]"
)

// A path stands for all the objects of one class that the same fields lead to. Paths form a tree.
//
// Recursive data would make the tree as large as the heap, so a step that only repeats what the path has is folded into it:
//   - What a link that isRecursive leads to counts as if it were in the place of its holder. That flattens lists and trees.
//   - A class of the application's is on a path once: to meet it again is to go back there.
//   - The JDK's classes and arrays serve many ends, so they may come again after a class of the application's, and once more without.
type path struct {
	parent *path
	// via is the parent's field that leads here. It is nil for an element, and under a path that has no kind.
	via *link
	// kind is nil for a step that is no class: a root, a frame, or others.
	kind   *kind
	name   string
	number uint32
	depth  int

	objects, bytes uint64
	// unscanned are the objects whose references a walk has yet to follow, and referents what waits for a later round.
	unscanned, referents refStack
	isWaiting            bool
}

// A step is a way on from a path.
type step struct {
	from *path
	via  *link
	to   heap.ClassID
}

type destination struct {
	path *path
	kind *kind
}

type namedStep struct {
	from *path
	name string
}

// paths is the tree.
type paths struct {
	kinds
	top *path
	// all has each path after its parent.
	all         []*path
	steps       map[step]*path
	recentSteps Recent[step, destination]
	groups      map[namedStep]*path
	bytes       uint64
	referentOf  link
}

func newPaths(vm *rt.VM) *paths {
	t := &paths{top: &path{}, steps: map[step]*path{}, groups: map[namedStep]*path{}, referentOf: link{name: "referent"}}
	t.init(vm)
	return t
}

func (t *paths) count(p *path, k *kind, bytes uint64) {
	if !k.isStatics { // which is part of its Class object, as in a histogram
		p.objects++
	}
	p.bytes += bytes
	t.bytes += bytes
}

func (t *paths) add(p *path) *path {
	p.depth, p.number = p.parent.depth+1, uint32(len(t.all))
	t.all = append(t.all, p)
	return p
}

// group returns a step that is no class.
func (t *paths) group(from *path, name string) *path {
	if from.name == name || from.depth == maxDepth {
		return from
	}
	key := namedStep{from, name}
	if t.groups[key] == nil {
		t.groups[key] = t.add(&path{parent: from, name: name})
	}
	return t.groups[key]
}

// follow returns the path of an object of some class that a field or an element refers to.
func (t *paths) follow(from *path, via *link, to heap.ClassID) (*path, *kind) {
	s, hash := step{from, via, to}, from.number<<16^from.number^uint32(to)
	if via != nil {
		hash += via.offset << 20
	}
	slot := t.recentSteps.Slot(hash)
	if slot.Key == s {
		return slot.Value.path, slot.Value.kind
	}
	k := t.kindOf(to)
	p := t.resolve(s, k)
	if p == nil {
		return t.group(from, others), k
	}
	slot.Key, slot.Value = s, destination{p, k}
	return p, k
}

// resolve returns nil if there is no room for the step.
func (t *paths) resolve(s step, k *kind) (p *path) {
	if s.from.kind == nil {
		s.via = nil
	}
	if p = t.steps[s]; p != nil {
		return p
	}
	// A static field is the likeliest cause of a leak, so it is always named.
	isNearRoot := s.from.depth == 1 || s.from.kind != nil && s.from.kind.isStatics
	hasRoom := isNearRoot || uint64(len(t.steps)) < firstSteps+t.bytes/bytesPerStep
	if s.via != nil && s.via.isRecursive {
		p = t.resolve(step{s.from.parent, s.from.via, s.to}, k)
	} else {
		p = s.from.repeated(k)
	}
	if p == nil && hasRoom && s.from.depth < maxDepth-1 {
		p = t.add(&path{parent: s.from, via: s.via, kind: k, name: k.name})
	}
	if p != nil && hasRoom {
		t.steps[s] = p
	}
	return p
}

// repeated returns the part of the path that an object of a kind goes back to, or nil.
func (p *path) repeated(k *kind) (nearest *path) {
	for at := p; at != nil; at = at.parent {
		switch {
		case at.kind == k && (at == p || k.isApplications):
			return at
		case at.kind == k && nearest != nil:
			return nearest
		case at.kind == k:
			nearest = at
		case at.kind != nil && at.kind.isApplications && !k.isApplications:
			return nil
		}
	}
	return nil
}
