import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.*;
import java.security.interfaces.ECPublicKey;
import java.security.spec.*;
import java.util.*;
import javax.crypto.*;
import javax.crypto.spec.*;

/** Takes seeded random messages through the cryptographic algorithms, cut at random and in every kind of buffer. */
public class Cryptography extends LibraryLoops {
    public static void main(String[] args) throws Exception {
        scale = 1;
        for (String name : List.of("MD2", "MD5", "SHA-1", "SHA-224", "SHA-256", "SHA-384", "SHA-512", "SHA-512/256", "SHA3-256")) {
            check(name, 12, () -> {
                var digest = MessageDigest.getInstance(name);
                for (int i = 0; i < 3; i++) digest.update(buffer(bytes(size() / 4)));
                return digest.digest();
            });
        }
        for (String name : List.of("AES/GCM/NoPadding", "AES/CTR/NoPadding", "AES/CBC/PKCS5Padding", "AES/CTS/NoPadding",
                "AES/ECB/PKCS5Padding", "DES/ECB/PKCS5Padding", "DES/CTR/NoPadding", "DES/CBC/PKCS5Padding", "ChaCha20", "ChaCha20-Poly1305")) {
            check(name, name.startsWith("DES") ? 4 : 50, () -> roundTrip(name));
        }
        for (String hash : List.of("SHA1", "SHA224", "SHA256", "SHA384", "SHA512")) {
            check("PBKDF2 " + hash, 8, () -> {
                var password = new PBEKeySpec(text().toCharArray(), bytes(1 + length()), 1 + random.nextInt(5), pick(7, 128, 1001));
                return SecretKeyFactory.getInstance("PBKDF2WithHmac" + hash).generateSecret(password).getEncoded();
            });
        }
        for (String curve : List.of("secp256r1", "secp384r1", "secp521r1")) {
            check(curve, curve.contains("256") ? 3 : 1, () -> signAndAgree(curve));
        }
        check("X25519", 3, () -> agree("XDH", keys("XDH", NamedParameterSpec.X25519), keys("XDH", NamedParameterSpec.X25519).getPublic()));
        check("X448", 1, () -> agree("XDH", keys("XDH", NamedParameterSpec.X448), keys("XDH", NamedParameterSpec.X448).getPublic()));
        for (var u : List.of(BigInteger.ZERO, BigInteger.ONE, BigInteger.TWO, BigInteger.TWO.pow(255).subtract(BigInteger.TEN))) {
            var odd = KeyFactory.getInstance("XDH").generatePublic(new XECPublicKeySpec(NamedParameterSpec.X25519, u));
            check("X25519 with " + u, 1, () -> agree("XDH", keys("XDH", NamedParameterSpec.X25519), odd));
        }
    }

    static SecureRandom seeded() throws Exception {
        var source = SecureRandom.getInstance("SHA1PRNG");
        source.setSeed(bytes(20));
        return source;
    }

    static KeyPair keys(String algorithm, AlgorithmParameterSpec curve) throws Exception {
        var generator = KeyPairGenerator.getInstance(algorithm);
        generator.initialize(curve, seeded());
        return generator.generateKeyPair();
    }

    static Object agree(String algorithm, KeyPair own, PublicKey other) throws Exception {
        var agreement = KeyAgreement.getInstance(algorithm);
        agreement.init(own.getPrivate());
        agreement.doPhase(other, true);
        return all(own.getPublic().getEncoded(), agreement.generateSecret());
    }

    static boolean verify(PublicKey key, byte[] digest, byte[] signature) throws Exception {
        var verifier = Signature.getInstance("NONEwithECDSA");
        verifier.initVerify(key);
        verifier.update(digest);
        return verifier.verify(signature);
    }

    /** A digest of zeros makes a product the point at infinity. */
    static Object signAndAgree(String curve) throws Exception {
        KeyPair own = keys("EC", new ECGenParameterSpec(curve));
        var key = (ECPublicKey) own.getPublic();
        var offCurve = new ECPublicKeySpec(new ECPoint(key.getW().getAffineX(), BigInteger.TEN), key.getParams());
        var results = new ArrayList<Object>();
        for (byte[] digest : curve.contains("256") ? List.of(bytes(32), new byte[32]) : List.of(bytes(32))) {
            var signer = Signature.getInstance("NONEwithECDSA");
            signer.initSign(own.getPrivate(), seeded());
            signer.update(digest);
            byte[] signature = signer.sign();
            results.add(all(signature, verify(key, digest, signature)));
            if (curve.contains("256")) results.add(verify(KeyFactory.getInstance("EC").generatePublic(offCurve), digest, signature));
        }
        return all(results.toArray(), agree("ECDH", own, key));
    }

    static int size() { return pick(random.nextInt(40), random.nextInt(300), 16 * random.nextInt(20), random.nextInt(2500)); }

    static ByteBuffer buffer(int capacity) {
        var whole = random.nextBoolean() ? ByteBuffer.allocate(capacity + 5) : ByteBuffer.allocateDirect(capacity + 5);
        return whole.position(5);
    }

    static ByteBuffer buffer(byte[] content) { return buffer(content.length).put(content).position(5); }

    /** Often all ones, which makes the most carries. */
    static byte[] extreme(int length) {
        byte[] data = bytes(length);
        if (length > 0 && random.nextInt(3) == 0) Arrays.fill(data, pick(0, length / 2), length - 1, (byte) -1);
        return data;
    }

    static Object roundTrip(String name) throws Exception {
        String algorithm = name.split("[/-]")[0];
        var key = new SecretKeySpec(bytes(switch (algorithm) { case "AES" -> pick(16, 24, 32); case "DES" -> 8; default -> 32; }), algorithm);
        AlgorithmParameterSpec parameters = switch (name) {
            case "AES/GCM/NoPadding" -> new GCMParameterSpec(pick(96, 128), bytes(pick(12, 12, 1, 40)));
            case "AES/ECB/PKCS5Padding", "DES/ECB/PKCS5Padding" -> null;
            case "ChaCha20" -> new ChaCha20ParameterSpec(bytes(12), pick(0, 1, random.nextInt(), -1 - random.nextInt(20)));
            case "ChaCha20-Poly1305" -> new IvParameterSpec(bytes(12));
            default -> new IvParameterSpec(extreme(algorithm.equals("AES") ? 16 : 8));
        };
        Cipher encrypter = Cipher.getInstance(name), decrypter = Cipher.getInstance(name);
        encrypter.init(Cipher.ENCRYPT_MODE, key, parameters);
        decrypter.init(Cipher.DECRYPT_MODE, key, parameters);
        if (name.contains("GCM") || name.contains("Poly")) {
            byte[] header = extreme(size());
            encrypter.updateAAD(header);
            decrypter.updateAAD(buffer(header));
        }
        byte[] secret = crypt(encrypter, extreme(size()));
        if (rarely() && secret.length > 0) secret[random.nextInt(secret.length)]++;
        return all(secret, crypt(decrypter, secret));
    }

    static byte[] crypt(Cipher cipher, byte[] input) throws Exception {
        int first = random.nextInt(input.length + 1), second = first + random.nextInt(input.length - first + 1);
        switch (random.nextInt(3)) {
            case 0 -> {
                var output = new ByteArrayOutputStream();
                output.write(Objects.requireNonNullElse(cipher.update(input, 0, first), new byte[0]));
                output.write(Objects.requireNonNullElse(cipher.update(input, first, second - first), new byte[0]));
                output.write(cipher.doFinal(input, second, input.length - second));
                return output.toByteArray();
            }
            case 1 -> {
                ByteBuffer from = buffer(input), to = buffer(input.length + 32);
                cipher.update(from.limit(5 + first), to);
                cipher.doFinal(from.limit(5 + input.length), to);
                byte[] output = new byte[to.position() - 5];
                to.get(5, output);
                return output;
            }
            default -> {
                byte[] shared = new byte[input.length + 80];
                int target = pick(20, 20, 0, 15, 21, 40);
                System.arraycopy(input, 0, shared, 20, input.length);
                return Arrays.copyOfRange(shared, target, target + cipher.doFinal(shared, 20, input.length, shared, target));
            }
        }
    }
}
