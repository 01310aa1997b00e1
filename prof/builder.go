package prof

import (
	"compress/gzip"
	"io"
	"maps"
	"math"

	"github.com/google/pprof/profile"
)

// A builder fills a profile with samples, and with the locations and functions that they name.
type builder struct {
	profile   *profile.Profile
	places    []place
	locations map[numberedStack]*profile.Location
	functions map[*function]*profile.Function
}

func newBuilder(places []place, p *profile.Profile) *builder {
	// This mapping tells pprof that there is no binary to look symbols up in.
	mapping := &profile.Mapping{ID: 1, File: "[java]", HasFunctions: true, HasFilenames: true, HasLineNumbers: true, HasInlineFrames: true}
	p.Mapping = []*profile.Mapping{mapping}
	return &builder{p, places, map[numberedStack]*profile.Location{}, map[*function]*profile.Function{}}
}

func (b *builder) addSample(t total) {
	sample := &profile.Sample{Label: map[string][]string{"thread": {t.labels.Thread}, "state": {t.labels.State}, "class": {t.labels.Class}}}
	maps.DeleteFunc(sample.Label, func(_ string, values []string) bool { return values[0] == "" })
	for _, value := range t.values {
		sample.Value = append(sample.Value, int64(math.Round(value)))
	}
	start := 0
	for i := range t.stack.len() {
		if !b.places[t.stack.at(i)].inlined || i == t.stack.len()-1 {
			sample.Location, start = append(sample.Location, b.location(t.stack.slice(start, i+1))), i+1
		}
	}
	if len(sample.Location) > 0 {
		b.profile.Sample = append(b.profile.Sample, sample)
	}
}

// location returns the place of a method and of those inlined into it, which come first.
func (b *builder) location(places numberedStack) *profile.Location {
	l := b.locations[places]
	if l == nil {
		l = &profile.Location{ID: uint64(len(b.locations) + 1), Mapping: b.profile.Mapping[0]}
		for i := range places.len() {
			p := b.places[places.at(i)]
			l.Line = append(l.Line, profile.Line{Function: b.function(p.function), Line: int64(p.line)})
		}
		b.locations[places], b.profile.Location = l, append(b.profile.Location, l)
	}
	return l
}

func (b *builder) function(of *function) *profile.Function {
	f := b.functions[of]
	if f == nil {
		id := uint64(len(b.functions) + 1)
		f = &profile.Function{ID: id, Name: of.name, SystemName: of.systemName, Filename: of.file, StartLine: int64(of.startLine)}
		b.functions[of] = f
		b.profile.Function = append(b.profile.Function, f)
	}
	return f
}

// write compresses less than pprof would, which takes longer than all the rest.
func write(w io.Writer, p *profile.Profile) error {
	compressor, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // fails only for an unknown level
	if err := p.WriteUncompressed(compressor); err != nil {
		return err
	}
	return compressor.Close()
}
