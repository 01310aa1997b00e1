package zip

import (
	"sync"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/zlib"
)

// A stream is what an Inflater and a Deflater have in common.
type stream interface {
	Adler() uint32
	Reset()
	SetDictionary(dictionary []byte) error
}

// sliceAllowance is about what the history of an Inflater, or the pending output of a Deflater, grows to.
const sliceAllowance = 64 << 10

// streams holds the open streams of one kind, by the numbers that Java takes for their addresses.
type streams[S stream] struct {
	open   memory.Table[S]
	ended  sync.Pool // to use again: making a stream costs more than compressing a short message
	budget *budget
	size   int64 // of one stream, without its slices
}

// spare returns a stream that has ended, or else a fresh one.
func (s *streams[S]) spare(fresh func() S) S {
	if z, found := s.ended.Get().(S); found {
		return z
	}
	return fresh()
}

// add is a safepoint.
func (s *streams[S]) add(t *rt.Thread, z S) int64 {
	s.budget.reserve(t, s.size+sliceAllowance)
	return s.open.Add(z)
}

func (s *streams[S]) commonNatives() rt.Natives {
	return rt.Natives{
		"getAdler": rt.Func1(func(_ *rt.Thread, number int64) (sum int32, err error) {
			err = s.use(number, func(z S) { sum = int32(z.Adler()) })
			return sum, err
		}),
		"reset": rt.Proc1(func(_ *rt.Thread, number int64) error { return s.use(number, S.Reset) }),
		"end": rt.Proc1(func(_ *rt.Thread, number int64) error {
			if z, found := s.open.Remove(number); found {
				s.ended.Put(z)
				s.budget.release(s.size + sliceAllowance)
			}
			return nil
		}),
		"setDictionary": rt.Proc4(func(_ *rt.Thread, number int64, array rt.Handle, offset, length int32) error {
			return s.setDictionary(number, inArray(array, offset, length))
		}),
		"setDictionaryBuffer": rt.Proc3(func(_ *rt.Thread, number, address int64, length int32) error {
			return s.setDictionary(number, inBuffer(address, length))
		}),
	}
}

// use calls do with a stream, under a Guard.
func (s *streams[S]) use(number int64, do func(S)) error {
	z, found := s.open.Get(number)
	if !found {
		return rt.Errorf(rt.InternalError, "the stream has been closed")
	}
	return memory.Guard(func() { do(z) })
}

func (s *streams[S]) setDictionary(number int64, dictionary []byte) error {
	var refusal error
	err := s.use(number, func(z S) { refusal = z.SetDictionary(dictionary) })
	if refusal == nil {
		return err
	}
	return rt.Errorf(rt.IllegalArgumentException, "")
}

func formatOf(raw bool) zlib.Format {
	if raw {
		return zlib.Raw
	}
	return zlib.Wrapped
}

// pack puts a result in a long: two counts of 31 bits, then a bit for the end and one for a call that must come next.
func pack(r zlib.Result) int64 {
	packed := uint64(r.Consumed) | uint64(r.Produced)<<31
	if r.Finished {
		packed |= 1 << 62
	}
	if r.NeedsDictionary || r.ParamsPending {
		packed |= 1 << 63
	}
	return int64(packed)
}
