package tier

import (
	"github.com/fastjvm/fastjvm/internal/machine"
	"github.com/fastjvm/fastjvm/internal/machine/amd64"
)

func newBackend(usesExtensions bool) machine.Backend {
	if usesExtensions {
		return amd64.ForThisProcessor()
	}
	return amd64.Backend{}
}
