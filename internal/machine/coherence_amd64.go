package machine

// An x86-64 processor sees code as it is written, so there is nothing to do here.
type coherence struct{}

func (*coherence) startCoherence(int) error { return nil }

func (*coherence) endCoherence() error { return nil }

func flushInstructions([]byte) {}

func prepareToPublish() error { return nil }

func (*Cache) publish(extent) {}
