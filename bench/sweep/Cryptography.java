import java.nio.ByteBuffer;
import java.security.*;
import javax.crypto.*;
import javax.crypto.spec.*;

public class Cryptography {
    public static long gcm() throws Exception {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        byte[] record = Sweep.text(16_384), nonce = new byte[12];
        long sum = 0;
        for (int i = 0; i < 20_000; i++) {
            ByteBuffer.wrap(nonce).putInt(i);
            cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[16], "AES"), new GCMParameterSpec(128, nonce));
            sum += cipher.doFinal(record)[16_390];
        }
        return sum;
    }

    public static long cbcTokens() throws Exception {
        Cipher cipher = Cipher.getInstance("AES/CBC/PKCS5Padding");
        var key = new SecretKeySpec(Sweep.text(32), "AES");
        byte[] token = Sweep.text(200), vector = new byte[16];
        long sum = 0;
        for (int i = 0; i < 300_000; i++) {
            ByteBuffer.wrap(vector).putInt(i);
            cipher.init(Cipher.ENCRYPT_MODE, key, new IvParameterSpec(vector));
            byte[] sealed = cipher.doFinal(token);
            cipher.init(Cipher.DECRYPT_MODE, key, new IvParameterSpec(vector));
            sum += sealed[100] + cipher.doFinal(sealed).length;
        }
        return sum;
    }

    public static long chaCha() throws Exception {
        Cipher cipher = Cipher.getInstance("ChaCha20-Poly1305");
        byte[] record = Sweep.text(8192), nonce = new byte[12];
        long sum = 0;
        for (int i = 0; i < 10_000; i++) {
            ByteBuffer.wrap(nonce).putInt(i);
            cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[32], "ChaCha20"), new IvParameterSpec(nonce));
            sum += cipher.doFinal(record)[8200];
        }
        return sum;
    }

    public static long largeDigests() throws Exception {
        byte[] file = Sweep.text(1 << 20);
        long sum = 0;
        for (String algorithm : new String[] {"MD5", "SHA-1", "SHA-256", "SHA-512", "SHA3-256"}) {
            MessageDigest digest = MessageDigest.getInstance(algorithm);
            for (int i = 0; i < 50; i++) digest.update(file);
            sum = sum * 31 + ByteBuffer.wrap(digest.digest()).getLong();
        }
        return sum;
    }

    public static long passwordHashes() throws Exception {
        var factory = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256");
        long sum = 0;
        for (int i = 0; i < 10; i++) {
            sum += factory.generateSecret(new PBEKeySpec(("secret" + i).toCharArray(), new byte[16], 100_000, 256)).getEncoded()[0];
        }
        return sum;
    }

    public static long rsaSignatures() throws Exception {
        return signAndVerify("RSA", 2048, "SHA256withRSA", 300);
    }

    public static long ecSignatures() throws Exception {
        return signAndVerify("EC", 256, "SHA256withECDSA", 300) + signAndVerify("Ed25519", 255, "Ed25519", 100);
    }

    private static long signAndVerify(String keyAlgorithm, int bits, String algorithm, int count) throws Exception {
        SecureRandom random = SecureRandom.getInstance("SHA1PRNG");
        random.setSeed(1); // so that every run searches as long for its primes
        var generator = KeyPairGenerator.getInstance(keyAlgorithm);
        generator.initialize(bits, random);
        KeyPair keys = generator.generateKeyPair();
        Signature signature = Signature.getInstance(algorithm);
        long valid = 0;
        for (int i = 0; i < count; i++) {
            byte[] message = ("order " + i).getBytes();
            signature.initSign(keys.getPrivate());
            signature.update(message);
            byte[] signed = signature.sign();
            signature.initVerify(keys.getPublic());
            signature.update(message);
            if (signature.verify(signed)) valid++;
        }
        return valid;
    }
}
