package ssa

// numberValues sends the graph through a Reducer again. That removes what has become redundant
// since the front end, and loads in loops that do not change their place.
func (o *Optimizer) numberValues() {
	if !o.changed {
		return
	}
	o.changed = false
	r := &o.reducer
	r.Start(o.Graph)
	loopEffects := make(map[*Block]effects, len(o.Loops))
	for _, loop := range o.Loops {
		loopEffects[loop.Header] = loop.effects(o.Graph)
	}
	known := o.memoryLists.Make(len(o.Blocks))
	isReached := make([]bool, len(o.Blocks))
	isReached[0] = true
	cutsEdges := false
	for i, b := range o.Blocks {
		if !isReached[i] {
			b.removeSuccessors()
			continue
		}
		memory := knownAtStart(b, known)
		if e, isHeader := loopEffects[b]; isHeader {
			memory.forget(e.mayChange)
		}
		r.Enter(b, memory)
		successors := len(b.Succs)
		o.reduceBlock(b)
		cutsEdges = cutsEdges || len(b.Succs) < successors
		known[i] = r.Known
		for _, next := range b.Succs {
			isReached[next.Index] = true
		}
	}
	if cutsEdges {
		o.Order()
	}
	for _, b := range o.Blocks {
		o.simplifyPhis(b)
	}
	o.Resolve()
}

// knownAtStart returns what the forward predecessors of a block agree on.
func knownAtStart(b *Block, known []Memory) (memory Memory) {
	for i, pred := range b.Preds {
		switch {
		case i == 0 && len(pred.Succs) == 1:
			memory = known[pred.Index]
		case i == 0:
			memory = b.graph.CloneMemory(known[pred.Index])
		case pred.Index < b.Index:
			memory.Intersect(known[pred.Index])
		}
	}
	return memory
}

func (o *Optimizer) reduceBlock(b *Block) {
	r := &o.reducer
	if !b.IsHeader() {
		o.simplifyPhis(b)
		for _, phi := range b.Phis {
			if !phi.Type.IsFloat() {
				phi.Facts = Join(phi.Args)
			}
		}
	}
	if len(b.Preds) == 1 {
		if branch := b.Preds[0].Terminator(); branch.Op == If {
			r.Assume(branch.ConditionFor(b), nil)
		}
	}
	o.scratch = append(o.scratch[:0], b.Values...)
	b.Values = b.Values[:0]
	for _, v := range o.scratch {
		resolveAll(v.Args)
		r.At = v.Position
		switch {
		case v.Op == Guard:
			if !o.reduceGuard(v) {
				return
			}
		case v.Op.has(terminates):
			o.reduceTerminator(v)
		default:
			if same := r.Add(v); same != v {
				v.Replace(same)
			}
		}
	}
}

// ConditionFor returns what holds when an If goes to one of its successors.
func (v *Value) ConditionFor(successor *Block) Condition {
	if v.Block.Succs[0] == successor {
		return v.Condition()
	}
	return v.Condition().Negated()
}

// reduceGuard reports false if the guard always fails, and has ended the block.
func (o *Optimizer) reduceGuard(guard *Value) bool {
	r := &o.reducer
	guard.setCondition(r.Normalize(guard.Condition()))
	holds, isKnown, proof := r.Decide(guard.Condition())
	switch {
	case !isKnown:
		r.AddGuard(guard)
	case holds:
		guard.Replace(proof)
	default:
		guard.Op, guard.Args = Exit, nil
		r.Block.Append(guard)
		r.Block.removeSuccessors()
		return false
	}
	return true
}

func (o *Optimizer) reduceTerminator(v *Value) {
	r, b := &o.reducer, v.Block
	taken := -1
	switch v.Op {
	case If:
		v.setCondition(r.Normalize(v.Condition()))
		if holds, isKnown, _ := r.Decide(v.Condition()); isKnown && holds {
			taken = 0
		} else if isKnown {
			taken = 1
		}
	case Switch:
		if key := v.Args[0]; key.Op == Const {
			taken = int(v.Cases[key.Aux])
		}
	}
	b.Append(v)
	if taken < 0 {
		return
	}
	for i := len(b.Succs) - 1; i >= 0; i-- {
		if i != taken {
			b.removeEdge(i)
		}
	}
	v.Op, v.Args = Jump, nil
	b.Succs[0].Frequency = b.Frequency
}
