package linker

const systemLinkerClass = "jdk/internal/foreign/abi/x64/sysv/SysVx64Linker"

// stackStorage is the type of a VMStorage there.
const stackStorage = 3

// These list registers by their numbers in instructions.
var (
	argumentRegisters = []int32{7, 6, 2, 1, 8, 9, 0} // RDI, RSI, RDX, RCX, R8, R9 and RAX
	resultRegisters   = []int32{0, 2}                // RAX and RDX
)
