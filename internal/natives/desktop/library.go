// Package desktop lets the parts of java.desktop that are pure Java run in a build that cannot call C. Most of its classes
// call a native as they are initialised, only so that C code can look up their fields.
package desktop

import (
	"strings"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// NewLibrary returns the package's natives.
func NewLibrary() rt.Library {
	return func(class string) rt.Natives {
		switch class {
		case "sun/awt/X11GraphicsEnvironment":
			return rt.Natives{"initDisplay": rt.Proc0(refuseDisplay)}
		case "sun/awt/image/ImagingLib":
			// If this failed, Java would hide why an image cannot be filtered.
			return rt.Natives{"init": rt.Constant(true)}
		case "sun/awt/image/BufImgSurfaceData":
			return rt.Natives{"initIDs": rt.Nothing(), "initRaster": rt.Proc0(refuseDrawing)}
		case "sun/java2d/loops/GraphicsPrimitiveMgr":
			return rt.Natives{"initIDs": rt.Proc0(refuseDrawing)}
		}
		if strings.HasPrefix(class, "java/awt/") || strings.HasPrefix(class, "sun/awt/") || strings.HasPrefix(class, "sun/java2d/") {
			return rt.Natives{"initIDs": rt.Nothing()}
		}
		return nil
	}
}

func refuseDisplay(*rt.Thread) error {
	const advice = "a program that needs none runs with -Djava.awt.headless=true"
	return rt.Errorf("java/awt/AWTError", "%s; %s", rt.WithoutC("open windows on a screen"), advice)
}

func refuseDrawing(*rt.Thread) error {
	return rt.Errorf(rt.UnsatisfiedLinkError, "%s", rt.WithoutC("draw with Graphics2D"))
}
