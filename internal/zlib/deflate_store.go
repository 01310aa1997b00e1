package zlib

// This file is level 0. Blocks are as large as the caller's buffers allow, so their
// sizes depend on those buffers. The window is still kept, for a change of level.

// maxPendingBlock bounds a stored block, with its header, that has to wait for room.
const maxPendingBlock = 1 << 16

// store is compress for level 0.
func (d *Deflater) store(flush Flush) bool {
	start := d.consumed
	d.storeDirectly(flush)
	if passed := d.in[start:d.consumed]; len(passed) > 0 {
		d.remember(passed)
	}
	if d.stage == afterLastBlock {
		return true
	}
	if flush != NoFlush && flush != Finish && d.inputLeft() == 0 && !d.holdsInput() {
		return true
	}
	d.storeThroughWindow(flush)
	return false
}

// storeDirectly writes blocks that fit in the output: large ones, or all that a
// flush has left.
func (d *Deflater) storeDirectly(flush Flush) {
	for d.stage == inBody {
		held := d.data[d.blockStart:d.position]
		available := len(held) + d.inputLeft()
		size := min(available, maxStored, d.outputLeft()-d.pending.storedHeaderSize())
		completesFlush := size == available && (flush == Finish || flush != NoFlush && size > 0)
		if size < windowSize && !completesFlush {
			return
		}
		d.startStoredBlock(size, completesFlush && flush == Finish)
		d.drain()
		held = held[:min(len(held), size)]
		d.blockStart += d.deliver(held)
		d.deliver(d.takeInput(size - len(held)))
	}
}

// storeThroughWindow holds input back until there is enough for a block, or a flush.
func (d *Deflater) storeThroughWindow(flush Flush) {
	if d.inputLeft() > bufferSize-d.position && d.blockStart >= windowSize {
		d.slideWithoutIndex()
	}
	d.appendUnindexed(d.takeInput(bufferSize - d.position))

	held := d.data[d.blockStart:d.position]
	size := min(len(held), maxPendingBlock-d.pending.storedHeaderSize())
	isAll := size == len(held) && d.inputLeft() == 0
	if size >= windowSize || isAll && (flush == Finish || flush != NoFlush && size > 0) {
		d.startStoredBlock(size, isAll && flush == Finish)
		d.pending.writeBytes(held[:size])
		d.blockStart += size
		d.drain()
	}
}

func (d *Deflater) startStoredBlock(size int, isLast bool) {
	d.pending.writeStoredHeader(size, isLast)
	if isLast {
		d.stage = afterLastBlock
	}
}

// remember adds data that went straight to the output to the history.
func (w *window) remember(data []byte) {
	if len(data) >= windowSize {
		data = data[len(data)-windowSize:]
		w.position, w.unindexed = 0, 0
		w.missedSlides += 2 // nothing that the index knows is left
	} else if w.position+len(data) >= bufferSize {
		w.slideWithoutIndex()
	}
	w.appendUnindexed(data)
	w.blockStart = w.position
}

func (w *window) slideWithoutIndex() {
	w.slideData()
	w.missedSlides++
}

func (w *window) appendUnindexed(data []byte) {
	w.position += copy(w.data[w.position:], data)
	w.unindexed = min(w.unindexed+len(data), windowSize)
}
