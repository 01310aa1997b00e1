package zlib

import (
	"bytes"
	"compress/flate"
	gozlib "compress/zlib"
	"encoding/hex"
	"errors"
	"flag"
	"hash/adler32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// TestMain makes the property tests repeatable. -rapid.seed=0 explores instead.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

type failer interface {
	Helper()
	Fatal(args ...any)
}

func check(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newDeflater(t failer, level int, strategy Strategy, format Format) *Deflater {
	t.Helper()
	d, err := NewDeflater(level, strategy, format)
	check(t, err)
	return d
}

func compressAtOnce(t failer, d *Deflater, data []byte, flush Flush) []byte {
	t.Helper()
	out := make([]byte, 2*len(data)+64)
	result, err := d.Deflate(data, out, flush)
	check(t, err)
	return out[:result.Produced]
}

// inflateInPieces decodes until the stream ends, fails or runs dry.
func inflateInPieces(f *Inflater, stream []byte, r *random, maxBits int) (data []byte, consumed int, err error) {
	for {
		in, out := stream[consumed:min(len(stream), consumed+1+r.size(maxBits))], make([]byte, 1+r.size(maxBits))
		result, err := f.Inflate(in, out)
		consumed += result.Consumed
		data = append(data, out[:result.Produced]...)
		switch {
		case slices.ContainsFunc(out[result.Produced:], func(b byte) bool { return b != 0 }):
			panic("Inflate wrote past its output")
		case err != nil || result.Finished:
			return data, consumed, err
		case result.Consumed == 0 && result.Produced == 0:
			return data, consumed, io.ErrUnexpectedEOF
		}
	}
}

func drawData(t *rapid.T) (*random, []byte) {
	r := random(rapid.Uint64().Draw(t, "seed"))
	return &r, r.sample(r.below(1 << rapid.SampledFrom([]int{17, 14, 8, 2}).Draw(t, "sizeBits")))
}

func TestInflatesWhatGoDeflates(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, data := drawData(t)
		var stream bytes.Buffer
		w, err := gozlib.NewWriterLevel(&stream, rapid.IntRange(flate.HuffmanOnly, 9).Draw(t, "level"))
		check(t, err)
		for part := range slices.Chunk(data, 100+r.size(17)) {
			_, err = w.Write(part)
			check(t, errors.Join(err, w.Flush()))
		}
		check(t, w.Close())

		f := NewInflater(Wrapped)
		followed := slices.Concat(stream.Bytes(), []byte("more than a word of other data"))
		got, consumed, err := inflateInPieces(f, followed, r, rapid.IntRange(0, 17).Draw(t, "pieceBits"))
		check(t, err)
		if !bytes.Equal(got, data) || consumed != stream.Len() || f.Adler() != adler32.Checksum(data) {
			t.Fatalf("%d of %d bytes gave %d of %d, checksum %x", consumed, stream.Len(), len(got), len(data), f.Adler())
		}
	})
}

func TestGoInflatesWhatIsDeflated(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, data := drawData(t)
		dictionary := data[:min(len(data), r.size(16))]
		d := newDeflater(t, rapid.IntRange(-1, 9).Draw(t, "level"), Strategy(r.below(3)), Wrapped)
		check(t, d.SetDictionary(dictionary))
		pieceBits := rapid.IntRange(4, 17).Draw(t, "pieceBits")
		var stream []byte
		var result Result
		for rest := data; !result.Finished; rest = rest[result.Consumed:] {
			in, out := rest[:min(len(rest), r.size(pieceBits))], make([]byte, r.size(pieceBits))
			var err error
			switch event := r.below(100); {
			case len(rest) == 0:
				result, err = d.Deflate(nil, out, Finish)
			case event < 2:
				result, err = d.Deflate(in, out, SyncFlush+Flush(event))
			case event == 2:
				result, err = d.SetParams(in, out, r.below(10), Strategy(r.below(3)))
			default:
				result, err = d.Deflate(in, out, NoFlush)
			}
			check(t, err)
			stream = append(stream, out[:result.Produced]...)
		}
		reader, err := gozlib.NewReaderDict(bytes.NewReader(stream), dictionary)
		check(t, err)
		got, err := io.ReadAll(reader)
		check(t, err)
		if !bytes.Equal(got, data) {
			t.Fatal("the data changed")
		}
	})
}

func FuzzInflater(f *testing.F) {
	for seed := range 10 {
		r := random(seed)
		f.Add(compressAtOnce(f, newDeflater(f, seed, DefaultStrategy, Raw), r.sample(100*seed), Finish), uint64(seed))
	}
	f.Fuzz(func(t *testing.T, stream []byte, seed uint64) {
		source := bytes.NewReader(stream)
		want, wantErr := io.ReadAll(flate.NewReader(source))
		r := random(seed)
		got, consumed, err := inflateInPieces(NewInflater(Raw), stream, &r, r.below(14))
		if (err == nil) != (wantErr == nil) {
			t.Fatalf("got error %v, but compress/flate gives %v", err, wantErr)
		}
		if err == nil && (!bytes.Equal(got, want) || consumed != len(stream)-source.Len()) {
			t.Fatalf("%d bytes gave %x, want %x", consumed, got, want)
		}
	})
}

func TestInvalidData(t *testing.T) {
	for stream, want := range map[string]Error{
		"7800":             errHeaderCheck,
		"7709":             errMethod,
		"881c":             errWindowSize,
		"789c07":           errBlockType,
		"789c0100000000":   errStoredLength,
		"789cfd0000":       errTooManySymbols,
		"789c05009204":     errPrecodeSet,
		"789c05000224":     errRepeat,
		"789c050080e47f1b": errNoEndOfBlock,
		"789c1b03":         errLiteralCode,
		"789c033e":         errDistanceCode,
		"789c030200":       errTooFarBack,
		"789c030000000002": errDataCheck,
	} {
		in, err := hex.DecodeString(stream)
		check(t, err)
		// Padding brings the fast loop into play.
		for _, padding := range []int{0, 20} {
			f := NewInflater(Wrapped)
			_, err := f.Inflate(slices.Concat(in, make([]byte, padding)), make([]byte, 100))
			if _, again := f.Inflate(nil, nil); !errors.Is(err, want) || !errors.Is(again, want) {
				t.Errorf("%s: got %v and then %v, want %v", stream, err, again, want)
			}
		}
	}
}

func TestMisuse(t *testing.T) {
	expect := func(got error, want Error) {
		t.Helper()
		if !errors.Is(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	_, err := NewDeflater(10, DefaultStrategy, Raw)
	expect(err, ErrParams)
	d := newDeflater(t, DefaultLevel, DefaultStrategy, Wrapped)
	_, err = d.SetParams(nil, nil, 1, 3)
	expect(err, ErrParams)
	_, err = d.Deflate(nil, nil, 1)
	expect(err, ErrParams)
	check(t, d.SetDictionary([]byte("right")))
	stream := compressAtOnce(t, d, []byte("data"), SyncFlush)
	expect(d.SetDictionary([]byte("late")), ErrUnexpectedDictionary)
	compressAtOnce(t, d, nil, Finish)
	_, err = d.Deflate(nil, nil, NoFlush)
	expect(err, ErrFinishing)

	f := NewInflater(Wrapped)
	expect(f.SetDictionary([]byte("right")), ErrUnexpectedDictionary)
	if result, err := f.Inflate(stream, nil); err != nil || !result.NeedsDictionary {
		t.Fatalf("got %+v, %v", result, err)
	}
	expect(f.SetDictionary([]byte("wrong")), ErrWrongDictionary)
}

func TestRawDictionaryAfterFlush(t *testing.T) {
	r := random(1)
	d, f := newDeflater(t, 6, DefaultStrategy, Raw), NewInflater(Raw)
	for _, size := range []int{10, 30_000, 30_000, 1, 50_000, 20_000} {
		dictionary := r.sample(size)
		data := dictionary[size-min(size, 1000):]
		check(t, errors.Join(d.SetDictionary(dictionary), f.SetDictionary(dictionary)))
		stream := compressAtOnce(t, d, data, SyncFlush)
		if got, _, _ := inflateInPieces(f, stream, &r, 10); !bytes.Equal(got, data) || len(stream) > 100 {
			t.Errorf("dictionary of %d: %d bytes became %d and then %d", size, len(data), len(stream), len(got))
		}
	}
}

func TestStoredDataStaysMatchable(t *testing.T) {
	r := random(1)
	noise := make([]byte, 100_000)
	for i := range noise {
		noise[i] = byte(r.below(256))
	}
	repeat := noise[len(noise)-20_000:]
	for _, pieceSize := range []int{25_000, len(noise)} {
		d := newDeflater(t, 0, DefaultStrategy, Raw)
		var stream []byte
		for piece := range slices.Chunk(noise, pieceSize) {
			stream = append(stream, compressAtOnce(t, d, piece, SyncFlush)...)
		}
		_, err := d.SetParams(nil, nil, 6, DefaultStrategy)
		check(t, err)
		tail := compressAtOnce(t, d, repeat, Finish)
		got, _, err := inflateInPieces(NewInflater(Raw), slices.Concat(stream, tail), &r, 16)
		check(t, err)
		if !bytes.Equal(got, slices.Concat(noise, repeat)) || len(tail) > 500 {
			t.Errorf("pieces of %d: got %d bytes back, and the repeat took %d", pieceSize, len(got), len(tail))
		}
	}
}

func TestAdler32OfLargestSums(t *testing.T) {
	data := bytes.Repeat([]byte{0xFF}, 3<<20+5)
	if got, want := UpdateAdler32(UpdateAdler32(1, data[:3]), data[3:]), adler32.Checksum(data); got != want {
		t.Errorf("got %x, want %x", got, want)
	}
}

// sourceText returns this package's source, as realistic data.
func sourceText(t failer) (text []byte) {
	paths, err := filepath.Glob("*.go")
	check(t, err)
	for _, path := range paths {
		content, err := os.ReadFile(path)
		check(t, err)
		text = append(text, content...)
	}
	return text
}

func TestReusedInflaterDoesNotAllocate(t *testing.T) {
	data := sourceText(t)
	stream := compressAtOnce(t, newDeflater(t, 6, DefaultStrategy, Raw), data, Finish)
	f := NewInflater(Raw)
	allocations := testing.AllocsPerRun(3, func() {
		f.Reset()
		if result, err := f.Inflate(stream, data); err != nil || !result.Finished {
			t.Fatalf("exactly enough room gave %+v, %v", result, err)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkInflate(b *testing.B) {
	text := sourceText(b)
	for name, data := range map[string][]byte{"small": text[:4000], "large": text} {
		stream := compressAtOnce(b, newDeflater(b, 6, DefaultStrategy, Raw), data, Finish)
		out := make([]byte, len(data))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			f := NewInflater(Raw)
			for b.Loop() {
				f.Reset()
				_, err := f.Inflate(stream, out)
				check(b, err)
			}
		})
		b.Run(name+"-flate", func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			reader := flate.NewReader(nil)
			for b.Loop() {
				check(b, reader.(flate.Resetter).Reset(bytes.NewReader(stream), nil))
				_, err := io.ReadFull(reader, out)
				check(b, err)
			}
		})
	}
}

func BenchmarkDeflate(b *testing.B) {
	data := sourceText(b)
	b.SetBytes(int64(len(data)))
	d := newDeflater(b, DefaultLevel, DefaultStrategy, Raw)
	for b.Loop() {
		d.Reset()
		compressAtOnce(b, d, data, Finish)
	}
}

// What an earlier stream has left in the window and the tables must not show, even if it was abandoned.
func TestInitLeavesNothingOfAnEarlierStream(t *testing.T) {
	used, usedInflater := new(Deflater), new(Inflater)
	rapid.Check(t, func(t *rapid.T) {
		r, data := drawData(t)
		level, strategy := r.below(10), Strategy(r.below(3))
		format := rapid.SampledFrom([]Format{Raw, Wrapped}).Draw(t, "format")
		check(t, used.Init(level, strategy, format))
		stream := compressAtOnce(t, used, data, Finish)
		if !slices.Equal(stream, compressAtOnce(t, newDeflater(t, level, strategy, format), data, Finish)) {
			t.Fatal("a used Deflater gives other bytes than a new one")
		}
		usedInflater.Init(format)
		if got, _, err := inflateInPieces(usedInflater, stream, r, 12); err != nil || !slices.Equal(got, data) {
			t.Fatal("a used Inflater gives other bytes:", err)
		}

		used.Reset()
		_, err := used.Deflate(data, make([]byte, 3), SyncFlush)
		check(t, err)
		usedInflater.Reset()
		_, err = usedInflater.Inflate(stream[:len(stream)/2], make([]byte, len(data)))
		check(t, err)
	})
}
