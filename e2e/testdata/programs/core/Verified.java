import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.ByteBuffer;
import java.util.*;

/** What the verifier refuses, in which words, and when. */
public class Verified {
    /**
     * Assembles a class with one method. The source is its name, its descriptor and then words: mnemonics, their operands,
     * "label:", "catch from to target class" and "frame locals stack", each a list of types with commas, or a dash.
     */
    static final class Assembler {
        static final Map<String, Integer> OPCODES = new HashMap<>();
        static {
            int opcode = 0;
            for (String word : ("0 nop aconst_null 3 iconst_0 9 lconst_0 11 fconst_0 18 ldc 21 iload lload fload dload aload 46 iaload 50 aaload baload "
                + "54 istore lstore fstore dstore astore 79 iastore 83 aastore 87 pop pop2 dup dup_x1 dup_x2 dup2 dup2_x1 dup2_x2 swap iadd "
                + "153 ifeq 165 if_acmpeq 167 goto jsr ret 172 ireturn 176 areturn return getstatic putstatic getfield putfield invokevirtual "
                + "invokespecial invokestatic 187 new newarray anewarray arraylength athrow checkcast 194 monitorenter 198 ifnull 203 illegal").split(" ")) {
                if (Character.isDigit(word.charAt(0))) opcode = Integer.parseInt(word);
                else OPCODES.put(word, opcode++);
            }
        }

        final ByteArrayOutputStream poolBytes = new ByteArrayOutputStream();
        final DataOutputStream pool = new DataOutputStream(poolBytes);
        final Map<String, Integer> labels = new HashMap<>();
        final ByteBuffer code = ByteBuffer.allocate(999), handlers = ByteBuffer.allocate(99), frames = ByteBuffer.allocate(999);
        Iterator<String> words;
        int constants, frameCount, lastFrame;

        short utf8(String text) throws IOException {
            pool.write(1);
            pool.writeUTF(text);
            return (short) ++constants;
        }

        short constant(int tag, int... parts) throws IOException {
            pool.write(tag);
            for (int part : parts) pool.writeShort(part);
            return (short) ++constants;
        }

        short type(String name) throws IOException { return constant(7, utf8(name)); }

        short label(String name) { return labels.getOrDefault(name, 0).shortValue(); }

        void types(String list) throws IOException {
            String[] types = list.equals("-") ? new String[0] : list.split(",");
            frames.putShort((short) types.length);
            for (String type : types) {
                int tag = List.of("top", "I", "F", "D", "J", "null", "this").indexOf(type);
                if (tag >= 0) frames.put((byte) tag);
                else if (type.startsWith("@")) frames.put((byte) 8).putShort(label(type.substring(1)));
                else frames.put((byte) 7).putShort(type(type));
            }
        }

        void word(String word) throws IOException {
            int at = code.position(), op = OPCODES.getOrDefault(word, -1);
            if (op >= 0) code.put((byte) op);
            if (word.endsWith(":")) labels.put(word.replace(":", ""), at);
            else if (word.equals("catch")) handlers.putShort(label(words.next())).putShort(label(words.next())).putShort(label(words.next())).putShort(type(words.next()));
            else if (word.equals("frame")) {
                frames.put((byte) 255).putShort((short) (at - lastFrame - 1));
                types(words.next());
                types(words.next());
                lastFrame = at;
                frameCount++;
            }
            else if (op < 0) throw new IllegalArgumentException(word);
            else if (op == 18) code.put((byte) constant(8, utf8(words.next())));
            else if (op >= 21 && op <= 25 || op >= 54 && op <= 58 || op == 169 || op == 188) code.put(Byte.parseByte(words.next()));
            else if (op >= 153 && op <= 168 || op == 198) code.putShort((short) (label(words.next()) - at));
            else if (op >= 178 && op <= 184) code.putShort(constant(op < 182 ? 9 : 10, type(words.next()), constant(12, utf8(words.next()), utf8(words.next()))));
            else if (op == 187 || op == 189 || op == 192) code.putShort(type(words.next()));
        }

        byte[] assemble(int version, int flags, String name, String parent, List<String> interfaces, String source) throws IOException {
            List<String> all = List.of(source.replace("$", "java/lang/").split(" "));
            for (int pass = 0; pass < 2; pass++) {
                List.of(code, handlers, frames).forEach(ByteBuffer::clear);
                frameCount = 0;
                lastFrame = -1;
                for (words = all.listIterator(2); words.hasNext(); ) word(words.next());
            }
            ByteBuffer rest = ByteBuffer.allocate(9999).putShort((short) flags).putShort(type(name)).putShort(type(parent)).putShort((short) interfaces.size());
            for (String implemented : interfaces) rest.putShort(type(implemented));
            rest.putShort((short) 0).putShort((short) 1).putShort((short) (all.get(0).equals("test") ? 9 : 1)).putShort(utf8(all.get(0))).putShort(utf8(all.get(1)));
            rest.putShort((short) 1).putShort(utf8("Code")).putInt(20 + code.position() + handlers.position() + frames.position());
            rest.putShort((short) 4).putShort((short) 4).putInt(code.position()).put(code.flip()).putShort((short) (handlers.position() / 8)).put(handlers.flip());
            rest.putShort((short) 1).putShort(utf8("StackMapTable")).putInt(2 + frames.position()).putShort((short) frameCount).put(frames.flip()).putShort((short) 0);
            return ByteBuffer.allocate(10 + poolBytes.size() + rest.position())
                .putInt(0xCAFEBABE).putInt(version).putShort((short) (constants + 1)).put(poolBytes.toByteArray()).put(rest.flip()).array();
        }
    }

    static final class Loader extends ClassLoader {
        Class<?> define(int version, int flags, String name, String parent, List<String> interfaces, String source) throws IOException {
            byte[] bytes = new Assembler().assemble(version, flags, name, parent, interfaces, source);
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    static final String CASES = """
        test ()V pop return
        test ()V lconst_0 lconst_0 iconst_0 return
        test ()V iconst_0 fconst_0 iadd return
        test ()V nop
        test ()V illegal
        test ()V return nop return
        test ()V iload 0 return
        test ()V iload 4 return
        test ()V lconst_0 lstore 3 return
        test (I)V aload 0 return
        test (J)V iconst_0 istore 1 lload 0 return
        test (J)V lload 0 pop return
        test (J)V lload 0 iconst_0 swap return
        test (J)V iconst_0 lload 0 dup_x2 return
        test (J)V lload 0 iconst_0 dup_x2 pop pop2 pop return
        test ()I return
        test ()V iconst_0 ireturn
        test ()I aconst_null areturn
        test (L$Object;)L$String; aload 0 areturn
        test (L$Object;)L$Runnable; aload 0 areturn
        test ([I)L$Runnable; aload 0 areturn
        test ([L$String;)L$Runnable; aload 0 areturn
        test ([L$String;)LMissing; aload 0 areturn
        test ([[I)[L$Runnable; aload 0 areturn
        test ()V lload 3 return
        test ()V lload 0 return
        test ([I)L$Cloneable; aload 0 areturn
        test ([I)[L$Object; aload 0 areturn
        test ([[I)[L$Cloneable; aload 0 areturn
        test ([Z)[B aload 0 areturn
        test ([L$Object;)[L$String; aload 0 areturn
        test (LMissing;)L$Runnable; aload 0 areturn
        test (LMissing;)L$Number; aload 0 areturn
        test (L$String;)LMissing; aload 0 areturn
        test ([I)LMissing; aload 0 areturn
        test ()LMissing; aconst_null areturn
        test ([B)V aload 0 iconst_0 iaload return
        test ([Z)V aload 0 iconst_0 baload return
        test ([I)V aload 0 iconst_0 aaload return
        test ([I)V aload 0 iconst_0 aconst_null aastore return
        test (L$Object;)V aload 0 arraylength return
        test ()V iconst_0 newarray 3 return
        test ()V new [I return
        test ()V ldc text athrow
        test (L$Object;)V aload 0 invokevirtual $String length ()I return
        test (L$Object;)V aload 0 invokestatic $Long valueOf (L$String;)L$Long; return
        test (L$Object;)V aload 0 getfield $Integer value I return
        test (L$Object;)V aload 0 putstatic Case text L$String; return
        test (L$Object;)V aload 0 invokevirtual $Object clone ()L$Object; return
        test ([I)V aload 0 invokevirtual $Object clone ()L$Object; return
        test (LCase;)V aload 0 getfield java/util/AbstractList modCount I return
        test (Ljava/util/ArrayList;)V aload 0 getfield java/util/AbstractList modCount I return
        test (Ljava/util/ArrayList;)V aload 0 iconst_0 putfield java/util/AbstractList modCount I return
        test ()V new java/util/AbstractList invokespecial java/util/AbstractList <init> ()V return
        test (L$String;)V aload 0 invokespecial $String length ()I return
        test (L$String;)V aload 0 invokespecial $Object hashCode ()I return
        test ()V new $Object invokevirtual $Object hashCode ()I return
        test ()V new $String invokespecial $Object <init> ()V return
        test ()V new $Object invokevirtual $Object <init> ()V return
        test ()V new $Object dup invokespecial $Object <init> ()V invokespecial $Object <init> ()V return
        test ()V new $Object checkcast $Object return
        test ()V new $Object monitorenter return
        test ()V n: new $Object l: frame - @n iconst_0 ifeq l return
        test ()V new $Object astore 0 aload 0 invokespecial $Object <init> ()V aload 0 invokevirtual $Object hashCode ()I return
        <init> ()V return
        <init> ()V aload 0 invokespecial $Object <init> ()V return
        <init> ()V aload 0 invokespecial java/util/AbstractList <init> ()V return
        <init> ()V aload 0 iconst_0 putfield java/util/AbstractList modCount I return
        <init> ()V aconst_null astore 0 goto l l: frame - - return
        <init> ()V a: aload 0 invokespecial java/util/AbstractList <init> ()V b: return h: frame - $Error return catch a b h $Error
        <init> ()V a: aload 0 invokespecial java/util/AbstractList <init> ()V b: return h: frame this $Error athrow catch a b h $Error
        test ()V goto l l: return
        test ()V iconst_0 iconst_0 ifeq l pop l: frame - - return
        test (I)V aconst_null iload 0 ifeq l pop iconst_0 l: frame I I return
        test (I)V aconst_null astore 0 frame I - return
        test (IL$Long;L$Byte;)L$Number; aload 1 iload 0 ifeq l pop aload 2 l: frame - $Number areturn
        test (IL$Long;L$Byte;)L$Long; aload 1 iload 0 ifeq l pop aload 2 l: frame - $Number areturn
        test (I[L$Long;[L$Byte;)[L$Number; aload 1 iload 0 ifeq l pop aload 2 l: frame - [L$Number; areturn
        test (I[I[F)V aload 1 iload 0 ifeq l pop aload 2 l: frame - $Object arraylength return
        test ()V a: nop b: return h: frame - $String return catch a b h $String
        test ()V a: nop b: return h: frame - $Object return catch a b h Missing
        test (L$Object;)V a: iconst_0 istore 0 b: return h: frame $Object $Error aload 0 return catch a b h $Error
        test (L$Object;)V a: iconst_0 istore 0 nop b: return h: frame $Object $Error aload 0 return catch a b h $Error
        test (I)V jsr s iload 0 ldc text astore 0 jsr t return s: astore 1 ret 1 t: astore 1 ret 1
        test (I)V jsr s iload 0 istore 0 ldc text astore 0 jsr s aload 0 return s: astore 1 ret 1
        test (I)V jsr s iload 0 return s: astore 1 aconst_null astore 0 ret 1
        test (I)V jsr s iload 0 return s: astore 1 jsr t ret 1 t: astore 2 aconst_null astore 0 ret 2
        test (I)V jsr s return s: astore 1 jsr t return t: astore 2 ret 1
        test (I)V jsr s ret 1 s: astore 1 ret 1
        test (I)V jsr s return s: astore 1 aload 1 return
        test (I)V jsr s return s: astore 1 ret 0
        test (I)V jsr s return s: astore 1 jsr s ret 1
        test (I)V jsr s return s: astore 1 iload 0 ifeq l ret 1 l: ret 1
        test (I)V new $Object astore 2 jsr s aload 2 return s: astore 1 ret 1
        test (I)V goto l s: astore 1 ret 1 l: jsr s
        """;

    interface Attempt { void run() throws Throwable; }

    static String outcome(Attempt attempt) {
        try {
            attempt.run();
            return "accepted";
        } catch (Throwable e) {
            return e.toString().lines().findFirst().get().replace("java.lang.", "").replaceFirst("\\(class: .*?signature: \\S* ", "(old) ");
        }
    }

    public static void main(String[] args) throws Exception {
        for (String source : CASES.split("\n")) {
            System.out.println(source);
            String last = "";
            for (int version : new int[] {49, 50, 52}) {
                String now = outcome(() -> new Loader().define(version, 0x21, "Case", "java/util/AbstractList", List.of(), source).getConstructors());
                if (!now.equals(last)) System.out.println("    " + version + " " + (last = now));
            }
        }

        // No way of running a method gets past the verifier, the second time either.
        String object = "java/lang/Object";
        Loader loader = new Loader();
        Class<?> bad = loader.define(52, 0x21, "Bad", object, List.of(), "test ()V pop return");
        loader.define(52, 0x601, "BadStatic", object, List.of(), "test ()V pop return");
        loader.define(52, 0x601, "BadDefault", object, List.of(), "run ()V pop return");
        Class<?> caller = loader.define(52, 0x21, "Caller", object, List.of(), "test ()V invokestatic Bad test ()V return");
        Class<?> onNull = loader.define(52, 0x21, "OnNull", object, List.of(), "test ()V aconst_null invokevirtual Heir run ()V return");
        Class<?> heir = loader.define(52, 0x31, "Heir", "Bad", List.of(), "run ()V pop return");
        Class<?> implementer = loader.define(52, 0x21, "Implementer", object, List.of("BadDefault"), "test ()V return");
        var theUnsafe = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        theUnsafe.setAccessible(true);
        var allocate = theUnsafe.getType().getMethod("allocateInstance", Class.class);
        MethodType noArguments = MethodType.methodType(void.class);
        for (Attempt attempt : List.<Attempt>of(
            () -> bad.getMethod("test"),
            () -> Class.forName("Bad", false, loader),
            () -> Class.forName("Bad", true, loader),
            () -> Class.forName("BadStatic", true, loader),
            () -> MethodHandles.lookup().findStatic(caller, "test", noArguments).invoke(),
            () -> MethodHandles.lookup().findStatic(onNull, "test", noArguments).invoke(),
            () -> MethodHandles.lookup().unreflect(allocate).invoke(theUnsafe.get(null), heir),
            () -> MethodHandles.lookup().unreflect(allocate).invoke(theUnsafe.get(null), implementer),
            () -> {
                try {
                    MethodHandles.lookup().findStatic(bad, "test", noArguments);
                } catch (IllegalAccessException e) {
                    throw e.getCause();
                }
            })) {
            System.out.println(outcome(attempt).split(":")[0] + ", " + outcome(attempt).split(":")[0]);
        }
    }
}
