package gc

import (
	"fmt"
	"testing"

	"github.com/fastjvm/fastjvm/heap"
)

// pushTree adds a root that holds a complete binary tree.
func (p *program) pushTree(depth int) {
	root := p.hold(p.newObject(p.node))
	for _, offset := range [...]uint32{leftOffset, rightOffset} {
		if depth > 0 {
			p.pushTree(depth - 1)
			p.SetRef(p.strong[root], offset, p.strong[root+1])
			p.strong = p.strong[:root+1]
		}
	}
}

// BenchmarkPauses keeps a forest alive while it replaces trees and makes ten times as much garbage.
func BenchmarkPauses(b *testing.B) {
	const depth, treeSize = 9, 1023 * nodeSize
	for i := range 4 {
		live, workers := []int32{15, 150}[i/2], 1+i%2
		b.Run(fmt.Sprint(live, "MB/workers=", workers), func(b *testing.B) {
			var stats Stats
			for b.Loop() {
				p := newProgram(b, Config{InitialSize: 512 << 20, MaxSize: 512 << 20, NurserySize: 64 << 20, Workers: workers})
				trees := live * 1_000_000 / treeSize
				forest := p.hold(p.newArray(p.array, trees))
				for i := range trees + 40_000 {
					p.pushTree(depth)
					if i < trees || i%10 == 0 {
						p.SetElement(p.strong[forest], i*7919%trees, p.strong[forest+1])
					}
					p.strong = p.strong[:forest+1]
				}
				p.collectFully()
				stats = p.c.Stats()
			}
			b.ReportMetric(stats.YoungTime.Seconds()*1000, "young-ms")
			b.ReportMetric(stats.FullTime.Seconds()*1000, "full-ms")
		})
	}
}

func BenchmarkAllocation(b *testing.B) {
	for name, config := range map[string]Config{"plain": {}, "stress": {Stress: 1000}} {
		b.Run(name, func(b *testing.B) {
			p := newProgram(b, config)
			p.holdList(600_000)
			for b.Loop() {
				if p.newObject(p.node) == heap.Null {
					b.Fatal("the heap is exhausted")
				}
			}
		})
	}
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		c, err := New(Config{})
		if err == nil {
			err = c.Close()
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
