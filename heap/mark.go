package heap

import (
	"sync/atomic"

	"github.com/fastjvm/fastjvm/internal/race"
)

// A Mark is the second word of an object's header:
//
//	payload (26 bits) | age (4 bits) | state (2 bits)
//
// The state says what the payload means. An object that needs both a hash and
// a lock gets a monitor, which has room for both.
type Mark uint32

// The states of a Mark.
const (
	Unlocked   Mark = iota // the payload is the identity hash, or zero for none yet
	ThinLocked             // the payload is the owner's number and a count of re-entries
	Inflated               // the payload is the index of a monitor
	Forwarded              // during a collection only: the object has been copied

	// StateMask selects the state.
	StateMask Mark = 3

	ageShift = 2
	// MaxAge is the most collections that a mark can count.
	MaxAge = 15
	// AgeMask selects the bits that only the collector changes.
	AgeMask Mark = MaxAge << ageShift

	payloadShift = 6
	// PayloadBits is the width of a hash or a monitor index.
	PayloadBits = 26
)

// State returns Unlocked, ThinLocked, Inflated or Forwarded.
func (m Mark) State() Mark { return m & StateMask }

// Payload returns the hash, the thin lock or the monitor index.
func (m Mark) Payload() uint32 { return uint32(m >> payloadShift) }

// With returns a mark of the same age with another state and payload.
func (m Mark) With(state Mark, payload uint32) Mark {
	return m&AgeMask | state | Mark(payload)<<payloadShift
}

// Age returns the number of young collections that the object has survived.
func (m Mark) Age() uint32 { return uint32(m&AgeMask) >> ageShift }

// WithAge returns the mark with another age.
func (m Mark) WithAge(age uint32) Mark { return m&^AgeMask | Mark(age)<<ageShift }

// Mark reads an object's mark.
func (m Memory) Mark(r Ref) Mark { return Mark(atomic.LoadUint32((*uint32)(m.At(r, MarkOffset)))) }

// CompareAndSwapMark is the only way to change a mark while threads run.
func (m Memory) CompareAndSwapMark(r Ref, expected, mark Mark) bool {
	if race.Enabled { // the mark may change hands at any moment between the two
		race.Exchange(uint32(r))
		defer race.Exchange(uint32(r))
	}
	return atomic.CompareAndSwapUint32((*uint32)(m.At(r, MarkOffset)), uint32(expected), uint32(mark))
}
