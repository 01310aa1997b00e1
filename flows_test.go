package fastjvm_test

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/fastjvm/fastjvm"
)

// These are the values that are not copied at once: streams, sequences, futures and shared bytes.

func object(result any, err error) *fastjvm.Object {
	return must(fastjvm.As[*fastjvm.Object](result, err))
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(into []byte) (int, error) { return f(into) }

func randomBytes(size int) []byte {
	data := make([]byte, size)
	must(rand.NewChaCha8([32]byte{}).Read(data))
	return data
}

func TestJavaUsesGosReadersAndWriters(t *testing.T) {
	_, values := startValues(t, stressed)
	ctx, data := t.Context(), randomBytes(200_000)
	for _, wrap := range []func(io.Reader) io.Reader{iotest.DataErrReader, iotest.HalfReader} {
		var copied bytes.Buffer
		is(t, int64(len(data)))(values.Call(ctx, "copy", wrap(bytes.NewReader(data)), bufio.NewWriter(&copied)))
		is(t, true)(bytes.Equal(copied.Bytes(), data), nil)
	}
	lines := strings.NewReader("one\ntwo")
	is(t, "one")(values.Call(ctx, "readLine", lines))
	is(t, len("two"))(lines.Len(), nil)
	var large bytes.Buffer
	must(values.Call(ctx, "write", &large, 150_000))
	is(t, 150_000)(large.Len(), nil)

	broken := errors.New("broken")
	is(t, "fastjvm.GoIOException: broken")(values.Call(ctx, "readLine", iotest.ErrReader(broken)))
	_, err := values.Call(ctx, "copy", io.MultiReader(lines, iotest.ErrReader(broken)), io.Discard)
	is(t, true)(errors.Is(err, broken), nil)
	_, err = values.Call(ctx, "write", writerFunc(func([]byte) (int, error) { return 1, nil }), 2)
	is(t, true)(errors.Is(err, io.ErrShortWrite), nil)
	fails(t, "GoException: panic: boom")(values.Call(ctx, "write", writerFunc(func([]byte) (int, error) { panic("boom") }), 2))
	is(t, "fastjvm.GoIOException: "+io.ErrNoProgress.Error())(
		values.Call(ctx, "readLine", readerFunc(func([]byte) (int, error) { return 0, nil })))
	fails(t, "IOException: Stream closed")(values.Call(ctx, "readClosed", lines))
	fails(t, "Range [1, 1 + 2) out of bounds for length 2")(values.Call(ctx, "readBeyond", lines))
	fails(t, "NullPointerException")(values.Call(ctx, "readClosed", (*strings.Reader)(nil)))
	fails(t, "cannot take (*strings.Reader")(values.Call(ctx, "write", lines, 1))
}

func TestGoUsesJavasStreams(t *testing.T) {
	vm, values := startValues(t, stressed)
	ctx, data := t.Context(), randomBytes(200_000)
	input := must(vm.Class(ctx, "java.io.ByteArrayInputStream"))
	is(t, nil)(nil, iotest.TestReader(must(fastjvm.As[io.Reader](input.New(ctx, data[:100]))), data[:100]))
	sink := must(must(vm.Class(ctx, "java.io.ByteArrayOutputStream")).New(ctx))
	buffered := must(fastjvm.As[io.WriteCloser](must(vm.Class(ctx, "java.io.BufferedOutputStream")).New(ctx, sink)))
	must(buffered.Write(data))
	must(io.Copy(buffered, must(fastjvm.As[io.Reader](input.New(ctx, data)))))
	is(t, nil)(nil, buffered.Close())
	is(t, true)(bytes.Equal(must(fastjvm.As[[]byte](sink.Call(ctx, "toByteArray"))), bytes.Repeat(data, 2)), nil)

	endless := must(fastjvm.As[io.ReadCloser](values.Call(ctx, "endless")))
	is(t, []byte("xxx"))(io.ReadAll(io.LimitReader(endless, 3)))
	is(t, nil)(nil, endless.Close())
	is(t, int32(1))(values.Call(ctx, "closed"))
	is(t, int32('x'))(values.Call(ctx, "readClosed", endless)) // Java gets its own stream back
	mine := []byte{1}
	must(must(fastjvm.As[io.Writer](values.Call(ctx, "scribbler"))).Write(mine))
	is(t, []byte{1})(mine, nil)

	is(t, "text")(values.Call(ctx, "filter", func(in io.Reader, out io.Writer) error {
		_, err := io.Copy(out, in)
		return err
	}))
	brief, cancel := context.WithTimeout(ctx, 20*time.Millisecond)
	defer cancel()
	_, err := must(fastjvm.Convert[io.Reader](context.WithoutCancel(brief), object(input.New(ctx, data)))).Read(mine)
	is(t, nil)(nil, err)
	silent, err := fastjvm.Convert[io.Reader](brief, must(values.Call(ctx, "silent")))
	if err == nil {
		_, err = silent.Read(mine)
	}
	is(t, true)(errors.Is(err, context.DeadlineExceeded), nil)
	is(t, nil)(fastjvm.As[io.Reader](values.Call(ctx, "same", nil)))
	fails(t, "cannot convert a java.io.ByteArrayOutputStream to io.Reader")(fastjvm.As[io.Reader](sink, nil))
}

func collect[T any](all iter.Seq2[T, error]) (list []T, err error) {
	for element, err := range all {
		if err != nil {
			return list, err
		}
		list = append(list, element)
	}
	return list, nil
}

func TestRangingOverSequences(t *testing.T) {
	_, values := startValues(t, stressed)
	ctx := t.Context()
	list := object(values.Call(ctx, "longs", []int{1, 300}))
	is(t, []int{1, 300})(collect(fastjvm.All[int](ctx, list)))
	is(t, []any{int64(1), int64(300)})(collect(fastjvm.All[any](ctx, object(list.Call(ctx, "iterator")))))
	is(t, []string{"a", "b"})(collect(fastjvm.All[string](ctx, object(values.Call(ctx, "enumeration")))))
	is(t, []int{0, 1, 2})(collect(must(fastjvm.As[iter.Seq2[int, error]](values.Call(ctx, "range")))))
	is(t, []int{0, 1, 2})(fastjvm.As[[]int](values.Call(ctx, "range")))
	is(t, int32(2))(values.Call(ctx, "closed"))
	must(values.Call(ctx, "sum", func(numbers iter.Seq2[int, error]) { is(t, []int{1, 2, 3})(collect(numbers)) }))

	for n, err := range fastjvm.All[int](ctx, object(values.Call(ctx, "counting"))) {
		if must(n, err) == 3 {
			break
		}
	}
	is(t, int32(3))(values.Call(ctx, "made"))
	is(t, int32(1))(values.Call(ctx, "closed"))
	ending, cancel := context.WithCancel(ctx)
	defer cancel()
	var last error
	for _, last = range fastjvm.All[int](ending, object(values.Call(ctx, "counting"))) {
		cancel()
	}
	is(t, context.Canceled)(last, nil)
	is(t, int32(1))(values.Call(ctx, "closed"))

	fails(t, "at [1]: cannot convert int64 300 to int8")(collect(fastjvm.All[int8](ctx, list)))
	fails(t, "ArithmeticException")(collect(fastjvm.All[int](ctx, object(values.Call(ctx, "failing")))))
	fails(t, "a Values$Node is no Iterable")(collect(fastjvm.All[int](ctx, object(values.Call(ctx, "ring")))))
	fails(t, "null")(collect(fastjvm.All[int](ctx, nil)))
}

func TestAwaitingFutures(t *testing.T) {
	vm, values := startValues(t, stressed)
	ctx := t.Context()
	futures := must(vm.Class(ctx, "java.util.concurrent.CompletableFuture"))
	pending := must(futures.New(ctx))
	brief, cancel := context.WithTimeout(ctx, 10*time.Millisecond)
	defer cancel()
	_, err := fastjvm.Await[int](brief, pending)
	is(t, context.DeadlineExceeded)(err, nil)
	go func() { must(pending.Call(ctx, "complete", must(values.Call(ctx, "longs", []int{1})))) }()
	is(t, []int{1})(fastjvm.Await[[]int](ctx, pending))
	is(t, "x")(fastjvm.Await[string](ctx, object(futures.Call(ctx, "completedStage", "x"))))
	is(t, (*int)(nil))(fastjvm.Await[*int](ctx, object(futures.Call(ctx, "completedFuture", nil))))

	task := must(must(vm.Class(ctx, "java.util.concurrent.FutureTask")).New(ctx, func() (any, error) { return nil, io.EOF }))
	must(task.Call(ctx, "run"))
	_, err = fastjvm.Await[any](ctx, task)
	is(t, "fastjvm.GoException: EOF true")(fmt.Sprint(err, errors.Is(err, io.EOF)), nil)
	cancelled := must(futures.New(ctx))
	must(cancelled.Call(ctx, "cancel", true))
	fails(t, "CancellationException")(fastjvm.Await[any](ctx, cancelled))
	fails(t, "at [0]: cannot convert int64 1 to string")(fastjvm.Await[[]string](ctx, pending))
	fails(t, "is no Future")(fastjvm.Await[any](ctx, object(values.Call(ctx, "ring"))))
	fails(t, "null")(fastjvm.Await[any](ctx, nil))
}

func TestSharedBytesLastWhileEitherSideHasThem(t *testing.T) {
	vm, values := startValues(t, fastjvm.Config{})
	ctx, system := t.Context(), must(vm.Class(t.Context(), "java.lang.System"))
	freed := make(chan struct{})
	func() {
		data := make([]byte, 1<<20)
		runtime.AddCleanup(&data[0], func(c chan struct{}) { close(c) }, freed)
		buffer := must(vm.Share(ctx, data[:4]))
		defer buffer.Release()
		data[1] = 1
		must(buffer.Call(ctx, "put", 2, int8(2)))
		is(t, []byte{0, 1, 2, 0})(data[:4], nil)
		is(t, []byte{0, 1, 2, 0})(fastjvm.As[[]byte](buffer, nil))
		fails(t, "IndexOutOfBounds")(buffer.Call(ctx, "get", 4))
		must(values.Call(ctx, "keepView", buffer))
	}()
	isFreed := func(patience time.Duration) bool {
		runtime.GC()
		must(system.Call(ctx, "gc"))
		runtime.GC()
		select {
		case <-freed:
			return true
		case <-time.After(patience):
			return false
		}
	}
	is(t, false)(isFreed(20*time.Millisecond), nil)
	is(t, int32(0x0102))(values.Call(ctx, "readView"))
	is(t, nil)(nil, values.SetField(ctx, "view", nil))
	is(t, true)(isFreed(time.Second) || isFreed(10*time.Second), nil)
	is(t, int32(0))(must(vm.Share(ctx, nil)).Call(ctx, "capacity"))
}

func TestSharingManySlicesDoesNotFillTheMemory(t *testing.T) {
	vm, _ := startValues(t, fastjvm.Config{})
	const size = 4 << 20
	one := make([]byte, 10*size)
	for i := range 100 {
		must(vm.Share(t.Context(), one[i:]))
	}
	is(t, int64(0))(vm.HeapStats().FullCollections, nil)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range 200 {
		must(vm.Share(t.Context(), make([]byte, size)))
	}
	runtime.ReadMemStats(&after)
	if grown := int64(after.HeapAlloc - before.HeapAlloc); grown > 60*size {
		t.Errorf("Go's heap has grown by %d MB", grown>>20)
	}
}
