package ssa

import "slices"

// A cloner copies values, each after those that it uses. A copy uses the copies that there are, and else the originals.
type cloner struct {
	graph       *Graph
	copies      map[*Value]*Value
	blockCopies map[*Block]*Block
	stateCopies map[*FrameState]*FrameState
}

func newCloner(g *Graph) cloner {
	return cloner{g, map[*Value]*Value{}, map[*Block]*Block{}, map[*FrameState]*FrameState{}}
}

// clone returns a copy that is in no block yet.
func (c *cloner) clone(v *Value) *Value {
	twin := c.graph.NewValue(v.Op, v.Type)
	id := twin.ID
	*twin = *v
	twin.ID, twin.Block, twin.refinements = id, nil, nil
	twin.Args, twin.State = c.copiesOf(v.Args), c.copyOfState(v.State)
	c.copies[v] = twin
	return twin
}

func (c *cloner) copyOf(v *Value) *Value {
	if twin := c.copies[v]; twin != nil {
		return twin
	}
	if v != nil && v.Op == Anchor && c.blockCopies[v.Block] != nil {
		return c.graph.Anchor(c.blockCopies[v.Block])
	}
	return v
}

func (c *cloner) copiesOf(values []*Value) []*Value {
	twins := c.graph.List(len(values))
	for i, v := range values {
		twins[i] = c.copyOf(v)
	}
	return twins
}

// copyOfState shares a state in which nothing has been copied, as most callers' are.
func (c *cloner) copyOfState(s *FrameState) *FrameState {
	if s == nil {
		return nil
	}
	if twin := c.stateCopies[s]; twin != nil {
		return twin
	}
	twin := s
	caller, values := c.copyOfState(s.Caller), c.copiesOf(s.Values)
	if caller != s.Caller || len(s.Objects) > 0 || !slices.Equal(values, s.Values) {
		twin = c.graph.NewState(s.Position, caller, 0)
		twin.Values, twin.Objects = values, c.graph.List(len(s.Objects))
		for i, snapshot := range s.Objects {
			twin.Objects[i] = c.clone(snapshot)
		}
	}
	c.stateCopies[s] = twin
	return twin
}
