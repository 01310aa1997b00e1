package zip

import (
	"cmp"
	"maps"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/zlib"
)

type deflaters struct{ streams[*zlib.Deflater] }

func (s *deflaters) natives() rt.Natives {
	natives := s.commonNatives()
	maps.Copy(natives, rt.Natives{
		"init":                rt.Func3(s.create),
		"deflateBytesBytes":   rt.Func10(s.arrayToArray),
		"deflateBytesBuffer":  rt.Func9(s.arrayToBuffer),
		"deflateBufferBytes":  rt.Func9(s.bufferToArray),
		"deflateBufferBuffer": rt.Func8(s.bufferToBuffer),
	})
	return natives
}

func (s *deflaters) create(t *rt.Thread, level, strategy int32, raw bool) (int64, error) {
	z := s.spare(func() *zlib.Deflater { return new(zlib.Deflater) })
	if err := z.Init(int(level), zlib.Strategy(strategy), formatOf(raw)); err != nil {
		return 0, rt.Errorf(rt.IllegalArgumentException, "")
	}
	return s.add(t, z), nil
}

func (s *deflaters) arrayToArray(_ *rt.Thread, _ rt.Handle, number int64,
	in rt.Handle, inOffset, inLength int32,
	out rt.Handle, outOffset, outLength, flush, params int32) (int64, error) {
	return s.deflate(number, inArray(in, inOffset, inLength), inArray(out, outOffset, outLength), flush, params)
}

func (s *deflaters) arrayToBuffer(_ *rt.Thread, _ rt.Handle, number int64,
	in rt.Handle, inOffset, inLength int32,
	out int64, outLength, flush, params int32) (int64, error) {
	return s.deflate(number, inArray(in, inOffset, inLength), inBuffer(out, outLength), flush, params)
}

func (s *deflaters) bufferToArray(_ *rt.Thread, _ rt.Handle, number, in int64, inLength int32,
	out rt.Handle, outOffset, outLength, flush, params int32) (int64, error) {
	return s.deflate(number, inBuffer(in, inLength), inArray(out, outOffset, outLength), flush, params)
}

func (s *deflaters) bufferToBuffer(_ *rt.Thread, _ rt.Handle, number, in int64, inLength int32,
	out int64, outLength, flush, params int32) (int64, error) {
	return s.deflate(number, inBuffer(in, inLength), inBuffer(out, outLength), flush, params)
}

// deflate changes the settings instead if bit 0 of params is set: the strategy is in the next two bits, and the level above them.
func (s *deflaters) deflate(number int64, in, out []byte, flush, params int32) (int64, error) {
	var result zlib.Result
	var misuse error
	err := s.use(number, func(z *zlib.Deflater) {
		if params&1 != 0 {
			result, misuse = z.SetParams(in, out, int(params>>3), zlib.Strategy(params>>1&3))
		} else {
			result, misuse = z.Deflate(in, out, zlib.Flush(flush))
		}
	})
	return pack(result), cmp.Or(err, misuse)
}
