package bridge

import (
	"errors"
	"io"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

// Java reads an io.Reader through an InputStream, and writes an io.Writer through an OutputStream. Neither reads ahead or holds
// bytes back. Closing one leaves Go's value open, since Go code closes what it has opened.

const (
	inputStreamClass  = "java/io/InputStream"
	outputStreamClass = "java/io/OutputStream"
	// streamChunk is the most bytes that cross at once.
	streamChunk = 64 << 10
	// maxEmptyReads is as patient as package bufio.
	maxEmptyReads = 100
)

type goStream struct {
	reader io.Reader
	writer io.Writer
	closed atomic.Bool

	// mu lets Java's threads take turns. They wait for it outside Java.
	mu sync.Mutex
	// unreported is an error that came along with bytes.
	unreported error
}

var chunks = sync.Pool{New: func() any { return new([streamChunk]byte) }}

func streamConversion(v reflect.Value, to *loader.Class) conversion {
	isReader := to.Name == inputStreamClass && v.Type().Implements(reflect.TypeFor[io.Reader]())
	isWriter := to.Name == outputStreamClass && v.Type().Implements(reflect.TypeFor[io.Writer]())
	if isReader || isWriter {
		return (*caller).toStream
	}
	return nil
}

func (c *caller) toStream(v reflect.Value, to javaType) (rt.Handle, error) {
	b, s := c.bridge, &goStream{}
	if ofJava, ok := v.Interface().(interface{ stream() *Object }); ok && ofJava.stream().bridge == b {
		return c.toObject(reflect.ValueOf(ofJava.stream()), to)
	}
	if to.Name == inputStreamClass {
		s.reader = v.Interface().(io.Reader)
		return b.newGlue(c.Thread, glueClass{name: "fastjvm/GoInputStream", super: inputStreamClass, natives: []glueMethod{
			{0, "read", "()I", b.onStream(b.readByte)},
			{0, "read", "([BII)I", b.onStream(b.readArray)},
			{0, "close", "()V", b.closeStream},
		}}, s, "()V")
	}
	s.writer = v.Interface().(io.Writer)
	return b.newGlue(c.Thread, glueClass{name: "fastjvm/GoOutputStream", super: outputStreamClass, natives: []glueMethod{
		{0, "write", "(I)V", b.onStream(b.writeByte)},
		{0, "write", "([BII)V", b.onStream(b.writeArray)},
		{0, "flush", "()V", b.flushStream},
		{0, "close", "()V", b.closeStream},
	}}, s, "()V")
}

// A streamMethod may use the chunk until it returns.
type streamMethod func(t *rt.Thread, f rt.Frame, s *goStream, chunk []byte) (rt.Value, error)

// openStream returns nil for a stream that is closed, or is a copy.
func openStream(t *rt.Thread, f rt.Frame) *goStream {
	if s, ok := companionOf[*goStream](t, t.Hold(*f.RefSlot(0))); ok && !s.closed.Load() {
		return s
	}
	return nil
}

func (b *Bridge) onStream(method streamMethod) func(*rt.Thread, rt.Frame) (rt.Value, error) {
	return func(t *rt.Thread, f rt.Frame) (rt.Value, error) {
		s := openStream(t, f)
		if s == nil {
			return 0, rt.Errorf(ioException, "Stream closed")
		}
		chunk := chunks.Get().(*[streamChunk]byte)
		defer chunks.Put(chunk)
		return method(t, f, s, chunk[:])
	}
}

// useStream runs Go's side of an operation, and throws its error.
func (b *Bridge) useStream(t *rt.Thread, s *goStream, operation func() error) error {
	c := b.callbackCaller(t)
	var failure error
	panicked := c.callOut(func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		failure = operation()
	})
	if panicked != nil {
		return c.throw(panicked, ofFunction)
	} else if failure != nil {
		return c.throw(failure, ofStream)
	}
	return nil
}

// read returns -1 at the end.
func (b *Bridge) read(t *rt.Thread, s *goStream, into []byte) (n int, err error) {
	err = b.useStream(t, s, func() error {
		for attempt := 0; n == 0 && s.unreported == nil; attempt++ {
			if attempt == maxEmptyReads {
				return io.ErrNoProgress
			}
			n, s.unreported = s.reader.Read(into)
		}
		if n < 0 || n > len(into) {
			return errors.New("the reader returned an impossible count")
		} else if n > 0 {
			return nil
		}
		failure := s.unreported
		n, s.unreported = -1, nil
		if failure == io.EOF {
			return nil
		}
		return failure
	})
	return n, err
}

func (b *Bridge) readByte(t *rt.Thread, _ rt.Frame, s *goStream, chunk []byte) (rt.Value, error) {
	n, err := b.read(t, s, chunk[:1])
	if n == 1 {
		n = int(chunk[0])
	}
	return rt.Value(n), err
}

// rangeOf checks the three arguments that name a part of an array.
func rangeOf(t *rt.Thread, f rt.Frame) (array rt.Handle, offset, length int, err error) {
	array, offset, length = t.Hold(*f.RefSlot(1)), int(f.Slot(2).Int()), int(f.Slot(3).Int())
	if array.IsNull() {
		err = rt.NullPointer()
	} else if offset < 0 || length < 0 || offset+length > int(array.Length()) {
		const outside = "Range [%d, %[1]d + %d) out of bounds for length %d"
		err = rt.Errorf("java/lang/IndexOutOfBoundsException", outside, offset, length, array.Length())
	}
	return array, offset, length, err
}

func (b *Bridge) readArray(t *rt.Thread, f rt.Frame, s *goStream, chunk []byte) (rt.Value, error) {
	array, offset, length, err := rangeOf(t, f)
	if err != nil || length == 0 {
		return 0, err
	}
	n, err := b.read(t, s, chunk[:min(length, len(chunk))])
	if err == nil && n > 0 {
		copy(bytesOfArray(array)[offset:], chunk[:n])
	}
	return rt.Value(n), err
}

func (b *Bridge) write(t *rt.Thread, s *goStream, data []byte) error {
	return b.useStream(t, s, func() error {
		n, err := s.writer.Write(data)
		if err == nil && n < len(data) {
			return io.ErrShortWrite
		}
		return err
	})
}

func (b *Bridge) writeByte(t *rt.Thread, f rt.Frame, s *goStream, chunk []byte) (rt.Value, error) {
	chunk[0] = byte(*f.Slot(1))
	return 0, b.write(t, s, chunk[:1])
}

func (b *Bridge) writeArray(t *rt.Thread, f rt.Frame, s *goStream, chunk []byte) (rt.Value, error) {
	array, offset, length, err := rangeOf(t, f)
	for end := offset + length; err == nil && offset < end; {
		n := copy(chunk, bytesOfArray(array)[offset:end])
		err = b.write(t, s, chunk[:n])
		offset += n
	}
	return 0, err
}

// flushStream does nothing once the stream is closed, since wrappers flush as they close, and are often closed second.
func (b *Bridge) flushStream(t *rt.Thread, f rt.Frame) (rt.Value, error) {
	if s := openStream(t, f); s != nil {
		if buffered, ok := s.writer.(interface{ Flush() error }); ok {
			return 0, b.useStream(t, s, buffered.Flush)
		}
	}
	return 0, nil
}

func (b *Bridge) closeStream(t *rt.Thread, f rt.Frame) (rt.Value, error) {
	if s := openStream(t, f); s != nil {
		defer s.closed.Store(true)
	}
	return b.flushStream(t, f)
}
