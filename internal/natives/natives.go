// Package natives joins the native methods of the JDK, which are written in Go with a package for each area.
//
// A class belongs to one area. Its natives are looked up when a method is first called,
// so an area costs nothing until it is used.
package natives

import (
	"slices"
	"sync"

	"github.com/fastjvm/fastjvm/internal/natives/channels"
	"github.com/fastjvm/fastjvm/internal/natives/desktop"
	"github.com/fastjvm/fastjvm/internal/natives/files"
	"github.com/fastjvm/fastjvm/internal/natives/filesystem"
	"github.com/fastjvm/fastjvm/internal/natives/instrument"
	"github.com/fastjvm/fastjvm/internal/natives/invoke"
	"github.com/fastjvm/fastjvm/internal/natives/lang"
	"github.com/fastjvm/fastjvm/internal/natives/loading"
	"github.com/fastjvm/fastjvm/internal/natives/management"
	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/natives/network"
	"github.com/fastjvm/fastjvm/internal/natives/platform"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/natives/process"
	"github.com/fastjvm/fastjvm/internal/natives/reflection"
	"github.com/fastjvm/fastjvm/internal/natives/services"
	"github.com/fastjvm/fastjvm/internal/natives/unsafeops"
	"github.com/fastjvm/fastjvm/internal/natives/zip"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// Parts are what the natives share with the rest of a VM.
type Parts struct {
	Host      *posix.Host
	Allocator *memory.Allocator
	Agents    *instrument.Agents
	Flags     *management.Flags
	// Commands, unless nil, has the natives of DiagnosticCommandMBean.
	Commands rt.Library
}

// NewLibrary returns every native method, for one VM whose image is the file at imagePath.
// ofC has those that load and call C libraries, and come first. A static build has none.
func NewLibrary(imagePath string, settings platform.Settings, parts Parts, ofC []rt.Library) rt.Library {
	host, allocator := parts.Host, parts.Allocator
	areas := append(slices.Clip(ofC),
		lang.NewLibrary(allocator),
		loading.NewLibrary(imagePath),
		platform.NewLibrary(settings, host, allocator),
		reflection.NewLibrary(),
		invoke.NewLibrary(),
		unsafeops.NewLibrary(allocator),
		files.NewLibrary(host),
		filesystem.NewLibrary(host),
		channels.NewLibrary(host, allocator),
		network.NewLibrary(host),
		zip.NewLibrary(),
		process.NewLibrary(host),
		management.NewLibrary(parts.Flags),
		services.NewLibrary(host),
		parts.Agents.Natives,
	)
	if parts.Commands != nil {
		areas = append(areas, parts.Commands)
	}
	if ofC == nil {
		areas = append(areas, desktop.NewLibrary())
	}
	return join(areas...)
}

// join asks each area in turn, and remembers the answer, since an area builds it anew each time.
func join(areas ...rt.Library) rt.Library {
	var byClass sync.Map
	return func(class string) rt.Natives {
		if known, ok := byClass.Load(class); ok {
			return known.(rt.Natives)
		}
		for _, area := range areas {
			if natives := area(class); natives != nil {
				byClass.Store(class, natives)
				return natives
			}
		}
		return nil
	}
}
