package build

import (
	"slices"

	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/flow"
)

// maxIterations is the estimate for a loop that has never ended.
const maxIterations = 1000

// estimateIterations returns, for each header, how often it runs each time that its loop is entered.
// That follows from the share of iterations that come back to it, and so from those of inner loops.
func estimateIterations(nest *flow.Nest, g *flow.Graph, profile *feedback.Profile) (iterations []float32) {
	var shares []float32
	for header, node := range slices.Backward(nest.Nodes) {
		if node.Header != header {
			continue
		}
		if iterations == nil {
			iterations, shares = make([]float32, len(nest.Nodes)), make([]float32, len(nest.Nodes))
		}
		clear(shares[header : node.Last+1])
		shares[header] = 1
		repeats := float32(0)
		for i := header; i <= node.Last; i++ {
			if shares[i] == 0 || !nest.InLoop(i, header) {
				continue
			}
			share := shares[i] * max(iterations[i], 1)
			for successor, probability := range probabilities(g, nest.Nodes[i].Block, profile) {
				if next := nest.Nodes[i].Next[successor]; next == header {
					repeats += share * probability
				} else if next > i && next <= node.Last {
					shares[next] += share * probability
				}
			}
		}
		iterations[header] = 1 / max(1-repeats, 1.0/maxIterations)
	}
	return iterations
}

// probabilities returns how likely each successor of a block is. All are 0 for a branch that has never run.
func probabilities(g *flow.Graph, block int, profile *feedback.Profile) []float32 {
	b := &g.Blocks[block]
	counts, total := make([]float32, len(b.Successors)), float32(0)
	op := classfile.Opcode(g.Code.Bytes[b.Last])
	for i := range counts {
		counts[i] = 1
		if op.IsConditional() || op.IsSwitch() { // a branch's counters are laid out as those of a switch
			counts[i] = float32(*profile.Count(profile.CaseCounter(b.Last, i)))
		}
		total += counts[i]
	}
	for i := range counts {
		counts[i] /= max(total, 1)
	}
	return counts
}
