package prof

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/google/pprof/profile"
)

// WriteText writes a memory, a retained or a mutex profile in the text form of Go's runtime/pprof, the largest samples first.
// A location's id stands for its address. The values are already scaled, so the header gives a rate of one.
func WriteText(w io.Writer, p *profile.Profile) error {
	out, order := bufio.NewWriter(w), delay
	values := func(v []int64) string { return fmt.Sprint(v[delay], v[contentions]) }
	switch {
	case p.SampleType[contentions].Type == "contentions":
		_, _ = fmt.Fprint(out, "--- mutex:\ncycles/second=1000000000\nsampling period=1\n")
	case p.SampleType[retainedSpace].Type == RetainedSpace:
		order = retainedSpace
		values = func(v []int64) string { return fmt.Sprintf("%d: %d", v[retainedObjects], v[retainedSpace]) }
		_, _ = fmt.Fprintf(out, "retained profile: %s\n", values(sums(p)))
	default:
		order = inuseSpace
		values = func(v []int64) string {
			return fmt.Sprintf("%d: %d [%d: %d]", v[inuseObjects], v[inuseSpace], v[allocObjects], v[allocSpace])
		}
		_, _ = fmt.Fprintf(out, "heap profile: %s @ heap/2\n", values(sums(p))) // Go writes twice the rate
	}
	largestFirst := func(a, b *profile.Sample) int { return cmp.Compare(b.Value[order], a.Value[order]) }
	for _, sample := range slices.SortedStableFunc(slices.Values(p.Sample), largestFirst) {
		_, _ = fmt.Fprint(out, values(sample.Value), " @")
		writeStack(out, sample.Location)
	}
	return out.Flush() // reports the first write that failed
}

func sums(p *profile.Profile) []int64 {
	sums := make([]int64, len(p.SampleType))
	for _, sample := range p.Sample {
		for i, value := range sample.Value {
			sums[i] += value
		}
	}
	return sums
}

func writeStack(out *bufio.Writer, stack []*profile.Location) {
	for _, location := range stack {
		_, _ = fmt.Fprintf(out, " %#x", location.ID)
	}
	_, _ = fmt.Fprintln(out)
	for _, location := range stack {
		for _, line := range location.Line {
			_, _ = fmt.Fprintf(out, "#\t%#x\t%s\t%s:%d\n", location.ID, line.Function.Name, line.Function.Filename, line.Line)
		}
	}
	_, _ = fmt.Fprintln(out)
}
