package classfile

// An Opcode is the first byte of an instruction.
type Opcode uint8

// The opcodes of JVMS chapter 6, in their numeric order.
const (
	Nop Opcode = iota
	AconstNull
	IconstM1
	Iconst0
	Iconst1
	Iconst2
	Iconst3
	Iconst4
	Iconst5
	Lconst0
	Lconst1
	Fconst0
	Fconst1
	Fconst2
	Dconst0
	Dconst1
	Bipush
	Sipush
	Ldc
	LdcW
	Ldc2W
	Iload
	Lload
	Fload
	Dload
	Aload
	Iload0
	Iload1
	Iload2
	Iload3
	Lload0
	Lload1
	Lload2
	Lload3
	Fload0
	Fload1
	Fload2
	Fload3
	Dload0
	Dload1
	Dload2
	Dload3
	Aload0
	Aload1
	Aload2
	Aload3
	Iaload
	Laload
	Faload
	Daload
	Aaload
	Baload
	Caload
	Saload
	Istore
	Lstore
	Fstore
	Dstore
	Astore
	Istore0
	Istore1
	Istore2
	Istore3
	Lstore0
	Lstore1
	Lstore2
	Lstore3
	Fstore0
	Fstore1
	Fstore2
	Fstore3
	Dstore0
	Dstore1
	Dstore2
	Dstore3
	Astore0
	Astore1
	Astore2
	Astore3
	Iastore
	Lastore
	Fastore
	Dastore
	Aastore
	Bastore
	Castore
	Sastore
	Pop
	Pop2
	Dup
	DupX1
	DupX2
	Dup2
	Dup2X1
	Dup2X2
	Swap
	Iadd
	Ladd
	Fadd
	Dadd
	Isub
	Lsub
	Fsub
	Dsub
	Imul
	Lmul
	Fmul
	Dmul
	Idiv
	Ldiv
	Fdiv
	Ddiv
	Irem
	Lrem
	Frem
	Drem
	Ineg
	Lneg
	Fneg
	Dneg
	Ishl
	Lshl
	Ishr
	Lshr
	Iushr
	Lushr
	Iand
	Land
	Ior
	Lor
	Ixor
	Lxor
	Iinc
	I2l
	I2f
	I2d
	L2i
	L2f
	L2d
	F2i
	F2l
	F2d
	D2i
	D2l
	D2f
	I2b
	I2c
	I2s
	Lcmp
	Fcmpl
	Fcmpg
	Dcmpl
	Dcmpg
	Ifeq
	Ifne
	Iflt
	Ifge
	Ifgt
	Ifle
	IfIcmpeq
	IfIcmpne
	IfIcmplt
	IfIcmpge
	IfIcmpgt
	IfIcmple
	IfAcmpeq
	IfAcmpne
	Goto
	Jsr
	Ret
	Tableswitch
	Lookupswitch
	Ireturn
	Lreturn
	Freturn
	Dreturn
	Areturn
	Return
	Getstatic
	Putstatic
	Getfield
	Putfield
	Invokevirtual
	Invokespecial
	Invokestatic
	Invokeinterface
	Invokedynamic
	New
	Newarray
	Anewarray
	Arraylength
	Athrow
	Checkcast
	Instanceof
	Monitorenter
	Monitorexit
	Wide
	Multianewarray
	Ifnull
	Ifnonnull
	GotoW
	JsrW
)

// String returns the mnemonic, or "" for a byte that is no opcode.
func (op Opcode) String() string { return opcodes[op].name }

// Effect returns the types that an instruction pops, deepest first, and pushes, a letter each.
// fixed is false if they depend on its operand or on what the stack holds.
func (op Opcode) Effect() (pops, pushes string, fixed bool) {
	info := &opcodes[op]
	return info.pops, info.pushes, info.pops != varies
}

const varies = "*"

var opcodes = [256]struct {
	name         string
	pops, pushes string
	length       uint8 // 0 if it varies
}{
	Nop:             {"nop", "", "", 1},
	AconstNull:      {"aconst_null", "", "L", 1},
	IconstM1:        {"iconst_m1", "", "I", 1},
	Iconst0:         {"iconst_0", "", "I", 1},
	Iconst1:         {"iconst_1", "", "I", 1},
	Iconst2:         {"iconst_2", "", "I", 1},
	Iconst3:         {"iconst_3", "", "I", 1},
	Iconst4:         {"iconst_4", "", "I", 1},
	Iconst5:         {"iconst_5", "", "I", 1},
	Lconst0:         {"lconst_0", "", "J", 1},
	Lconst1:         {"lconst_1", "", "J", 1},
	Fconst0:         {"fconst_0", "", "F", 1},
	Fconst1:         {"fconst_1", "", "F", 1},
	Fconst2:         {"fconst_2", "", "F", 1},
	Dconst0:         {"dconst_0", "", "D", 1},
	Dconst1:         {"dconst_1", "", "D", 1},
	Bipush:          {"bipush", "", "I", 2},
	Sipush:          {"sipush", "", "I", 3},
	Ldc:             {"ldc", varies, "", 2},
	LdcW:            {"ldc_w", varies, "", 3},
	Ldc2W:           {"ldc2_w", varies, "", 3},
	Iload:           {"iload", "", "I", 2},
	Lload:           {"lload", "", "J", 2},
	Fload:           {"fload", "", "F", 2},
	Dload:           {"dload", "", "D", 2},
	Aload:           {"aload", "", "L", 2},
	Iload0:          {"iload_0", "", "I", 1},
	Iload1:          {"iload_1", "", "I", 1},
	Iload2:          {"iload_2", "", "I", 1},
	Iload3:          {"iload_3", "", "I", 1},
	Lload0:          {"lload_0", "", "J", 1},
	Lload1:          {"lload_1", "", "J", 1},
	Lload2:          {"lload_2", "", "J", 1},
	Lload3:          {"lload_3", "", "J", 1},
	Fload0:          {"fload_0", "", "F", 1},
	Fload1:          {"fload_1", "", "F", 1},
	Fload2:          {"fload_2", "", "F", 1},
	Fload3:          {"fload_3", "", "F", 1},
	Dload0:          {"dload_0", "", "D", 1},
	Dload1:          {"dload_1", "", "D", 1},
	Dload2:          {"dload_2", "", "D", 1},
	Dload3:          {"dload_3", "", "D", 1},
	Aload0:          {"aload_0", "", "L", 1},
	Aload1:          {"aload_1", "", "L", 1},
	Aload2:          {"aload_2", "", "L", 1},
	Aload3:          {"aload_3", "", "L", 1},
	Iaload:          {"iaload", "LI", "I", 1},
	Laload:          {"laload", "LI", "J", 1},
	Faload:          {"faload", "LI", "F", 1},
	Daload:          {"daload", "LI", "D", 1},
	Aaload:          {"aaload", "LI", "L", 1},
	Baload:          {"baload", "LI", "I", 1},
	Caload:          {"caload", "LI", "I", 1},
	Saload:          {"saload", "LI", "I", 1},
	Istore:          {"istore", "I", "", 2},
	Lstore:          {"lstore", "J", "", 2},
	Fstore:          {"fstore", "F", "", 2},
	Dstore:          {"dstore", "D", "", 2},
	Astore:          {"astore", "L", "", 2},
	Istore0:         {"istore_0", "I", "", 1},
	Istore1:         {"istore_1", "I", "", 1},
	Istore2:         {"istore_2", "I", "", 1},
	Istore3:         {"istore_3", "I", "", 1},
	Lstore0:         {"lstore_0", "J", "", 1},
	Lstore1:         {"lstore_1", "J", "", 1},
	Lstore2:         {"lstore_2", "J", "", 1},
	Lstore3:         {"lstore_3", "J", "", 1},
	Fstore0:         {"fstore_0", "F", "", 1},
	Fstore1:         {"fstore_1", "F", "", 1},
	Fstore2:         {"fstore_2", "F", "", 1},
	Fstore3:         {"fstore_3", "F", "", 1},
	Dstore0:         {"dstore_0", "D", "", 1},
	Dstore1:         {"dstore_1", "D", "", 1},
	Dstore2:         {"dstore_2", "D", "", 1},
	Dstore3:         {"dstore_3", "D", "", 1},
	Astore0:         {"astore_0", "L", "", 1},
	Astore1:         {"astore_1", "L", "", 1},
	Astore2:         {"astore_2", "L", "", 1},
	Astore3:         {"astore_3", "L", "", 1},
	Iastore:         {"iastore", "LII", "", 1},
	Lastore:         {"lastore", "LIJ", "", 1},
	Fastore:         {"fastore", "LIF", "", 1},
	Dastore:         {"dastore", "LID", "", 1},
	Aastore:         {"aastore", "LIL", "", 1},
	Bastore:         {"bastore", "LII", "", 1},
	Castore:         {"castore", "LII", "", 1},
	Sastore:         {"sastore", "LII", "", 1},
	Pop:             {"pop", varies, "", 1},
	Pop2:            {"pop2", varies, "", 1},
	Dup:             {"dup", varies, "", 1},
	DupX1:           {"dup_x1", varies, "", 1},
	DupX2:           {"dup_x2", varies, "", 1},
	Dup2:            {"dup2", varies, "", 1},
	Dup2X1:          {"dup2_x1", varies, "", 1},
	Dup2X2:          {"dup2_x2", varies, "", 1},
	Swap:            {"swap", varies, "", 1},
	Iadd:            {"iadd", "II", "I", 1},
	Ladd:            {"ladd", "JJ", "J", 1},
	Fadd:            {"fadd", "FF", "F", 1},
	Dadd:            {"dadd", "DD", "D", 1},
	Isub:            {"isub", "II", "I", 1},
	Lsub:            {"lsub", "JJ", "J", 1},
	Fsub:            {"fsub", "FF", "F", 1},
	Dsub:            {"dsub", "DD", "D", 1},
	Imul:            {"imul", "II", "I", 1},
	Lmul:            {"lmul", "JJ", "J", 1},
	Fmul:            {"fmul", "FF", "F", 1},
	Dmul:            {"dmul", "DD", "D", 1},
	Idiv:            {"idiv", "II", "I", 1},
	Ldiv:            {"ldiv", "JJ", "J", 1},
	Fdiv:            {"fdiv", "FF", "F", 1},
	Ddiv:            {"ddiv", "DD", "D", 1},
	Irem:            {"irem", "II", "I", 1},
	Lrem:            {"lrem", "JJ", "J", 1},
	Frem:            {"frem", "FF", "F", 1},
	Drem:            {"drem", "DD", "D", 1},
	Ineg:            {"ineg", "I", "I", 1},
	Lneg:            {"lneg", "J", "J", 1},
	Fneg:            {"fneg", "F", "F", 1},
	Dneg:            {"dneg", "D", "D", 1},
	Ishl:            {"ishl", "II", "I", 1},
	Lshl:            {"lshl", "JI", "J", 1},
	Ishr:            {"ishr", "II", "I", 1},
	Lshr:            {"lshr", "JI", "J", 1},
	Iushr:           {"iushr", "II", "I", 1},
	Lushr:           {"lushr", "JI", "J", 1},
	Iand:            {"iand", "II", "I", 1},
	Land:            {"land", "JJ", "J", 1},
	Ior:             {"ior", "II", "I", 1},
	Lor:             {"lor", "JJ", "J", 1},
	Ixor:            {"ixor", "II", "I", 1},
	Lxor:            {"lxor", "JJ", "J", 1},
	Iinc:            {"iinc", "", "", 3},
	I2l:             {"i2l", "I", "J", 1},
	I2f:             {"i2f", "I", "F", 1},
	I2d:             {"i2d", "I", "D", 1},
	L2i:             {"l2i", "J", "I", 1},
	L2f:             {"l2f", "J", "F", 1},
	L2d:             {"l2d", "J", "D", 1},
	F2i:             {"f2i", "F", "I", 1},
	F2l:             {"f2l", "F", "J", 1},
	F2d:             {"f2d", "F", "D", 1},
	D2i:             {"d2i", "D", "I", 1},
	D2l:             {"d2l", "D", "J", 1},
	D2f:             {"d2f", "D", "F", 1},
	I2b:             {"i2b", "I", "I", 1},
	I2c:             {"i2c", "I", "I", 1},
	I2s:             {"i2s", "I", "I", 1},
	Lcmp:            {"lcmp", "JJ", "I", 1},
	Fcmpl:           {"fcmpl", "FF", "I", 1},
	Fcmpg:           {"fcmpg", "FF", "I", 1},
	Dcmpl:           {"dcmpl", "DD", "I", 1},
	Dcmpg:           {"dcmpg", "DD", "I", 1},
	Ifeq:            {"ifeq", "I", "", 3},
	Ifne:            {"ifne", "I", "", 3},
	Iflt:            {"iflt", "I", "", 3},
	Ifge:            {"ifge", "I", "", 3},
	Ifgt:            {"ifgt", "I", "", 3},
	Ifle:            {"ifle", "I", "", 3},
	IfIcmpeq:        {"if_icmpeq", "II", "", 3},
	IfIcmpne:        {"if_icmpne", "II", "", 3},
	IfIcmplt:        {"if_icmplt", "II", "", 3},
	IfIcmpge:        {"if_icmpge", "II", "", 3},
	IfIcmpgt:        {"if_icmpgt", "II", "", 3},
	IfIcmple:        {"if_icmple", "II", "", 3},
	IfAcmpeq:        {"if_acmpeq", "LL", "", 3},
	IfAcmpne:        {"if_acmpne", "LL", "", 3},
	Goto:            {"goto", "", "", 3},
	Jsr:             {"jsr", varies, "", 3},
	Ret:             {"ret", "", "", 2},
	Tableswitch:     {"tableswitch", "I", "", 0},
	Lookupswitch:    {"lookupswitch", "I", "", 0},
	Ireturn:         {"ireturn", "I", "", 1},
	Lreturn:         {"lreturn", "J", "", 1},
	Freturn:         {"freturn", "F", "", 1},
	Dreturn:         {"dreturn", "D", "", 1},
	Areturn:         {"areturn", "L", "", 1},
	Return:          {"return", "", "", 1},
	Getstatic:       {"getstatic", varies, "", 3},
	Putstatic:       {"putstatic", varies, "", 3},
	Getfield:        {"getfield", varies, "", 3},
	Putfield:        {"putfield", varies, "", 3},
	Invokevirtual:   {"invokevirtual", varies, "", 3},
	Invokespecial:   {"invokespecial", varies, "", 3},
	Invokestatic:    {"invokestatic", varies, "", 3},
	Invokeinterface: {"invokeinterface", varies, "", 5},
	Invokedynamic:   {"invokedynamic", varies, "", 5},
	New:             {"new", "", "L", 3},
	Newarray:        {"newarray", "I", "L", 2},
	Anewarray:       {"anewarray", "I", "L", 3},
	Arraylength:     {"arraylength", "L", "I", 1},
	Athrow:          {"athrow", "L", "", 1},
	Checkcast:       {"checkcast", "L", "L", 3},
	Instanceof:      {"instanceof", "L", "I", 3},
	Monitorenter:    {"monitorenter", "L", "", 1},
	Monitorexit:     {"monitorexit", "L", "", 1},
	Wide:            {"wide", varies, "", 0},
	Multianewarray:  {"multianewarray", varies, "", 4},
	Ifnull:          {"ifnull", "L", "", 3},
	Ifnonnull:       {"ifnonnull", "L", "", 3},
	GotoW:           {"goto_w", "", "", 5},
	JsrW:            {"jsr_w", varies, "", 5},
}
