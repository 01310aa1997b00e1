package zlib

import (
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"
)

// TestTranscriptsMatchOpenJDK replays the scenarios of testdata/Transcripts.java, and
// expects every call to have the effect that it had there.
func TestTranscriptsMatchOpenJDK(t *testing.T) {
	golden, err := os.ReadFile("testdata/transcripts.txt")
	if err != nil {
		t.Fatal(err)
	}
	for seed, want := range strings.Split(strings.TrimSpace(string(golden)), "\n") {
		s := scenario{random: random(seed)}
		stream := s.deflate(t)
		deflated := s.transcript
		s.transcript = 0
		s.inflate(t, stream)
		if got := fmt.Sprintf("%08x %08x", deflated, s.transcript); got != want {
			t.Errorf("seed %d: deflate and inflate transcripts are %s, want %s", seed, got, want)
		}
	}
}

// random is a generator that is simple to repeat in Java.
type random uint64

func (r *random) below(limit int) int {
	*r = *r*6364136223846793005 + 1442695040888963407
	return int(*r>>33) % limit
}

// size favours small numbers.
func (r *random) size(maxBits int) int { return r.below(1 << r.below(maxBits+1)) }

// sample returns noise, bytes so skewed that their codes reach the length limit, or
// one of three densities of matches.
func (r *random) sample(size int) []byte {
	data := make([]byte, 0, size)
	kind, alphabet, reach := r.below(5), 1+r.size(8), 1+r.size(16)
	lengthBits := 4
	if kind == 2 {
		lengthBits = 9
	}
	for len(data) < size {
		switch {
		case kind >= 2 && len(data) > 0 && r.below(kind*kind) < 3:
			distance := 1 + r.below(min(len(data), reach))
			for range min(size-len(data), 3+r.size(lengthBits)) {
				data = append(data, data[len(data)-distance])
			}
		case kind == 0:
			data = append(data, byte(r.below(256)))
		case kind == 1:
			var rank byte
			for r.below(5) < 3 {
				rank++
			}
			data = append(data, rank)
		default:
			data = append(data, byte(r.below(alphabet)))
		}
	}
	return data
}

type scenario struct {
	random
	transcript uint32
	format     Format
	dictionary []byte

	level         int
	strategy      Strategy
	paramsPending bool // as java.util.zip.Deflater tracks it
	mayBePending  bool // as its caller can tell
}

func (s *scenario) note(values ...any) {
	for _, value := range values {
		s.noteBytes(fmt.Appendf(nil, "%v ", value))
	}
}

func (s *scenario) noteBytes(data []byte) {
	s.transcript = crc32.Update(s.transcript, crc32.IEEETable, data)
}

func (s *scenario) deflate(t *testing.T) (stream []byte) {
	if s.below(2) == 0 {
		s.format = Raw
	}
	s.level = s.below(11) - 1
	d := newDeflater(t, s.level, DefaultStrategy, s.format)
	for round := s.below(2); round < 2; round++ {
		d.Reset()
		var data []byte
		if s.below(3) == 0 {
			data = s.sample(s.below(250_000))
		} else {
			data = s.sample(s.size(15))
		}
		s.dictionary = nil
		if s.below(4) == 0 {
			s.dictionary = data[:min(len(data), s.size(17))]
			check(t, d.SetDictionary(s.dictionary))
		}
		stream = s.deflateStream(t, d, data)
	}
	return stream
}

func (s *scenario) deflateStream(t *testing.T, d *Deflater, data []byte) (stream []byte) {
	inBits, outBits, calm := 6+s.below(13), 6+s.below(13), 8+s.size(10)
	var result Result
	var flush Flush
	for position := 0; !result.Finished; {
		end := min(len(data), position+s.size(inBits))
		switch event := s.below(calm); {
		case flush == Finish || end == len(data) && !s.mayBePending && event%2 == 0:
			flush, end = Finish, len(data)
		case event < 2:
			flush = SyncFlush + Flush(event)
		case event < 4:
			s.changeParams()
			fallthrough
		default:
			flush = NoFlush
		}
		out := make([]byte, s.size(outBits))
		var err error
		if s.paramsPending {
			result, err = d.SetParams(data[position:end], out, s.level, s.strategy)
			s.paramsPending = result.ParamsPending
		} else {
			result, err = d.Deflate(data[position:end], out, flush)
		}
		check(t, err)
		position += result.Consumed
		stream = append(stream, out[:result.Produced]...)
		s.mayBePending = s.mayBePending && result.Produced == len(out)
		s.note(position, result.Produced, result.Finished, int32(d.Adler()))
		s.noteBytes(out)
	}
	return stream
}

func (s *scenario) changeParams() {
	level, strategy := s.below(11)-1, Strategy(max(s.below(5)-2, 0))
	if level != s.level || strategy != s.strategy {
		s.level, s.strategy, s.paramsPending, s.mayBePending = level, strategy, true, true
	}
}

// inflate decodes a stream intact, and then with more and more bits flipped.
func (s *scenario) inflate(t *testing.T, intact []byte) {
	f := NewInflater(s.format)
	for round := range 8 {
		stream := slices.Concat(intact, make([]byte, 10))
		for range (round + 2) / 3 {
			at := s.size(12) % len(intact)
			stream[at] ^= 1 << s.below(8)
		}
		f.Reset()
		if s.format == Raw {
			check(t, f.SetDictionary(s.dictionary))
		}
		s.inflateStream(f, stream)
	}
}

func (s *scenario) inflateStream(f *Inflater, stream []byte) {
	inBits, outBits := 6+s.below(11), 6+s.below(11)
	for position, total := 0, 0; ; {
		in := stream[position:min(len(stream), position+s.size(inBits))]
		out := make([]byte, s.size(outBits))
		result, err := f.Inflate(in, out)
		position += result.Consumed
		total += result.Produced
		if err != nil {
			s.note(err, position, total)
			return
		}
		s.note(position, result.Produced, result.Finished, int32(f.Adler()))
		s.noteBytes(out)
		if result.NeedsDictionary {
			if f.SetDictionary(s.dictionary) != nil {
				s.note("wrong dictionary")
				return
			}
		} else if result.Finished || position == len(stream) && result.Produced < len(out) {
			return
		}
	}
}
