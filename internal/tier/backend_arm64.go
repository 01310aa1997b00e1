package tier

import (
	"github.com/fastjvm/fastjvm/internal/machine"
	"github.com/fastjvm/fastjvm/internal/machine/arm64"
)

func newBackend(usesExtensions bool) machine.Backend {
	if usesExtensions {
		return arm64.ForThisProcessor()
	}
	return arm64.Backend{}
}
