package formula

import "math"

// How many rows each part of the table has.
const (
	ExpSteps  = 1 << expBits // for each doubling
	LogSteps  = 1 << logBits // for each doubling
	SineSteps = 256          // for a full turn

	expBits, logBits = 8, 8
)

// Where each column of the table starts. A high and a low column add up to a value.
const (
	// Row i has 2 to the power i/ExpSteps.
	PowerHigh = 0
	PowerLow  = PowerHigh + ExpSteps
	// Row i has about 1/LogPoint(i), in ReciprocalBits, and the logarithm of one over that. LogHigh is a multiple of LogUnit.
	Reciprocal = PowerLow + ExpSteps
	LogHigh    = Reciprocal + LogSteps
	LogLow     = LogHigh + LogSteps
	// Row i has the sine of i/SineSteps of a turn. A further quarter of a turn serves for cosines.
	SineHigh = LogLow + LogSteps
	SineLow  = SineHigh + SineRows
	SineRows = SineSteps + SineSteps/4

	TableSize = SineLow + SineRows
)

const (
	// ReciprocalBits are so few that a number near the point, times the reciprocal, minus 1, is exact.
	ReciprocalBits = logBits + 1
	// LogUnit is so large that the high parts of any logarithm add up exactly.
	LogUnit = 0x1p-42

	// The points for logarithms go from 3/4 to 3/2, so that nothing cancels near 1. It is their bits that are evenly spaced.
	firstLogPoint, logStep = 0.75, 1 << 52 / LogSteps
)

// LogPoint returns the middle of the numbers that a row serves. Half-way between two rows, it returns their border.
func LogPoint(row float64) float64 {
	return math.Float64frombits(math.Float64bits(firstLogPoint) + uint64(int64(row*logStep)))
}
