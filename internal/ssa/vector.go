package ssa

// minVectorIterations is how long a loop must run to earn back the setting up of vectors.
const minVectorIterations = 16

// vectorizeLoops puts a VectorLoop before a simple loop. That does most of the iterations, and the loop itself the rest.
// It reaches no safepoint, like a copy of an array, so it can hold addresses.
func (o *Optimizer) vectorizeLoops() {
	if o.NoVectors {
		return
	}
	for _, loop := range o.Loops {
		if loop.HasInner || loop.Iterations() < minVectorIterations {
			continue
		}
		plan, isSimple := planKernel(loop)
		if !isSimple {
			continue
		}
		if kernel, fits := plan.chooseLanes(); fits {
			(&vectorizer{Graph: o.Graph, kernelPlan: plan, kernel: kernel, steps: map[*Value]int{}}).vectorize()
		}
	}
}

type vectorizer struct {
	*Graph
	*kernelPlan
	kernel *Kernel
	// args are the VectorLoop's, and steps has the index of each value's.
	args  []*Value
	steps map[*Value]int
	// bases has an access for each of the kernel's addresses. Others differ from one of those by a constant.
	bases []*Value
}

func (z *vectorizer) emit(op Op, t Type, args ...*Value) *Value {
	v := z.loop.emitBefore(z.Graph, op, t, args...)
	v.Position = z.accesses[0].Position // for profiles
	return v
}

func (z *vectorizer) vectorize() {
	z.args = []*Value{nil}
	for _, access := range z.accesses {
		if base, _ := z.baseOf(access); base < 0 {
			z.args = append(z.args, z.addressOf(access))
			z.bases = append(z.bases, access)
		}
	}
	result := Void
	if z.sum != nil {
		result = z.sum.Type
		neutral := z.sum.Args[0] // for an operation that may take it any number of times
		if z.total.Op == Add || z.total.Op == Xor {
			neutral = z.Constant(result, 0)
		}
		z.steps[z.sum] = z.addInput(Param, neutral)
	}
	for _, v := range z.needed {
		z.addStep(v)
	}
	z.kernel.Addresses = len(z.bases)
	z.kernel.assignRegisters()
	if z.kernel.Addresses > maxAddresses || z.kernel.Registers > maxVectors {
		return // what has been emitted is dead
	}
	count := z.count()
	z.args[0] = count
	vectors := z.emit(VectorLoop, result, z.args...)
	vectors.Kernel = z.kernel
	z.phi.Args[0] = z.emit(Add, Int, z.initial(), z.emit(Convert, Int, count))
	if z.sum != nil {
		z.sum.Args[0] = z.emit(z.total.Op, result, z.sum.Args[0], vectors)
	}
}

// baseOf returns the index of the address that an access can use, or -1, and how many bytes it is beyond that.
func (z *vectorizer) baseOf(access *Value) (index int, bytes int64) {
	const maxDistance = 1 << 16
	term, constant := splitSum(access.Args[1])
	for i, base := range z.bases {
		baseTerm, baseConstant := splitSum(base.Args[1])
		distance := constant - baseConstant
		isAlike := base.Args[0].Origin() == access.Args[0].Origin() && base.Width == access.Width && baseTerm == term
		if isAlike && max(distance, -distance) < maxDistance {
			return i, distance << access.Width.Shift()
		}
	}
	return -1, 0
}

// addressOf returns that of an access in the first iteration.
func (z *vectorizer) addressOf(access *Value) *Value {
	switch base, bytes := z.baseOf(access); {
	case base >= 0 && bytes == 0:
		return z.args[1+base]
	case base >= 0:
		return z.emit(Add, Long, z.args[1+base], z.Constant(Long, bytes))
	}
	address := z.emit(ElementAddress, Long, access.Args[0].Origin(), z.atStart(access.Args[1]))
	address.Width = access.Width
	return address
}

// atStart computes an index before the loop, for the first iteration.
func (z *vectorizer) atStart(index *Value) *Value {
	index = index.Origin()
	switch {
	case index == z.phi:
		return z.initial()
	case !z.loop.Defines(index):
		return index
	}
	return z.emit(index.Op, Int, z.atStart(index.Args[0]), z.atStart(index.Args[1]))
}

// count returns how many iterations the vectors do: none if a store is within a vector's reach of another access.
func (z *vectorizer) count() *Value {
	long := func(n int64) *Value { return z.Constant(Long, n) }
	count := z.emit(Sub, Long, z.emit(Convert, Long, z.limit), z.emit(Convert, Long, z.initial()))
	count = z.emit(And, Long, z.emit(Max, Long, count, long(0)), long(-int64(z.kernel.Lanes)))
	for i, x := range z.accesses {
		for _, y := range z.accesses[:i] {
			staysInLane := x.Args[1].Origin() == y.Args[1].Origin() && x.Width.Shift() == y.Width.Shift()
			if x.Op == LoadElement && y.Op == LoadElement || x.Alias != y.Alias || staysInLane {
				continue
			}
			distance := z.emit(Add, Long, z.emit(Sub, Long, z.addressOf(x), z.addressOf(y)), long(VectorSize-1))
			count = z.emit(Select, Long, distance, long(2*(VectorSize-1)), count, long(0))
			count.Cond = Above
		}
	}
	return count
}

func (z *vectorizer) add(s Step) int {
	z.kernel.Steps = append(z.kernel.Steps, s)
	return len(z.kernel.Steps) - 1
}

// addInput passes a float as its bits, since the vectors take the registers for floats.
func (z *vectorizer) addInput(op Op, v *Value) int {
	t := v.Type
	switch t {
	case Float:
		v = z.emit(Bitcast, Int, v)
	case Double:
		v = z.emit(Bitcast, Long, v)
	}
	z.args = append(z.args, v)
	return z.add(Step{Op: op, Type: t, Arg: len(z.args) - 1})
}

func (z *vectorizer) stepOf(v *Value) int {
	v = v.Origin()
	if _, isKnown := z.steps[v]; isKnown {
		return z.steps[v]
	}
	if v == z.phi {
		z.steps[v] = z.addInput(Phi, z.initial())
	} else {
		z.steps[v] = z.addInput(Param, v)
	}
	return z.steps[v]
}

func (z *vectorizer) addStep(v *Value) {
	s := Step{Op: v.Op, Type: v.Type, Width: v.Width, Accumulates: v == z.total}
	if v.Op == LoadElement || v.Op == StoreElement {
		s.Arg, s.Count = z.baseOf(v)
		s.Arg++
	}
	switch {
	case v.Op == Narrow:
		z.steps[v] = z.stepOf(v.Args[0])
		return
	case v.Op == LoadElement:
	case v.Op == StoreElement:
		s.X, s.Type = z.stepOf(v.Args[3]), v.Args[3].Type
		s.Y = s.X
	case isShift(v):
		s.X, s.Count = z.stepOf(v.Args[0]), v.Args[1].Aux&(v.Type.Bits()-1)
		s.Y = s.X
	default:
		s.X, s.Y = z.stepOf(v.Args[0]), z.stepOf(v.Args[len(v.Args)-1])
	}
	z.steps[v] = z.add(s)
}
