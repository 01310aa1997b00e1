/** A stack machine that dispatches on int opcodes, with its state in locals. */
public class OpcodeStack {
    static final int PUSH = 0, LOAD = 1, STORE = 2, ADD = 3, MUL = 4, REM = 5, DUP = 6, LESS = 7, BRANCH = 8;

    static int run(int[] code) {
        int[] stack = new int[16], variables = new int[4];
        int pc = 0, sp = 0;
        while (pc < code.length) {
            int op = code[pc++];
            switch (op) {
                case PUSH -> stack[sp++] = code[pc++];
                case LOAD -> stack[sp++] = variables[code[pc++]];
                case STORE -> variables[code[pc++]] = stack[--sp];
                case ADD -> {
                    sp--;
                    stack[sp - 1] += stack[sp];
                }
                case MUL -> {
                    int b = stack[--sp], a = stack[--sp];
                    stack[sp++] = a * b;
                }
                case REM -> {
                    int b = stack[--sp];
                    stack[sp - 1] = stack[sp - 1] % b;
                }
                case DUP -> {
                    stack[sp] = stack[sp - 1];
                    sp++;
                }
                case LESS -> {
                    sp--;
                    stack[sp - 1] = stack[sp - 1] < stack[sp] ? 1 : 0;
                }
                case BRANCH -> pc = stack[--sp] != 0 ? code[pc] : pc + 1;
                default -> throw new IllegalStateException("opcode " + op);
            }
        }
        return variables[1];
    }

    public static void main(String[] args) {
        int[] program = {
            LOAD, 1, PUSH, 31, MUL, LOAD, 0, ADD, PUSH, 65521, REM, STORE, 1,
            LOAD, 0, PUSH, 1, ADD, DUP, STORE, 0, PUSH, 460000, LESS, BRANCH, 0,
        };
        System.out.println(run(program));
    }
}
