package ssa

// A Reducer appends values to blocks, each in its simplest form. It folds constants, and reuses a value that is
// already computed or loaded, or a check that is already made, on every way to the block. The front end
// builds the graph through one, and the pass of value numbering sends the whole graph through one again.
type Reducer struct {
	*Graph
	// Block gets the values, and Known is what is known of memory at its end.
	Block *Block
	Known Memory
	// At is the position of the values that have none yet.
	At Position

	// dominators are those of Block, itself included, by depth.
	dominators []*Block
	buckets    [bucketCount]int32 // indexes of entries, plus one
	entries    []entry
}

const (
	bucketCount = 2048
	// maxProbes bounds the search among equal values on other branches.
	maxProbes = 12
)

// An entry is a pure value, or a condition that holds from some block on.
type entry struct {
	// value is the pure value, or the Guard that shows the condition, or nil if a branch does.
	value     *Value
	condition Condition
	block     *Block
	next      int32
}

// Start readies the reducer for a graph.
func (r *Reducer) Start(g *Graph) {
	r.Graph, r.Block, r.Known, r.At = g, nil, nil, Position{}
	clear(r.dominators)
	clear(r.entries)
	r.dominators, r.entries = r.dominators[:0], r.entries[:0]
	clear(r.buckets[:])
}

// Enter makes the reducer append to a block, all of whose forward edges exist.
func (r *Reducer) Enter(b *Block, known Memory) {
	r.Block, r.Known = b, known
	valid := len(r.dominators)
	for len(r.dominators) <= int(b.depth) {
		r.dominators = append(r.dominators, nil)
	}
	r.dominators = r.dominators[:b.depth+1]
	for d := b; d != nil && (int(d.depth) >= valid || r.dominators[d.depth] != d); d = d.Dominator {
		r.dominators[d.depth] = d
	}
}

func (r *Reducer) isDominatedBy(b *Block) bool {
	return int(b.depth) < len(r.dominators) && r.dominators[b.depth] == b
}

func (r *Reducer) insert(hash uint32, e entry) {
	bucket := &r.buckets[hash%bucketCount]
	e.next = *bucket
	r.entries = append(r.entries, e)
	*bucket = int32(len(r.entries))
}

func mix(hash uint32, n int64) uint32 { return (hash ^ uint32(n) ^ uint32(n>>32)) * 0x9E3779B1 >> 7 }

func (v *Value) hash() uint32 {
	hash := mix(uint32(v.Op), v.Aux)
	for _, arg := range v.Args {
		hash = mix(hash, int64(arg.Origin().ID))
	}
	return hash
}

func (v *Value) computesSameAs(other *Value) bool {
	sameOperation := v.Op == other.Op && v.Type == other.Type && v.Aux == other.Aux
	if !sameOperation || v.Cond != other.Cond || v.Width != other.Width || v.Class != other.Class {
		return false
	}
	for i, arg := range v.Args {
		if arg.Origin() != other.Args[i].Origin() {
			return false
		}
	}
	return true
}

// Add appends a value that is neither a Guard nor a terminator, unless there is a simpler one. It returns the one to use.
func (r *Reducer) Add(v *Value) *Value {
	if v.Scope == nil {
		v.Position = r.At
	}
	if simpler := r.simplify(v); simpler != nil {
		return simpler
	}
	switch {
	case v.Op == Refine:
	case v.Op.has(pure):
		if same := r.number(v); same != nil {
			return same
		}
	case v.Op.has(reads | writes | synchronizes):
		if known := r.reduceAccess(v); known != nil {
			return known
		}
	}
	r.Block.Append(v)
	return v
}

// number returns an available value that computes the same, or else records this one.
func (r *Reducer) number(v *Value) *Value {
	hash := v.hash()
	for at, probes := r.buckets[hash%bucketCount], 0; at != 0 && probes < maxProbes; probes++ {
		e := &r.entries[at-1]
		if e.condition.X == nil && e.value.computesSameAs(v) && r.isDominatedBy(e.block) {
			return e.value
		}
		at = e.next
	}
	r.insert(hash, entry{value: v, block: r.Block})
	return nil
}

// Emit is Add for a new value that needs nothing but its arguments.
func (r *Reducer) Emit(op Op, t Type, args ...*Value) *Value {
	return r.Add(r.NewValue(op, t, args...))
}

// With is Emit for an operation on an integer and a constant.
func (r *Reducer) With(op Op, x *Value, constant int64) *Value {
	t := x.Type
	if op == Shl || op == Shr || op == Ushr || op == RotateLeft {
		t = Int
	}
	return r.Emit(op, x.Type, x, r.Constant(t, constant))
}

// Ask returns 1 or 0 for a condition.
func (r *Reducer) Ask(c Condition) *Value {
	v := r.NewValue(Compare, Int, c.X, c.Y)
	v.Cond = c.Cond
	return r.Add(v)
}

// Choose returns one of two values by a condition, without a branch.
func (r *Reducer) Choose(c Condition, ifTrue, ifFalse *Value) *Value {
	v := r.NewValue(Select, ifTrue.Type, c.X, c.Y, ifTrue, ifFalse)
	v.Cond = c.Cond
	return r.Add(v)
}

// Terminate ends the block.
func (r *Reducer) Terminate(op Op, args ...*Value) *Value {
	v := r.NewValue(op, Void, args...)
	v.Position = r.At
	r.Block.Append(v)
	return v
}

// Refined returns the version of a value of which most is known in this block.
func (r *Reducer) Refined(v *Value) *Value {
	refinement := v.Origin().refinements
	for probes := 0; refinement != nil && refinement != v && probes < maxProbes; probes++ {
		if r.isDominatedBy(refinement.Block) && refinement.refines(v) {
			return refinement
		}
		refinement = refinement.refinements
	}
	return v
}

func (v *Value) refines(other *Value) bool {
	for v != other && v.Op == Refine {
		v = v.Args[0]
	}
	return v == other
}

// Learn records facts about a reference that a check has shown, and returns the reference with them.
func (r *Reducer) Learn(v *Value, learned Facts, check *Value) *Value {
	if v.IsConstant() {
		return v
	}
	refinement := r.NewValue(Refine, v.Type, r.Refined(v), check)
	refinement.Facts = learned
	if same := r.Add(refinement); same != refinement {
		return same
	}
	origin := v.Origin()
	refinement.refinements, origin.refinements = origin.refinements, refinement
	return refinement
}

// simplifyRefine adds what is known of the argument to the facts.
func simplifyRefine(v *Value) *Value {
	x := v.Args[0]
	if x.IsConstant() {
		return x
	}
	if v.Type != Ref {
		return nil
	}
	learned, known := &v.Facts, x.Facts
	learned.NonNull = learned.NonNull || known.NonNull
	keepsClass := learned.Class == nil || known.Exact
	if !keepsClass && !learned.Exact && known.Class != nil && known.Class.Super != nil {
		// Loads rely on a class, and never on an interface.
		keepsClass = known.IsA(learned.Class) || learned.Class.Element().IsInterface()
	}
	if keepsClass {
		learned.Class, learned.Exact = known.Class, known.Exact
	}
	if keepsClass && learned.NonNull == known.NonNull {
		return x
	}
	return nil
}
