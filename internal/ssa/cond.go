package ssa

// A Cond is a condition on two values: the set of the ways in which they may compare for it to hold.
// So the negation is the complement, and one condition implies another if it is a subset.
type Cond uint8

// Two integers that differ are in one order with their signs, and in one without.
const (
	equal Cond = 1 << iota
	lessAndBelow
	lessAndAbove
	greaterAndBelow
	greaterAndAbove
	// Unordered is the way in which NaN compares. A condition on integers does not have it.
	Unordered
)

// The conditions. Below and Above are unsigned.
const (
	Equal          = equal
	Less           = lessAndBelow | lessAndAbove
	Greater        = greaterAndBelow | greaterAndAbove
	Below          = lessAndBelow | greaterAndBelow
	Above          = lessAndAbove | greaterAndAbove
	NotEqual       = Less | Greater
	LessOrEqual    = Less | Equal
	GreaterOrEqual = Greater | Equal
	BelowOrEqual   = Below | Equal
	AboveOrEqual   = Above | Equal
	Ordered        = Equal | NotEqual
)

// outcomes returns all the ways in which values of a type can compare.
func outcomes(t Type) Cond {
	if t.IsFloat() {
		return Ordered | Unordered
	}
	return Ordered
}

// Negated returns the opposite condition on values of a type.
func (c Cond) Negated(t Type) Cond { return outcomes(t) &^ c }

// isSigned reports whether the condition does not depend on the unsigned order.
func (c Cond) isSigned() bool {
	return (c&Less == 0 || c&Less == Less) && (c&Greater == 0 || c&Greater == Greater)
}

// Swapped returns the condition for the operands in the other order.
func (c Cond) Swapped() Cond {
	swapped := c & (Equal | Unordered)
	for _, pair := range [...][2]Cond{{lessAndBelow, greaterAndAbove}, {lessAndAbove, greaterAndBelow}} {
		if c&pair[0] != 0 {
			swapped |= pair[1]
		}
		if c&pair[1] != 0 {
			swapped |= pair[0]
		}
	}
	return swapped
}

// compareRanges returns the ways in which integers from two ranges can compare.
func compareRanges(xLow, xHigh, yLow, yHigh int64) (possible Cond) {
	if xLow <= yHigh && yLow <= xHigh {
		possible |= Equal
	}
	if xLow < 0 && yHigh >= 0 {
		possible |= lessAndAbove
	}
	if xHigh >= 0 && yLow < 0 {
		possible |= greaterAndBelow
	}
	if sameSign := xHigh >= 0 && yHigh >= 0 || xLow < 0 && yLow < 0; sameSign {
		if xLow < yHigh {
			possible |= lessAndBelow
		}
		if xHigh > yLow {
			possible |= greaterAndAbove
		}
	}
	return possible
}

// A Test is the way in which a condition is asked. All but OfValues are made by Lower, and fuse a value into its only user.
type Test uint8

// The tests.
const (
	// OfValues compares the first two arguments.
	OfValues Test = iota
	// OfBits compares their bitwise and with zero.
	OfBits
	// OfClass compares the class of the first with the second.
	OfClass
	// OfLength compares the first with the length of the second.
	OfLength
	// OfInstance compares with zero whether the first is an instance of Class. OfCast counts null as one.
	OfInstance
	OfCast
)

// A Condition is a Cond with its operands.
type Condition struct {
	Cond Cond
	X, Y *Value
}

// Condition returns what an If, a Guard, a Compare or a Select asks.
func (v *Value) Condition() Condition { return Condition{v.Cond, v.Args[0], v.Args[1]} }

func (v *Value) setCondition(c Condition) { v.Cond, v.Args[0], v.Args[1] = c.Cond, c.X, c.Y }

// Negated returns the opposite condition.
func (c Condition) Negated() Condition { return Condition{c.Cond.Negated(c.X.Type), c.X, c.Y} }

func (c Condition) swapped() Condition { return Condition{c.Cond.Swapped(), c.Y, c.X} }
