/** A register machine with packed instructions in fields, and a tape machine over characters. */
public class RegisterAndTape {
    private final long[] registers = new long[4];
    private final int[] code = {0x0101, 0x1121, 0x2212, 0x0221, 0x3000, 0x4000, 0x5000};
    private int pc;

    boolean step() {
        int word = code[pc++];
        int a = (word >> 8) & 15, b = (word >> 4) & 15, c = word & 15;
        switch (word >>> 12) {
            case 0 -> registers[a] = registers[b] + registers[c];
            case 1 -> registers[a] = registers[b] ^ registers[c];
            case 2 -> registers[a] = registers[b] << c;
            case 3 -> registers[a]--;
            case 4 -> pc = registers[a] > 0 ? c : pc;
            default -> {
                return false;
            }
        }
        return true;
    }

    static int tape(char[] program) {
        byte[] cells = new byte[16];
        int pointer = 0, depth = 0;
        int[] loops = new int[8];
        for (int ip = 0; ip < program.length; ip++) {
            switch (program[ip]) {
                case '>' -> pointer++;
                case '<' -> pointer--;
                case '+' -> cells[pointer]++;
                case '-' -> cells[pointer]--;
                case '[' -> loops[depth++] = ip;
                default -> {
                    if (cells[pointer] != 0) {
                        ip = loops[depth - 1];
                    } else {
                        depth--;
                    }
                }
            }
        }
        return cells[2];
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int round = 0; round < 30; round++) {
            RegisterAndTape machine = new RegisterAndTape();
            machine.registers[0] = 7000 + round;
            while (machine.step()) {
                sum += machine.pc;
            }
            sum += machine.registers[1] + tape("+++++++++++++++++++++++++++++++++++++++++[>-[>+++>+<<-]<-]".toCharArray());
        }
        System.out.println(sum);
    }
}
