import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/** Bytecode that javac never emits: subroutines, every shuffle, wide forms, and ints too big for their type. */
public class Assembled {
    /**
     * Makes a class of version 49, which needs no stack maps, whose applyAsInt has the given code. Words are
     * mnemonics, their operands, "label:" and "catch from to target class". Local 1 is the argument.
     */
    static final class Assembler extends ClassLoader {
        static final Map<String, Integer> OPCODES = new HashMap<>();
        static {
            String table = "0 nop aconst_null 17 sipush 21 iload lload fload dload aload 51 baload "
                + "54 istore lstore fstore dstore astore 84 bastore 87 pop pop2 dup dup_x1 dup_x2 dup2 dup2_x1 dup2_x2 swap iadd "
                + "108 idiv 132 iinc i2l i2f i2d l2i 139 f2i 142 d2i 153 ifeq ifne iflt ifge ifgt ifle "
                + "167 goto jsr ret tableswitch lookupswitch ireturn 178 getstatic putstatic getfield putfield "
                + "184 invokestatic 188 newarray 190 arraylength athrow 194 monitorenter monitorexit "
                + "198 ifnull ifnonnull goto_w jsr_w";
            int opcode = 0;
            for (String word : table.split(" ")) {
                if (Character.isDigit(word.charAt(0))) opcode = Integer.parseInt(word);
                else OPCODES.put(word, opcode++);
            }
        }

        final ByteArrayOutputStream poolBytes = new ByteArrayOutputStream();
        final DataOutputStream pool = new DataOutputStream(poolBytes);
        final Map<String, Integer> labels = new HashMap<>();
        final ByteBuffer code = ByteBuffer.allocate(65535), handlers = ByteBuffer.allocate(1000);
        int constants;
        String[] words;
        int next;

        int utf8(String text) throws IOException {
            pool.write(1);
            pool.writeUTF(text);
            return ++constants;
        }

        int constant(int tag, int... parts) throws IOException {
            pool.write(tag);
            for (int part : parts) pool.writeShort(part);
            return ++constants;
        }

        int type(String name) throws IOException { return constant(7, utf8(name)); }

        int member(int tag, String owner, String name, String descriptor) throws IOException {
            return constant(tag, type(owner), constant(12, utf8(name), utf8(descriptor)));
        }

        int number() { return Integer.parseInt(words[next++]); }

        int label() { return labels.getOrDefault(words[next++], 0); }

        void instruction(String name) throws IOException {
            int at = code.position(), opcode = OPCODES.get(name);
            if (name.matches("[ilfda](load|store)|ret|iinc")) {
                int local = number();
                if (local < 256 && opcode != 132) code.put((byte) opcode).put((byte) local);
                else code.put((byte) 196).put((byte) opcode).putShort((short) local);
                if (opcode == 132) code.putShort((short) number());
                return;
            }
            code.put((byte) opcode);
            if (name.endsWith("switch")) {
                while (code.position() % 4 != 0) code.put((byte) 0);
                code.putInt(label() - at);
                if (opcode == 170) code.putInt(0).putInt(1).putInt(label() - at).putInt(label() - at);
                else code.putInt(2).putInt(0).putInt(label() - at).putInt(2).putInt(label() - at);
            } else if (name.endsWith("_w")) {
                code.putInt(label() - at);
            } else if (name.startsWith("if") || opcode == 167 || opcode == 168) {
                code.putShort((short) (label() - at));
            } else if (opcode == 17) {
                code.putShort((short) number());
            } else if (opcode == 188) {
                code.put((byte) number());
            } else if (opcode >= 178 && opcode <= 184) {
                code.putShort((short) member(opcode == 184 ? 10 : 9, words[next++], words[next++], words[next++]));
            }
        }

        void pass() throws IOException {
            code.clear();
            handlers.clear();
            for (next = 0; next < words.length; ) {
                String word = words[next++];
                switch (word) {
                    case "catch" -> handlers.putShort((short) label()).putShort((short) label()).putShort((short) label())
                        .putShort((short) (words[next++].equals("any") ? 0 : type(words[next - 1])));
                    case "nops" -> code.put(new byte[number()]);
                    default -> {
                        if (word.endsWith(":")) labels.put(word.substring(0, word.length() - 1), code.position());
                        else instruction(word);
                    }
                }
            }
        }

        void method(DataOutputStream out, int flags, String name, String descriptor, byte[] body, int length, int tableLength)
                throws IOException {
            for (int value : new int[] {flags, utf8(name), utf8(descriptor), 1, utf8("Code")}) out.writeShort(value);
            out.writeInt(12 + length + tableLength);
            out.writeShort(8);
            out.writeShort(400);
            out.writeInt(length);
            out.write(body, 0, length);
            out.writeShort(tableLength / 8);
            out.write(handlers.array(), 0, tableLength);
            out.writeShort(0);
        }

        IntUnaryOperator assemble(int flags, String source) throws IOException, ReflectiveOperationException {
            words = source.replace("LOG", "invokestatic Assembled log (I)V")
                .replace("SHOW", "invokestatic Assembled show (Ljava/lang/Object;)V")
                .replace("BOX", "invokestatic Assembled box (I)Ljava/lang/Object;")
                .replace("GC", "invokestatic java/lang/System gc ()V").trim().split("\\s+");
            pass();
            pass();
            ByteArrayOutputStream rest = new ByteArrayOutputStream(), file = new ByteArrayOutputStream();
            DataOutputStream out = new DataOutputStream(rest);
            for (int value : new int[] {0x21, type("Made"), type("Assembled"), 1, type("java/util/function/IntUnaryOperator"), 0, 6}) {
                out.writeShort(value);
            }
            int parent = member(10, "Assembled", "<init>", "()V");
            method(out, 1, "<init>", "()V", new byte[] {42, (byte) 183, (byte) (parent >> 8), (byte) parent, (byte) 177}, 5, 0);
            for (String result : "Z B C S".split(" ")) method(out, 9, "narrow", "(I)" + result, new byte[] {26, (byte) 172}, 2, 0);
            method(out, flags, "applyAsInt", "(I)I", code.array(), code.position(), handlers.position());
            out.writeShort(0);
            out = new DataOutputStream(file);
            out.writeLong(0xCAFEBABE00000031L);
            out.writeShort(constants + 1);
            poolBytes.writeTo(out);
            rest.writeTo(out);
            return (IntUnaryOperator) defineClass("Made", file.toByteArray(), 0, file.size()).getConstructor().newInstance();
        }
    }

    static final List<Object> logged = new ArrayList<>();
    public static boolean staticFlag;
    public static volatile byte staticByte;
    public boolean flag;
    public volatile boolean volatileFlag;
    public char letter;
    public short small;

    public static void log(int value) { logged.add(value); }
    public static void show(Object value) { logged.add(value instanceof Throwable ? value.getClass().getName() : value); }
    public static void logCaller() { log(StackWalker.getInstance().walk(s -> s.skip(1).findFirst()).get().getByteCodeIndex()); }
    public static Object box(int value) { return new StringBuilder().append('#').append(value); }

    static void run(String name, int flags, String source, int... arguments) throws Exception {
        IntUnaryOperator made = new Assembler().assemble(flags, source);
        for (int argument : arguments) {
            logged.clear();
            Object result;
            try {
                result = made.applyAsInt(argument);
            } catch (IllegalMonitorStateException e) {
                result = e.getClass();
            } catch (RuntimeException e) {
                result = e;
            }
            System.out.println(name + "(" + argument + "): " + logged + " " + result);
        }
    }

    static void run(String name, String source, int... arguments) throws Exception { run(name, 1, source, arguments); }

    /** Shuffles values of the given types, deepest first, collects, and prints the stack from the top. */
    static void shuffle(String op, String before, String after) throws Exception {
        StringBuilder source = new StringBuilder();
        for (int i = 0; i < before.length(); i++) {
            source.append(" sipush ").append(i + 1).append(List.of("", " i2l", " i2d", " BOX").get("IJDL".indexOf(before.charAt(i))));
        }
        source.append(' ').append(op).append(" GC");
        for (int i = after.length() - 1; i >= 0; i--) {
            source.append(List.of(" LOG", " l2i LOG", " d2i LOG", " SHOW").get("IJDL".indexOf(after.charAt(i))));
        }
        run(op + " " + before, source + " iload 1 ireturn", 0);
    }

    static void shuffles() throws Exception {
        for (String form : ("pop LI L,pop2 LIL L,pop2 LJ L,swap LI IL,swap IL LI,dup IL ILL,dup_x1 IL LIL,dup_x1 LI ILI,"
                + "dup_x2 ILL LILL,dup_x2 JL LJL,dup2 LI LILI,dup2 D DD,dup2_x1 LIL ILLIL,dup2_x1 LJ JLJ,"
                + "dup2_x2 LIIL ILLIIL,dup2_x2 LIJ JLIJ,dup2_x2 DLI LIDLI,dup2_x2 JD DJD").split(",")) {
            String[] parts = form.split(" ");
            shuffle(parts[0], parts[1], parts[2]);
        }
    }

    static void oddities() throws Exception {
        run("wide", """
            iload 1 istore 300  iload 1 i2l lstore 301  iload 1 i2f fstore 303  iload 1 i2d dstore 304  iload 1 BOX astore 399
            iinc 300 -30000 nop GC
            lload 301 l2i LOG  fload 303 f2i LOG  dload 304 d2i LOG  aload 399 SHOW  iload 300 ireturn""", 7);
        run("goto_w", "goto_w far back: iload 1 ireturn far: nops 40000 iinc 1 1 goto_w back", 1);
        run("narrow results", """
            iload 1 invokestatic Made narrow (I)Z LOG  iload 1 invokestatic Made narrow (I)B LOG
            iload 1 invokestatic Made narrow (I)C LOG  iload 1 invokestatic Made narrow (I)S ireturn""", 2, -1, 0x18081);
        StringBuilder fields = new StringBuilder();
        for (String field : List.of("staticFlag Z", "staticByte B")) {
            fields.append(" iload 1 putstatic Assembled " + field + " getstatic Assembled " + field + " LOG");
        }
        for (String field : List.of("flag Z", "volatileFlag Z", "letter C", "small S")) {
            fields.append(" aload 0 iload 1 putfield Assembled " + field + " aload 0 getfield Assembled " + field + " LOG");
        }
        run("narrow fields", fields + " iload 1 ireturn", 2, -1, 0x18081);
        for (int type : new int[] {4, 8}) {
            run("bastore " + type, "sipush 1 newarray " + type + " dup sipush 0 iload 1 bastore sipush 0 baload ireturn", 2, 3, 384);
        }
        run("loop over a full stack", "sipush 5 BOX again: GC iinc 1 -1 iload 1 ifgt again SHOW iload 1 ireturn", 2);
        run("local of two types", """
            iload 1 ifeq number  sipush 1 BOX astore 2 goto join  number: sipush 12345 istore 2
            join: GC sipush 2 BOX astore 3 sipush 9 i2l lstore 2 GC lload 2 l2i ireturn""", 0, 1);
        run("handler reached by falling", """
            from: sipush 1 iload 1 idiv BOX to: GC SHOW iload 1 ireturn catch from to to any""", 0, 1);
        run("unlock without lock", "aload 0 monitorexit iload 1 ireturn", 0);
        run("unlock null", "aconst_null monitorexit iload 1 ireturn", 0);
        run("unlock in synchronized", 0x21, "aload 0 monitorexit iload 1 ireturn", 0);
        run("synchronized overwrites this", 0x21, "sipush 77 istore 0 GC iload 0 ireturn", 0);
    }

    static void subroutines() throws Exception {
        run("finally", """
            from: sipush 6 iload 1 idiv istore 2 to: jsr finally iload 2 ireturn
            thrown: astore 2 jsr finally aload 2 athrow
            finally: astore 3 GC sipush 1 LOG ret 3
            catch from to thrown any""", 0, 2);
        run("nested", """
            jsr outer sipush 1 LOG jsr outer iload 1 ireturn
            outer: astore 2 sipush 2 LOG jsr inner sipush 3 LOG jsr inner ret 2
            inner: astore 3 iinc 1 1 iload 1 LOG ret 3""", 10);
        run("two levels at once", """
            jsr outer sipush 1 LOG iload 1 ireturn
            outer: astore 2 jsr inner sipush 2 LOG out: ret 2
            inner: astore 3 iload 1 ifne out ret 3""", 0, 1);
        run("left by a jump", """
            again: iinc 1 -1 jsr sub iload 1 ireturn
            sub: astore 2 iload 1 LOG iload 1 ifgt again ret 2""", 3);
        run("left by an exception", """
            from: jsr sub iload 1 ireturn
            sub: astore 2 sipush 6 iload 1 idiv LOG ret 2
            to: SHOW iinc 1 1 goto from
            catch from to to java/lang/ArithmeticException""", 0);
        run("handler inside", """
            jsr sub iinc 1 -1 jsr sub iload 1 ireturn
            sub: astore 2 from: sipush 6 iload 1 idiv LOG to: ret 2
            caught: SHOW goto to
            catch from to caught any""", 1, 0);
        run("switches inside", """
            jsr sub nop iinc 1 1 jsr sub iload 1 ireturn
            sub: astore 2 iload 1 tableswitch other zero one
            zero: sipush 100 LOG  one: sipush 101 LOG goto done
            other: iload 1 lookupswitch done zero two  two: sipush 102 LOG done: ret 2""", 0, 2);
        run("values pass through", """
            sipush 4 BOX iload 1 jsr sub swap SHOW ireturn
            sub: swap sipush 1 iadd swap astore 300 GC ret 300""", 1);
        run("walked", "jsr sub jsr sub iload 1 ireturn sub: astore 2 invokestatic Assembled logCaller ()V ret 2", 0);
        run("never returns", "jsr sub sub: pop iload 1 ireturn", 5);
        run("far", """
            jsr_w sub iinc 1 -1 jsr_w sub iload 1 ireturn
            sub: astore 2 aload 0 ifnull skip iload 1 ifeq skip nops 20000 iload 1 LOG skip: ret 2""", 1, 2);
        run("null inside", "aconst_null astore 3 jsr sub iload 1 ireturn sub: astore 2 aload 3 arraylength LOG ret 2", 0);
        StringBuilder many = new StringBuilder();
        for (int i = 0; i < 40; i++) {
            many.append(" a_: jsr s_ goto c_ s_: astore 2 sipush 1 iload 1 idiv pop ret 2 b_: pop iinc 1 1 c_: catch a_ b_ b_ any"
                .replace("_", Integer.toString(i)));
        }
        run("many in a row", many + " iload 1 ireturn", 0);
    }

    public static Object lock = new Object();
    public static void held(Object object) { logged.add(Thread.holdsLock(object)); }

    /** Calls the code with the lock free and then held, often enough to get hot, and shows what is left locked. */
    static void locking(String name, int flags, String source) throws Exception {
        IntUnaryOperator made = new Assembler().assemble(flags, source.replace("LOCK", "getstatic Assembled lock Ljava/lang/Object;")
            .replace("HELD", "invokestatic Assembled held (Ljava/lang/Object;)V"));
        var outcomes = new java.util.LinkedHashSet<String>();
        for (int round = 0; round < (source.contains("GC") ? 2 : 20); round++) {
            lock = new Object();
            outcomes.add(round % 2 + " " + outcome(made, round % 2));
            synchronized (lock) {
                outcomes.add(round % 2 + " within " + outcome(made, round % 2));
            }
        }
        System.out.println(name + ": " + outcomes);
    }

    static String outcome(IntUnaryOperator made, int argument) {
        logged.clear();
        try {
            log(made.applyAsInt(argument));
        } catch (RuntimeException e) {
            show(e);
        }
        return logged + " " + Thread.holdsLock(lock) + " " + Thread.holdsLock(made);
    }

    static void monitors() throws Exception {
        String divide = " sipush 7 iload 1 idiv ", enter = "LOCK dup astore 2 monitorenter ", exit = " aload 2 monitorexit ";
        locking("returns holding", 1, "LOCK monitorenter LOCK monitorenter GC iload 1 ireturn");
        locking("throws holding", 1, enter + divide + exit + "ireturn");
        locking("exits only", 1, "LOCK monitorexit iload 1 ireturn");
        locking("exits on one path", 1, enter + "iload 1 ifeq end" + exit + "end: iload 1 ireturn");
        locking("exits twice", 1, enter + exit + exit + "iload 1 ireturn");
        locking("local replaced", 1, enter + "aload 0 astore 2" + exit + "iload 1 ireturn");
        locking("crosswise", 1, "LOCK monitorenter aload 0 monitorenter GC LOCK monitorexit LOCK HELD aload 0 monitorexit iload 1 ireturn");
        locking("null", 1, "LOCK monitorenter aconst_null monitorenter iload 1 ireturn");
        locking("catches its return", 1, enter + "iload 1 a: ireturn b: SHOW LOCK HELD" + exit + "sipush 5 ireturn catch a b b any");
        locking("narrow handler", 1, enter + "a:" + divide + "b:" + exit + "ireturn c: pop" + exit
            + "sipush 5 ireturn catch a b c java/lang/NullPointerException");
        locking("synchronized, holding", 0x21, enter + divide + "ireturn");
        locking("lends its own", 0x21, "aload 0 monitorexit aload 0 HELD aload 0 monitorenter" + divide + "ireturn");
        locking("loses its own", 0x21, "aload 0 monitorexit" + divide + "ireturn");
    }

    public static void main(String[] args) throws Exception {
        shuffles();
        oddities();
        subroutines();
        monitors();
    }
}
