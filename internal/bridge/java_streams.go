package bridge

import (
	"context"
	"fmt"
	"io"
	"reflect"

	"github.com/fastjvm/fastjvm/internal/rt"
)

var (
	streamRead     = Member{Class: inputStreamClass, Name: "read([BII)I"}
	streamWrite    = Member{Class: outputStreamClass, Name: "write([B)V"}
	streamFlush    = Member{Class: outputStreamClass, Name: "flush()V"}
	closeableClose = Member{Class: "java/io/Closeable", Name: "close()V"}
)

// A javaStream is an InputStream or an OutputStream in Go's hands. Each operation is a call with the context.
type javaStream struct {
	ctx    context.Context
	object Object
}

type (
	javaReader struct{ javaStream }
	javaWriter struct{ javaStream }
)

// assignStream reports whether the object is a stream, and an interface that it can have is wanted.
func (c *caller) assignStream(to reflect.Value, object rt.Handle) (isOne bool) {
	stream := func() javaStream { return javaStream{c.contextForLater(), c.newHandle(object.Ref())} }
	switch class := object.Class(); {
	case isA(class, inputStreamClass) && reflect.TypeFor[*javaReader]().Implements(to.Type()):
		to.Set(reflect.ValueOf(&javaReader{stream()}))
	case isA(class, outputStreamClass) && reflect.TypeFor[*javaWriter]().Implements(to.Type()):
		to.Set(reflect.ValueOf(&javaWriter{stream()}))
	default:
		return false
	}
	return true
}

func (s *javaStream) stream() *Object { return &s.object }

// Close works after the context has ended, and does not wait for a read that was cancelled: closing is what ends many of those.
func (s *javaStream) Close() error {
	_, err := s.object.do(context.WithoutCancel(s.ctx), func(c *caller, stream rt.Handle) (any, error) {
		return objectOf(c.runMember(&closeableClose, javaValue{object: stream}))
	})
	return err
}

func (r *javaReader) Read(into []byte) (int, error) {
	if len(into) == 0 {
		return 0, nil
	}
	into = into[:min(len(into), streamChunk)]
	n, err := InvokeOn[int](r.ctx, &r.object, &streamRead, into, 0, len(into))
	switch {
	case err != nil:
		return 0, err
	case n < 0:
		return 0, io.EOF
	case n > len(into):
		return 0, fmt.Errorf("the stream claims to have read %d bytes into %d", n, len(into))
	}
	return n, nil
}

func (w *javaWriter) Write(data []byte) (written int, err error) {
	for written < len(data) {
		chunk := readOnlyBytes(data[written:min(len(data), written+streamChunk)])
		if _, err := InvokeOn[any](w.ctx, &w.object, &streamWrite, chunk); err != nil {
			return written, err
		}
		written += len(chunk)
	}
	return written, nil
}

// readOnlyBytes do not get Java's changes, since a Write must not modify its slice.
type readOnlyBytes []byte

// Flush has the signature of bufio's.
func (w *javaWriter) Flush() error {
	_, err := InvokeOn[any](w.ctx, &w.object, &streamFlush)
	return err
}
