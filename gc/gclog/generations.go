package gclog

import "math/bits"

// The lines that give a collection's sizes by generation.
const (
	edenLine = 1 << iota
	survivorLine
	oldLine
	humongousLine
)

// A split gathers the lines of gc+heap that come before the line of their pause.
type split struct {
	id                             int64
	seen                           int
	inRegions                      bool
	eden, survivor, old, humongous change
}

// add reads the words of a message, if it is about a generation.
func (s *split) add(id int64, words []string) {
	if len(words) < 2 {
		return
	}
	if words[1] == "regions:" && len(words) == 3 {
		if c, ok := parseChange(words[2], parseCount); ok {
			s.begin(id)
			s.addRegions(words[0], c)
		}
		return
	}
	switch words[0] {
	case "DefNew:", "PSYoungGen:":
		// DefNew: 4795K(4928K)->373K(4928K) Eden: 4416K(4416K)->0K(4416K) From: 379K(512K)->373K(512K)
		if len(words) == 6 {
			eden, hasEden := parseChange(words[3], parseSize)
			from, hasFrom := parseChange(words[5], parseSize)
			if hasEden && hasFrom {
				s.begin(id)
				s.eden, s.survivor, s.seen = eden, from, s.seen|edenLine|survivorLine
			}
		}
	case "Tenured:", "ParOldGen:", "PSOldGen:":
		if old, ok := parseChange(words[1], parseSize); ok {
			s.begin(id)
			s.old, s.seen = old, s.seen|oldLine|humongousLine
		}
	}
}

func (s *split) begin(id int64) {
	if id != s.id {
		*s = split{id: id}
	}
}

func (s *split) addRegions(name string, c change) {
	s.inRegions = true
	switch name {
	case "Eden":
		s.eden, s.seen = c, s.seen|edenLine
	case "Survivor":
		s.survivor, s.seen = c, s.seen|survivorLine
	case "Old":
		s.old, s.seen = c, s.seen|oldLine
	case "Archive": // JDK 17 lists these after the old ones, and JDK 25 counts them as old
		s.old.before += c.before
		s.old.after += c.after
	case "Humongous":
		s.humongous, s.seen = c, s.seen|humongousLine
	}
}

func (s *split) describes(p *Pause) bool {
	return s.id == p.ID && s.seen == edenLine|survivorLine|oldLine|humongousLine
}

// leastRegionSize returns the smallest size, a power of two from 1 MiB, at which the regions hold what was in use.
func (s *split) leastRegionSize(p *Pause) uint64 {
	regions := max(1, s.eden.before+s.survivor.before+s.old.before+s.humongous.before)
	return 1 << bits.Len64(max(p.Before.Total/regions, 1<<20)-1)
}

// fill gives a pause the sizes, which are counts of unit bytes.
func (s *split) fill(p *Pause, unit uint64) {
	p.Before = Sizes{p.Before.Total, true, s.eden.before * unit, s.survivor.before * unit, s.old.before * unit, s.humongous.before * unit}
	p.After = Sizes{p.After.Total, true, s.eden.after * unit, s.survivor.after * unit, s.old.after * unit, s.humongous.after * unit}
}

// moveSplitBack handles JDK 17's Serial collector, which gives the generations once for a young pause
// and the full one that follows at once. The sizes before are then the young pause's, and those between are unknown.
func moveSplitBack(young, full *Pause) {
	b := full.Before
	if young.Kind == Young && !young.Before.Split && young.ID+1 == full.ID && full.Kind == Full && b.Split &&
		(b.Eden+b.Survivor+b.Old)>>20 == young.Before.Total>>20 {
		b.Total = young.Before.Total
		young.Before, full.Before = b, Sizes{Total: full.Before.Total}
	}
}
