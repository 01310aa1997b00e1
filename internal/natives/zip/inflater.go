package zip

import (
	"maps"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/zlib"
)

type inflaters struct{ streams[*zlib.Inflater] }

func (s *inflaters) natives() rt.Natives {
	natives := s.commonNatives()
	maps.Copy(natives, rt.Natives{
		"initIDs":             rt.Nothing(),
		"init":                rt.Func1(s.create),
		"inflateBytesBytes":   rt.Func8(s.arrayToArray),
		"inflateBytesBuffer":  rt.Func7(s.arrayToBuffer),
		"inflateBufferBytes":  rt.Func7(s.bufferToArray),
		"inflateBufferBuffer": rt.Func6(s.bufferToBuffer),
	})
	return natives
}

func (s *inflaters) create(t *rt.Thread, raw bool) (int64, error) {
	z := s.spare(func() *zlib.Inflater { return new(zlib.Inflater) })
	z.Init(formatOf(raw))
	return s.add(t, z), nil
}

func (s *inflaters) arrayToArray(_ *rt.Thread, this rt.Handle, number int64, in rt.Handle, inOffset, inLength int32,
	out rt.Handle, outOffset, outLength int32) (int64, error) {
	return s.inflate(this, number, inArray(in, inOffset, inLength), inArray(out, outOffset, outLength))
}

func (s *inflaters) arrayToBuffer(_ *rt.Thread, this rt.Handle, number int64, in rt.Handle, inOffset, inLength int32,
	out int64, outLength int32) (int64, error) {
	return s.inflate(this, number, inArray(in, inOffset, inLength), inBuffer(out, outLength))
}

func (s *inflaters) bufferToArray(_ *rt.Thread, this rt.Handle, number, in int64, inLength int32,
	out rt.Handle, outOffset, outLength int32) (int64, error) {
	return s.inflate(this, number, inBuffer(in, inLength), inArray(out, outOffset, outLength))
}

func (s *inflaters) bufferToBuffer(_ *rt.Thread, this rt.Handle, number, in int64, inLength int32,
	out int64, outLength int32) (int64, error) {
	return s.inflate(this, number, inBuffer(in, inLength), inBuffer(out, outLength))
}

func (s *inflaters) inflate(this rt.Handle, number int64, in, out []byte) (int64, error) {
	var result zlib.Result
	var badData error
	err := s.use(number, func(z *zlib.Inflater) { result, badData = z.Inflate(in, out) })
	if badData == nil {
		return pack(result), err
	}
	*rt.Field[int32](this, "inputConsumed") = int32(result.Consumed)
	*rt.Field[int32](this, "outputConsumed") = int32(result.Produced)
	return 0, rt.Errorf("java/util/zip/DataFormatException", "%v", badData)
}
