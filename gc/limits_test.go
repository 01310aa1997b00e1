package gc

import (
	"math"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/internal/rlimit"
)

func eightGiB() (uint64, error) { return 8 << 30, nil }

func TestLimits(t *testing.T) {
	for config, want := range map[Config]limits{
		{}:                                       {initial: 64 << 20, max: 2 << 30},
		{MaxSize: 9 << 20}:                       {initial: 9 << 20, max: 9 << 20},
		{InitialSize: 3 << 30}:                   {initial: 3 << 30, max: 3 << 30},
		{MaxSize: 1 << 40}:                       {initial: 64 << 20, max: maxHeap},
		{MaxSize: 1 << 20, NurserySize: 8 << 20}: {initial: 1 << 20, max: 1 << 20},
	} {
		got, err := resolveLimits(config, eightGiB, rlimit.Unlimited())
		if err != nil || got.initial != want.initial || got.max != want.max {
			t.Errorf("limits of %+v = %+v, %v; want %+v", config, got, err, want)
		}
	}
}

func TestTheNurserysRange(t *testing.T) {
	const m = 1 << 20
	for config, want := range map[Config][2]uint64{
		{Cache: 32 * m}:                         {5 * m, 320 * m},
		{Cache: 1 * m}:                          {5 * m / 2, 320 * m},
		{Cache: 512 * m}:                        {10 * m, 320 * m},
		{MaxSize: 6 * m}:                        {2 * m, 2 * m},
		{NurserySize: 7 * m}:                    {7 * m, 7 * m},
		{MaxSize: m, NurserySize: 8 * m}:        {m, m},
		{NurserySize: 7 * m, MaxNursery: 9 * m}: {7 * m, 9 * m},
		{MinNursery: 400 * m}:                   {400 * m, 400 * m},
		{MaxNursery: m}:                         {m, m},
		{MinNursery: 2 * m, MaxNursery: m}:      {2 * m, 2 * m},
		{NewRatio: 3}:                           {16 * m, 512 * m},
		{NewRatio: 3, MaxNursery: 8 * m}:        {8 * m, 8 * m},
		{NewRatio: math.MaxUint64}:              {minNursery, minNursery},
	} {
		l, err := resolveLimits(config, eightGiB, rlimit.Unlimited())
		if got := [2]uint64{l.leastNursery, l.mostNursery}; err != nil || got != want {
			t.Errorf("range of %+v = %d, %v; want %d", config, got, err, want)
		}
	}
}

func TestBadSizesAreNamed(t *testing.T) {
	for config, want := range map[Config]string{
		{MaxSize: 1000}:                          "-Xmx must be at least 64k",
		{MaxSize: 4 << 20, InitialSize: 8 << 20}: "larger than the maximum",
	} {
		if _, err := New(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("New(%+v) = %v, want %q", config, err, want)
		}
	}
}

func TestTheDefaultHeapWorks(t *testing.T) {
	p := newProgram(t, Config{})
	expect(t, "length of the list", p.listLength(p.holdList(1000*nodeSize)), 1000)
}

func TestTheDefaultHeapIsHotSpots(t *testing.T) {
	const m = 1 << 20
	for config, want := range map[Config]uint64{
		{Memory: 100 * m}:                    50 * m,
		{Memory: 200 * m, MaxPercent: 75}:    100 * m,
		{Memory: 256 * m}:                    126 * m,
		{Memory: 400 * m}:                    126 * m,
		{Memory: 600 * m}:                    150 * m,
		{Memory: 1000 * m, SmallPercent: 10}: 100 * m,
	} {
		if l, err := resolveLimits(config, eightGiB, rlimit.Unlimited()); err != nil || l.max != want {
			t.Errorf("heap of %+v = %d, %v; want %d", config, l.max, err, want)
		}
	}
}
