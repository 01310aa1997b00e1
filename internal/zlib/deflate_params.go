package zlib

// DefaultLevel stands for level 6.
const DefaultLevel = -1

// Strategy suits the compression to a kind of data. The values are those of
// java.util.zip.Deflater.
type Strategy int

const (
	// DefaultStrategy is for ordinary data.
	DefaultStrategy Strategy = iota
	// Filtered ignores short matches, which in noisy data are mostly chance.
	Filtered
	// HuffmanOnly does not look for matches.
	HuffmanOnly
)

// A parser is a way to divide input into literals and matches.
type parser uint8

const (
	storing parser = iota // does not compress
	greedy                // takes the first match it finds
	lazy                  // takes a match unless the next byte starts a longer one
)

// params is a level and strategy, and the effort that they imply.
type params struct {
	level    int
	strategy Strategy
	parser   parser

	goodLength int // with a match this long in hand, search a quarter as far
	lazyLength int // lazy: take such a match at once; greedy: index inside none longer
	niceLength int // stop searching at a match this long
	maxChain   int // candidates to try in one search
}

func newParams(level int, strategy Strategy) (params, error) {
	if level == DefaultLevel {
		level = 6
	}
	if level < 0 || level > 9 || strategy < DefaultStrategy || strategy > HuffmanOnly {
		return params{}, ErrParams
	}
	row := [...]struct {
		parser                  parser
		good, lazy, nice, chain int
	}{
		0: {storing, 0, 0, 0, 0},
		1: {greedy, 4, 4, 8, 4},
		2: {greedy, 4, 5, 16, 8},
		3: {greedy, 4, 6, 32, 32},
		4: {lazy, 4, 4, 16, 16},
		5: {lazy, 8, 16, 32, 32},
		6: {lazy, 8, 16, 128, 128},
		7: {lazy, 8, 32, 128, 256},
		8: {lazy, 32, 128, 258, 1024},
		9: {lazy, 32, 258, 258, 4096},
	}[level]
	return params{level, strategy, row.parser, row.good, row.lazy, row.nice, row.chain}, nil
}

// effortHint returns the header's FLEVEL field, which decoders ignore.
func (p *params) effortHint() uint16 {
	switch {
	case p.level < 2 || p.strategy == HuffmanOnly:
		return 0
	case p.level < 6:
		return 1
	case p.level == 6:
		return 2
	}
	return 3
}
