package prof

import (
	"maps"
	"math"
	"path"
	"strings"

	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/google/pprof/profile"
)

// A builder fills a profile with samples, and with the locations and functions that they name.
type builder struct {
	profile   *profile.Profile
	locations map[string]*profile.Location
	functions map[Frame]*profile.Function
}

func newBuilder(p *profile.Profile) *builder {
	// This mapping tells pprof that there is no binary to look symbols up in.
	p.Mapping = []*profile.Mapping{{ID: 1, File: "[java]", HasFunctions: true, HasFilenames: true, HasLineNumbers: true, HasInlineFrames: true}}
	return &builder{p, map[string]*profile.Location{}, map[Frame]*profile.Function{}}
}

// addSample leaves out hidden frames, as stack traces do. Their time goes to the caller.
func (b *builder) addSample(t total) {
	sample := &profile.Sample{Label: map[string][]string{"thread": {t.labels.Thread}, "state": {t.labels.State}, "class": {t.labels.Class}}}
	maps.DeleteFunc(sample.Label, func(_ string, values []string) bool { return values[0] == "" })
	for _, value := range t.values {
		sample.Value = append(sample.Value, int64(math.Round(value)))
	}
	var visible []Frame
	for i, f := range t.stack {
		if f.Method == nil || !f.Method.Has(loader.HiddenFrame) {
			visible = append(visible, f)
		}
		if (!f.Inlined || i == len(t.stack)-1) && len(visible) > 0 {
			sample.Location = append(sample.Location, b.location(visible))
			visible = visible[:0]
		}
	}
	if len(sample.Location) > 0 {
		b.profile.Sample = append(b.profile.Sample, sample)
	}
}

// location returns the place of a method and of those inlined into it, which come first.
func (b *builder) location(frames []Frame) *profile.Location {
	key := string(appendKey(nil, frames, Labels{}))
	l := b.locations[key]
	if l == nil {
		l = &profile.Location{ID: uint64(len(b.locations) + 1), Mapping: b.profile.Mapping[0]}
		for _, f := range frames {
			l.Line = append(l.Line, profile.Line{Function: b.function(f), Line: line(f.Method, f.BCI)})
		}
		b.locations[key], b.profile.Location = l, append(b.profile.Location, l)
	}
	return l
}

func (b *builder) function(frame Frame) *profile.Function {
	key := Frame{Method: frame.Method, Work: frame.Work}
	f := b.functions[key]
	if f == nil {
		// pprof rewrites a Name as if it were C++ unless the SystemName differs.
		f = &profile.Function{ID: uint64(len(b.functions) + 1), Name: string(frame.Work), SystemName: "fastjvm " + string(frame.Work)}
		if m := frame.Method; m != nil {
			f.Name, f.SystemName = classfile.StandardText(functionName(m)), classfile.StandardText(m.Class.Name+"."+m.Name+m.Descriptor)
			f.Filename, f.StartLine = classfile.StandardText(sourcePath(m.Class)), line(m, 0)
		}
		b.functions[key], b.profile.Function = f, append(b.profile.Function, f)
	}
	return f
}

// line returns 0, which is pprof's "unknown", for a method without line numbers.
func line(m *loader.Method, bci int32) int64 {
	if m == nil {
		return 0
	}
	return int64(max(m.Line(int(bci)), 0))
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
