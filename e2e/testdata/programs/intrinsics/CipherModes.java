import java.nio.ByteBuffer;
import java.util.*;
import javax.crypto.Cipher;
import javax.crypto.spec.*;

/** AES in pieces, with counters that carry, and with output that overlaps the input. */
public class CipherModes {
    static final Random random = new Random(1);

    static byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    static int roundTrip(String mode, int keySize, int length, int shift) throws Exception {
        var cipher = Cipher.getInstance("AES/" + mode);
        var key = new SecretKeySpec(bytes(keySize), "AES");
        byte[] counter = bytes(16), plain = bytes(length);
        Arrays.fill(counter, random.nextInt(3) * 6, 15, (byte) -1);
        counter[15] = (byte) -(length / 32);
        var parameters = mode.startsWith("GCM") ? new GCMParameterSpec(128, bytes(12)) : new IvParameterSpec(counter);
        cipher.init(Cipher.ENCRYPT_MODE, key, parameters);
        byte[] buffer = new byte[length + 100];
        int cut = random.nextInt(length + 1);
        int size = cipher.update(plain, 0, cut, buffer, shift);
        size += cipher.doFinal(plain, cut, length - cut, buffer, shift + size);
        int hash = Arrays.hashCode(buffer);
        cipher.init(Cipher.DECRYPT_MODE, key, parameters);
        int restored = cipher.doFinal(ByteBuffer.wrap(buffer, shift, size), ByteBuffer.wrap(buffer));
        if (!Arrays.equals(buffer, 0, restored, plain, 0, length)) System.out.println(mode + " has changed " + length + " bytes");
        return hash;
    }

    public static void main(String[] args) throws Exception {
        for (String mode : List.of("CTR/NoPadding", "GCM/NoPadding", "CBC/PKCS5Padding")) {
            int hash = 0;
            for (int i = 0; i < 18; i++) hash = 31 * hash + roundTrip(mode, 16 + i % 3 * 8, i * i * 7, i % 4 * 5);
            System.out.println(mode + " " + hash);
        }
    }
}
