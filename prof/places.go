package prof

import (
	"encoding/binary"
	"path"
	"strings"

	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A place is what a profile keeps of a Frame. It refers to no class, so that classes can be unloaded.
type place struct {
	function *function
	line     int32
	inlined  bool
}

// A function stands for some Work, or for all the methods with one identity.
type function struct {
	name, systemName, file string
	startLine              int32
}

// An identity is the same for a method in each copy of its class, whatever the loader.
type identity struct{ class, name, descriptor, file string }

type functionTable map[identity]*function

func (table functionTable) of(frame Frame) *function {
	m, key := frame.Method, identity{name: string(frame.Work)}
	if m != nil {
		key = identity{m.Class.Name, m.Name, m.Descriptor, m.SourceFile()}
	}
	if f := table[key]; f != nil {
		return f
	}
	// Names may share memory with their class file.
	key = identity{strings.Clone(key.class), strings.Clone(key.name), strings.Clone(key.descriptor), strings.Clone(key.file)}
	// pprof rewrites a name as if it were C++ unless the system name differs.
	f := &function{name: key.name, systemName: "fastjvm " + key.name}
	if m != nil {
		f.name, f.systemName = classfile.StandardText(functionName(m)), classfile.StandardText(key.class+"."+key.name+key.descriptor)
		f.file, f.startLine = classfile.StandardText(sourcePath(m.Class)), line(m, 0)
	}
	table[key] = f
	return f
}

// A placeTable numbers the places of a profile.
type placeTable struct {
	functions functionTable
	all       []place
	numbers   map[place]uint32
	// recent spares most frames the reading of their class files.
	recent *[1 << recentBits]recentFrame
}

const recentBits = 14

// A recentFrame knows a method by its address and its arena, which keep no class alive.
type recentFrame struct {
	method, arena uint64
	position      int32
	number        uint32
}

func newPlaceTable() placeTable {
	return placeTable{functions: functionTable{}, numbers: map[place]uint32{}}
}

// A numberedStack is the numbers of a stack's places, innermost first.
type numberedStack string

const numberSize = 4

func (s numberedStack) len() int { return len(s) / numberSize }

func (s numberedStack) at(i int) uint32 {
	return binary.LittleEndian.Uint32([]byte(s[i*numberSize:][:numberSize]))
}

func (s numberedStack) slice(from, to int) numberedStack { return s[from*numberSize : to*numberSize] }

// appendNumbers appends the bytes of a numberedStack.
func (table *placeTable) appendNumbers(numbers []byte, stack []Frame) []byte {
	for _, f := range stack {
		numbers = binary.LittleEndian.AppendUint32(numbers, table.numberOf(f))
	}
	return numbers
}

func (table *placeTable) numberOf(f Frame) uint32 {
	if f.Method == nil {
		return table.lookUp(f)
	}
	if table.recent == nil {
		table.recent = new([1 << recentBits]recentFrame)
	}
	wanted := recentFrame{method: uint64(f.Method.Address()), arena: f.Method.Class.Arena.Serial(), position: f.BCI << 1}
	if f.Inlined {
		wanted.position |= 1
	}
	const fibonacci = 0x9E3779B97F4A7C15
	recent := &table.recent[(wanted.method^uint64(wanted.position)<<40)*fibonacci>>(64-recentBits)]
	wanted.number = recent.number
	if *recent != wanted {
		wanted.number = table.lookUp(f)
		*recent = wanted
	}
	return wanted.number
}

func (table *placeTable) lookUp(f Frame) uint32 {
	p := place{table.functions.of(f), line(f.Method, f.BCI), f.Inlined}
	number, found := table.numbers[p]
	if !found {
		number = uint32(len(table.all))
		table.numbers[p], table.all = number, append(table.all, p)
	}
	return number
}

// appendVisible leaves out hidden frames, as stack traces do. Their share goes to the caller.
func appendVisible(visible, stack []Frame) []Frame {
	for _, f := range stack {
		if f.Method == nil || !f.Method.Has(loader.HiddenFrame) {
			visible = append(visible, f)
		} else if !f.Inlined && len(visible) > 0 {
			visible[len(visible)-1].Inlined = false
		}
	}
	return visible
}

// line returns 0, which is pprof's "unknown", for a method without line numbers.
func line(m *loader.Method, bci int32) int32 {
	if m == nil {
		return 0
	}
	return int32(max(m.Line(int(bci)), 0))
}

// functionName returns a name such as java.util.HashMap.put, with the parameter types if the method is overloaded.
func functionName(m *loader.Method) string {
	name := m.Class.String() + "." + m.Name
	if !isOverloaded(m) {
		return name
	}
	var parameters []string
	for parameter := range classfile.Parameters(m.Descriptor) {
		parameters = append(parameters, classfile.SourceName(parameter))
	}
	return name + "(" + strings.Join(parameters, ", ") + ")"
}

// isOverloaded disregards bridge methods, which the source does not have.
func isOverloaded(m *loader.Method) bool {
	for i := range m.Class.Methods {
		if other := &m.Class.Methods[i]; other != m && other.Name == m.Name && !other.Flags.Has(classfile.Bridge) {
			return true
		}
	}
	return false
}

// sourcePath returns where a class's source file is under the root of its sources, or "".
func sourcePath(c *loader.Class) string {
	if file := c.File.SourceFile(); file != "" {
		return path.Join(c.Package(), file)
	}
	return ""
}
