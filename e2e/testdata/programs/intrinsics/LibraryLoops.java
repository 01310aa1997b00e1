import static java.nio.charset.StandardCharsets.*;

import java.math.*;
import java.net.URI;
import java.nio.*;
import java.nio.file.*;
import java.security.MessageDigest;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.zip.*;
import javax.crypto.Cipher;
import javax.crypto.spec.*;

/** Gives seeded random arguments, good and bad, to the methods that rest on intrinsics, and prints a checksum of what each did. */
public class LibraryLoops {
    static final Random random = new Random(1);
    static final String[] ALPHABETS = {"ab", "aAbBiI@[`{z/", "abI\0\u007f\u0080\u00b5\u00e9\u00c9\u00ff", "a\u0100\u0101\u0001\u6100", "ab\u00e9\u20ac\ud83d\ude00"};
    static int scale;

    /** An argument makes the run that many times as long. */
    public static void main(String[] args) throws Exception {
        scale = args.length == 0 ? 1 : Integer.parseInt(args[0]);
        strings();
        builders();
        charsets();
        numbers();
        arrays();
        bigNumbers();
        codes();
        files();
    }

    static void check(String name, int rounds, Callable<Object> operation) {
        var checksum = new CRC32();
        int thrown = 0;
        for (int i = 0; i < rounds * scale; i++) {
            Object result;
            try {
                result = operation.call();
            } catch (Exception e) {
                result = e.getClass().getName();
                thrown++;
            }
            checksum.update(Arrays.deepToString(new Object[] {result}).getBytes(UTF_8));
        }
        System.out.printf("%s: %08x, %d thrown%n", name, checksum.getValue(), thrown);
    }

    static Object[] all(Object... results) { return results; }
    static boolean rarely() { return random.nextInt(25) == 0; }
    static int length() { return random.nextInt(random.nextInt(4) == 0 ? 150 : 12); }
    static int index(int length) { return rarely() ? pick(-1, length + 1, Integer.MIN_VALUE, Integer.MAX_VALUE) : random.nextInt(length + 1); }
    static long number() { return rarely() ? pick(Long.MIN_VALUE, Long.MAX_VALUE, 0L, -1L << 31, 1L << 31) : random.nextLong() >> random.nextInt(64); }
    static char letter() { return text(pick(ALPHABETS), 1).charAt(0); }
    static String text() { return text(pick(ALPHABETS), length()); }
    static String part() { return rarely() ? null : text(pick(ALPHABETS), random.nextInt(3)); }

    @SafeVarargs
    static <T> T pick(T... choices) { return choices[random.nextInt(choices.length)]; }

    static String text(String alphabet, int length) {
        char[] chars = new char[length];
        for (int i = 0; i < length; i++) chars[i] = alphabet.charAt(random.nextInt(alphabet.length()));
        return new String(chars);
    }

    static String like(String s) { return rarely() ? null : s.substring(0, random.nextBoolean() ? s.length() : random.nextInt(s.length() + 1)) + text(pick(ALPHABETS), random.nextInt(2)); }

    /** A string in the wrong coder would not equal this copy. */
    static Object shown(String s) { return all(s, s.hashCode(), s.equals(new String(s.codePoints().toArray(), 0, s.codePointCount(0, s.length())))); }

    static byte[] bytes(int length) {
        byte[] data = new byte[length];
        random.nextBytes(data);
        return data;
    }

    static void strings() {
        check("new String", 100, () -> { char[] c = text().toCharArray(); return shown(new String(c, index(c.length / 2), index(c.length / 2))); });
        check("compare", 200, () -> { String s = text(), t = like(s); return all(s.equals(t), s.equals(1), s.compareTo(t)); });
        check("ignoring case", 200, () -> { String s = text(), t = like(s).toUpperCase(Locale.ROOT); return all(s.equalsIgnoreCase(t), s.compareToIgnoreCase(t)); });
        check("regions", 200, () -> { String s = text(); return all(s.startsWith(like(s)), s.startsWith(part(), index(s.length())), s.regionMatches(index(3), like(s), index(1), index(3))); });
        check("find a char", 200, () -> { String s = text(); int c = rarely() ? pick(-1, 0x1F600) : letter(); return all(s.indexOf(c, index(s.length())), s.lastIndexOf(c, index(s.length()))); });
        check("find a string", 400, () -> { String s = text(), t = part(); return all(s.indexOf(t), s.indexOf(t, index(s.length())), s.lastIndexOf(t, index(s.length()))); });
        check("substring", 200, () -> { String s = text(), t = s.substring(index(s.length() / 2), index(s.length())); return all(shown(t), t == s, t == ""); });
        check("concat", 100, () -> { String s = text(), t = s.concat(part()); return all(shown(t), t == s); });
        check("replace", 200, () -> { String s = text(), t = s.replace(letter(), letter()), u = s.replace(part(), part()); return all(shown(t), shown(u), t == s, u == s); });
        check("change case", 200, () -> { String s = text(); var l = new Locale(pick("en", "tr", "az", "lt")); return all(s.toLowerCase(l), s.toUpperCase(l), s.toLowerCase(l) == s); });
        check("getChars", 100, () -> { String s = text(); char[] c = new char[s.length()]; s.getChars(index(2), index(s.length()), c, index(2)); return c; });
    }

    static void builders() {
        check("append", 150, () -> {
            var b = new StringBuilder(random.nextInt(20));
            for (int i = random.nextInt(8); i > 0; i--) {
                switch (random.nextInt(5)) {
                    case 0 -> b.append(part());
                    case 1 -> b.append(text());
                    case 2 -> b.append(number()).append((int) number());
                    case 3 -> b.append(text().toCharArray());
                    default -> b.setLength(b.length() / 2);
                }
            }
            return all(shown(b.toString()), shown(new String(b)), b.capacity(), b.indexOf("ab"), b.lastIndexOf("a"));
        });
    }

    static void charsets() {
        for (var charset : List.of(UTF_8, ISO_8859_1, US_ASCII)) {
            check("encode " + charset, 80, () -> { String s = text(); return all(s.getBytes(charset), charset.encode(CharBuffer.wrap(s.toCharArray())).array()); });
            check("decode " + charset, 80, () -> {
                byte[] data = text().getBytes(UTF_8);
                if (rarely()) data[0] ^= 0x80;
                return all(shown(new String(data, charset)), charset.decode(ByteBuffer.wrap(data)));
            });
        }
    }

    static void numbers() {
        check("format", 100, () -> all(Long.toString(number()), Integer.toString((int) number())));
        Callable<String> digits = () -> random.nextInt(4) == 0 ? text("0123456789+-_xf \u0661", random.nextInt(4)) : Long.toString(number());
        check("parseInt", 200, () -> Integer.parseInt(digits.call(), pick(10, 10, 16, 36, 2, 0, 37)));
        check("parseLong", 200, () -> Long.parseLong(digits.call(), pick(10, 10, 16, 0)));
        check("parse floats", 200, () -> {
            String s = rarely() ? text("01.e+-_xf ", 3) : number() + "." + random.nextInt(1000) + "e" + (random.nextInt(700) - 350) / pick(1, 10);
            return all(Double.doubleToLongBits(Double.parseDouble(s)), Float.floatToIntBits(Float.parseFloat(s)));
        });
        check("fma", 60, () -> Double.doubleToLongBits(Math.fma(random.nextGaussian(), (double) number(), rarely() ? Double.NaN : number())));
        // The product is half-way between two floats, so the tiny addend decides.
        check("fma of floats", 60, () -> Float.floatToIntBits(Math.fma((float) (4097 + 2 * random.nextInt(800)), 4099f, pick(0f, 0x1p-40f, -0x1p-40f, Float.POSITIVE_INFINITY))));
        check("StrictMath", 60, () -> all(Double.doubleToLongBits(StrictMath.exp(random.nextGaussian() * 300)), Double.doubleToLongBits(StrictMath.pow(number(), random.nextInt(9) / 2.0))));
        check("Math", 60, () -> {
            double x = random.nextDouble() * 50;
            return all(near(Math.sin(x), StrictMath.sin(x)), near(Math.cos(x), StrictMath.cos(x)), near(Math.tan(x), StrictMath.tan(x)), near(Math.exp(x), StrictMath.exp(x)),
                near(Math.log(x), StrictMath.log(x)), near(Math.log10(x), StrictMath.log10(x)), near(Math.pow(x, 1.7), StrictMath.pow(x, 1.7)));
        });
    }

    static boolean near(double a, double b) { return Math.abs(a - b) <= 2 * Math.ulp(b); }

    static void arrays() {
        check("fill", 60, () -> {
            int n = length(), from = index(n / 2), to = index(n);
            var z = new boolean[n]; var b = new byte[n]; var c = new char[n]; var s = new short[n];
            var i = new int[n]; var j = new long[n]; var f = new float[n]; var d = new double[n];
            Arrays.fill(z, true); Arrays.fill(b, (byte) -3); Arrays.fill(c, '\u20ac'); Arrays.fill(s, (short) -300);
            Arrays.fill(i, -7); Arrays.fill(j, number()); Arrays.fill(f, -0f); Arrays.fill(d, 0.5);
            Arrays.fill(z, from, to, false); Arrays.fill(b, from, to, (byte) 1); Arrays.fill(c, from, to, 'x'); Arrays.fill(s, from, to, (short) 2);
            Arrays.fill(i, from, to, 3); Arrays.fill(j, from, to, 4); Arrays.fill(f, from, to, 5); Arrays.fill(d, from, to, 6);
            return all(Arrays.hashCode(b), Arrays.hashCode(c), Arrays.hashCode(s), Arrays.hashCode(i), Arrays.hashCode((int[]) null),
                Arrays.copyOf(z, n + 1), Arrays.copyOf(c, to), Arrays.copyOfRange(s, from, n + 2), Arrays.copyOf(j, n), Arrays.copyOf(f, n), Arrays.copyOfRange(d, from, n));
        });
        check("objects", 100, () -> {
            Object[] a = new String[length()];
            Arrays.fill(a, rarely() ? 1 : part());
            Arrays.fill(a, index(a.length / 2), index(a.length), part());
            return all(Arrays.copyOf(a, length()).getClass(), Arrays.copyOfRange(a, index(a.length), a.length + 1));
        });
        check("mismatch", 100, () -> {
            byte[] a = bytes(length() * 4), b = a.clone();
            if (random.nextBoolean() && b.length > 0) b[random.nextInt(b.length)]++;
            int[] i = new int[a.length / 4], j = i.clone();
            ByteBuffer.wrap(a).asIntBuffer().get(i);
            ByteBuffer.wrap(b).asIntBuffer().get(j);
            return all(Arrays.equals(a, b), Arrays.equals(i, j), Arrays.equals(a, null), Arrays.mismatch(a, b), Arrays.compare(i, j),
                ByteBuffer.allocateDirect(a.length).put(a).flip().mismatch(ByteBuffer.wrap(b)));
        });
        check("sort", 30, () -> {
            int n = length();
            var i = new int[n]; var j = new long[n]; var f = new float[n]; var d = new double[n];
            for (int k = 0; k < n; k++) {
                i[k] = (int) (j[k] = number());
                d[k] = f[k] = pick(0f, -0f, Float.NaN, Float.NEGATIVE_INFINITY, (float) (short) i[k], (float) (byte) i[k]);
            }
            Arrays.sort(i, index(n / 2), n); Arrays.sort(j); Arrays.sort(f); Arrays.sort(d);
            return all(i, j, f, d);
        });
    }

    /** Long runs of ones and zeros make carries travel. */
    static BigInteger big() {
        int bits = random.nextInt(pick(40, 200, 200, 1500));
        var n = random.nextInt(3) == 0 ? BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.valueOf(random.nextInt(2))) : new BigInteger(bits, random);
        return random.nextBoolean() ? n : n.negate();
    }

    static Object shown(BigInteger... numbers) { return Arrays.stream(numbers).map(n -> n.signum() + " " + n.bitLength() + " " + n.hashCode()).toList(); }

    static void bigNumbers() {
        check("add", 100, () -> { var a = big(); return shown(a.add(big()), a.subtract(big()), a.subtract(a)); });
        check("multiply", 100, () -> { var a = big(); return shown(a.multiply(big()), a.multiply(a), a.pow(5)); });
        check("divide", 150, () -> { var a = big(); return all(shown(a.divideAndRemainder(big())), shown(a.multiply(a).divide(a))); });
        check("shift", 100, () -> shown(big().shiftLeft(random.nextInt(100)), big().shiftRight(random.nextInt(100))));
        check("digits", 40, () -> shown(new BigInteger(big().toString())));
        check("modular", 30, () -> { var m = big().abs(); return shown(big().modPow(BigInteger.valueOf(number() >> 40), m), big().gcd(m), m.sqrt()); });
        check("inverse", 30, () -> shown(big().modInverse(big().abs())));
        check("decimal", 40, () -> new BigDecimal(big(), 5).divide(new BigDecimal(big(), 2), new MathContext(40, RoundingMode.HALF_EVEN)));
    }

    static void codes() {
        for (String name : List.of("MD5", "SHA-1", "SHA-224", "SHA-256", "SHA-384", "SHA-512", "SHA3-256", "SHA3-512")) {
            check(name, 4, () -> { var d = MessageDigest.getInstance(name); d.update(bytes(length())); return d.digest(bytes(random.nextInt(300))); });
        }
        check("AES", 12, () -> {
            var key = new SecretKeySpec(bytes(pick(16, 24, 32)), "AES");
            boolean authenticated = random.nextBoolean();
            var parameters = authenticated ? new GCMParameterSpec(128, bytes(12)) : new IvParameterSpec(bytes(16));
            var cipher = Cipher.getInstance(authenticated ? "AES/GCM/NoPadding" : "AES/CBC/PKCS5Padding");
            cipher.init(Cipher.ENCRYPT_MODE, key, parameters);
            byte[] secret = cipher.doFinal(bytes(length()));
            cipher.init(Cipher.DECRYPT_MODE, key, parameters);
            return all(secret, cipher.doFinal(secret));
        });
        check("CRC32C", 30, () -> {
            var crc = new CRC32C();
            byte[] data = bytes(length());
            crc.update(data, data.length / 3, data.length / 2);
            crc.update(ByteBuffer.allocateDirect(data.length).put(data).position(data.length / 4));
            return crc.getValue();
        });
        check("Base64", 100, () -> {
            int kind = random.nextInt(3);
            byte[] encoded = List.of(Base64.getEncoder(), Base64.getUrlEncoder(), Base64.getMimeEncoder()).get(kind).encode(bytes(length()));
            if (rarely()) encoded[random.nextInt(encoded.length)] = '*';
            return all(encoded, List.of(Base64.getDecoder(), Base64.getUrlDecoder(), Base64.getMimeDecoder()).get(kind).decode(encoded));
        });
    }

    static void files() {
        check("zip", 2, () -> {
            var names = new TreeSet<String>();
            while (names.size() < 20) names.add("x" + text(pick("ab/", "a\u00e9/"), length()));
            var file = Files.createTempFile("loops", ".zip");
            try (var out = new ZipOutputStream(Files.newOutputStream(file))) {
                for (String name : names) out.putNextEntry(new ZipEntry(name));
            }
            try (var zip = new ZipFile(file.toFile(), ZipFile.OPEN_READ | ZipFile.OPEN_DELETE)) {
                return names.stream().map(name -> zip.getEntry(name) + " " + zip.getEntry(name + "a")).toList();
            }
        });
        check("image", 10, () -> {
            String name = pick("Object", "Objec", "Objects", "Thread$State", "\u00e9") + ".class";
            return all(Object.class.getResource(name), Files.exists(FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base/java/lang", name)));
        });
    }
}
