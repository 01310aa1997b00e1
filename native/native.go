package native

import (
	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/ccall"
	"github.com/fastjvm/fastjvm/internal/natives/jni"
	"github.com/fastjvm/fastjvm/internal/natives/linker"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func init() { boot.LinkC = link }

func link(vm *boot.VM) boot.CLibraries {
	host := ccall.NewHost(vm.Runtime, vm.Runtime.Tuning.OwnsProcess)
	libraries := jni.New(host, jni.Options{JavaHome: vm.JDK.Home, System: vm.Host, Allocator: vm.Allocator()})
	foreign, freeUpcalls := linker.NewLibrary(host)
	return boot.CLibraries{Natives: []rt.Library{libraries.Library(), foreign}, Bind: libraries.Bind, Close: func() error {
		freeUpcalls()
		return libraries.Close()
	}}
}
