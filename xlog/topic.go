package xlog

// A Topic is a set of tags that messages are written under.
type Topic int

// The topics.
const (
	GC Topic = iota
	GCAge
	GCCPU
	GCHeap
	GCHeapExit
	GCInit
	GCMarking
	GCMetaspace
	GCPhases
	GCPhasesStart
	GCStart
	Safepoint
	ClassInit
	ClassLoad
	ClassUnload
	JIT
	Cache
	topicCount
)

// String returns the tags as a line shows them.
func (t Topic) String() string {
	return [topicCount]string{
		GC: "gc", GCAge: "gc,age", GCCPU: "gc,cpu", GCHeap: "gc,heap", GCHeapExit: "gc,heap,exit", GCInit: "gc,init",
		GCMarking: "gc,marking", GCMetaspace: "gc,metaspace",
		GCPhases: "gc,phases", GCPhasesStart: "gc,phases,start", GCStart: "gc,start",
		Safepoint: "safepoint", ClassInit: "class,init", ClassLoad: "class,load", ClassUnload: "class,unload", JIT: "jit",
		Cache: "cds",
	}[t]
}

// A Level is how detailed a message is. An output that takes one level takes those before it too.
type Level int

// The levels.
const (
	Off Level = iota
	Error
	Warning
	Info
	Debug
	Trace
	levelCount
)

func (l Level) String() string {
	return [levelCount]string{"off", "error", "warning", "info", "debug", "trace"}[l]
}

// levels has the most detailed level that an output takes of each topic.
type levels [topicCount]Level
