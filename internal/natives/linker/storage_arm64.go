package linker

const systemLinkerClass = "jdk/internal/foreign/abi/aarch64/linux/LinuxAArch64Linker"

// stackStorage is the type of a VMStorage there.
const stackStorage = 2

// These list registers by their numbers in instructions.
var (
	argumentRegisters = []int32{0, 1, 2, 3, 4, 5, 6, 7, 8}
	resultRegisters   = []int32{0, 1}
)
