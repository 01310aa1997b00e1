package hprof

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync/atomic"
)

const (
	blockSize = 1 << 20
	// maxCompressors bounds the memory of a compressed dump: each has a block, its result and its tables.
	maxCompressors = 8
)

// An output compresses and writes blocks in the background, in order, while the next ones are filled.
type output struct {
	gzipLevel int
	// free has the blocks that are not in use, and queue those that are on their way to the file.
	free, queue chan *block
	isFirst     bool
	failed      atomic.Bool

	// written and err are the writing goroutine's until done is closed.
	written int64
	err     error
	done    chan struct{}
}

type block struct {
	buffer []byte
	// ready gets what is to be written.
	ready      chan []byte
	compressor *gzip.Writer
	compressed bytes.Buffer
}

func newOutput(file io.Writer, gzipLevel int) *output {
	blocks := 3 // one is filled, one waits and one is written
	if gzipLevel > 0 {
		blocks += min(runtime.GOMAXPROCS(0), runtime.NumCPU(), maxCompressors) - 1
	}
	o := &output{gzipLevel: gzipLevel, isFirst: true,
		free: make(chan *block, blocks), queue: make(chan *block, blocks), done: make(chan struct{})}
	for range blocks {
		o.free <- &block{buffer: make([]byte, 0, blockSize), ready: make(chan []byte, 1)}
	}
	go o.drain(file)
	return o
}

func (o *output) drain(file io.Writer) {
	defer close(o.done)
	for b := range o.queue {
		data := <-b.ready
		if o.err == nil {
			var n int
			n, o.err = file.Write(data)
			o.written += int64(n)
			o.failed.Store(o.err != nil)
		}
		o.free <- b
	}
}

// swap sends a filled buffer on its way, and returns an empty one.
func (o *output) swap(filled []byte) []byte {
	b := <-o.free
	empty := b.buffer[:0]
	b.buffer = filled
	o.send(b, filled)
	return empty
}

// lend writes memory that does not change before close, without copying it.
func (o *output) lend(memory []byte) {
	for part := range slices.Chunk(memory, blockSize) {
		o.send(<-o.free, part)
	}
}

func (o *output) send(b *block, data []byte) {
	if o.gzipLevel == 0 || o.failed.Load() {
		b.ready <- data
	} else {
		go b.compress(data, o.gzipLevel, o.isFirst)
	}
	o.isFirst = false
	o.queue <- b
}

// compress makes a gzip member of each blockSize bytes, and says so in the first. Analysers can then seek in the file.
func (b *block) compress(data []byte, level int, isFirst bool) {
	if b.compressor == nil {
		b.compressor, _ = gzip.NewWriterLevel(nil, level) // Dump has checked the level
	}
	b.compressed.Reset()
	for part := range slices.Chunk(data, blockSize) {
		b.compressor.Reset(&b.compressed)
		if isFirst {
			b.compressor.Comment, isFirst = fmt.Sprint("HPROF BLOCKSIZE=", blockSize), false
		}
		// Writing to memory cannot fail.
		_, _ = b.compressor.Write(part)
		_ = b.compressor.Close()
	}
	b.ready <- b.compressed.Bytes()
}

// close waits for the last block, and returns the first failure.
func (o *output) close() (written int64, err error) {
	close(o.queue)
	<-o.done
	return o.written, o.err
}
