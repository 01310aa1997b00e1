package feedback

import "strings"

// A Failure is a set of the ways in which machine code has guessed wrong at an instruction. The compiler does not repeat them.
type Failure uint16

// The failures.
const (
	// NullCheck, Bounds, Cast and Division say that the instruction has thrown.
	NullCheck Failure = 1 << iota
	Bounds
	Cast
	Division
	// ArrayStore says that an array was not of exactly its declared class, or did not admit the value.
	ArrayStore
	// Unreached says that a branch has gone a way that it had never gone.
	Unreached
	// ReceiverClass says that a call has met a class that it had not seen.
	ReceiverClass
	// Unlinked says that the instruction needed something that had not been resolved or made.
	Unlinked
	// Hoisting and Predication are at the header of a loop, for the checks that were moved before it.
	Hoisting
	Predication
	// Speculation is the same for a check that only some iterations would have made.
	Speculation
	// Thrown says that an exception has come out of a call.
	Thrown
	// Intrinsic says that a call has needed more than the compiler's own version of the callee does.
	Intrinsic
)

var failureNames = [...]string{
	"null check", "bounds", "cast", "division", "array store", "unreached", "receiver class", "unlinked",
	"hoisting", "predication", "speculation", "thrown", "intrinsic",
}

func (f Failure) String() string {
	var names []string
	for bit, name := range failureNames {
		if f>>bit&1 != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

// FailuresAt returns what has been noted for an instruction.
func (p *Profile) FailuresAt(bci int) Failure {
	o := p.optimized()
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.failures[bci]
}

// NoteFailure adds to the failures of an instruction.
func (p *Profile) NoteFailure(bci int, f Failure) {
	o := p.optimized()
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.failures == nil {
		o.failures = map[int]Failure{}
	}
	o.failures[bci] |= f
}
