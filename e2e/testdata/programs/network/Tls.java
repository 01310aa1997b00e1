import com.sun.net.httpserver.*;
import java.io.*;
import java.net.*;
import java.net.http.*;
import java.security.*;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.*;
import javax.net.ssl.*;

/** TLS with a fresh key: SSLSocket under HttpsURLConnection, and SSLEngine under the server and HttpClient. */
public class Tls {
    public static void main(String[] args) throws Exception {
        show("random", () -> !Arrays.equals(new SecureRandom().generateSeed(16), SecureRandom.getInstanceStrong().generateSeed(16)));
        SSLContext context = selfTrustingContext();
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(context));
        server.createContext("/", exchange -> {
            String protocol = ((HttpsExchange) exchange).getSSLSession().getProtocol();
            byte[] answer = (protocol + " " + new String(exchange.getRequestBody().readAllBytes())).getBytes();
            exchange.sendResponseHeaders(200, answer.length);
            exchange.getResponseBody().write(answer);
            exchange.close();
        });
        server.start();
        URI uri = URI.create("https://localhost:" + server.getAddress().getPort() + "/");
        show("HttpsURLConnection", () -> {
            var connection = (HttpsURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY);
            connection.setSSLSocketFactory(context.getSocketFactory());
            connection.setDoOutput(true);
            connection.getOutputStream().write("over a socket".getBytes());
            return new String(connection.getInputStream().readAllBytes());
        });
        HttpClient client = HttpClient.newBuilder().sslContext(context).sslParameters(new SSLParameters(null, new String[] {"TLSv1.2"})).build();
        HttpRequest request = HttpRequest.newBuilder(uri).POST(HttpRequest.BodyPublishers.ofString("over an engine")).build();
        show("HttpClient", () -> client.send(request, HttpResponse.BodyHandlers.ofString()).body());
        server.stop(0);
    }

    static SSLContext selfTrustingContext() throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(256);
        KeyPair pair = generator.generateKeyPair();
        char[] password = {};
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry("key", pair.getPrivate(), password, new Certificate[] {selfSigned(pair)});
        KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
        keys.init(store, password);
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }

    static final int INTEGER = 2, BITS = 3, OID = 6, UTF8 = 12, TIME = 24, SEQUENCE = 48, SET = 49;

    /** The JDK has no public way to make a certificate. This is the smallest of RFC 5280. */
    static Certificate selfSigned(KeyPair pair) throws Exception {
        byte[] ecdsaWithSha256 = der(SEQUENCE, der(OID, HexFormat.of().parseHex("2a8648ce3d040302")));
        byte[] name = der(SEQUENCE, der(SET, der(SEQUENCE, der(OID, new byte[] {0x55, 4, 3}), der(UTF8, "localhost".getBytes()))));
        byte[] validity = der(SEQUENCE, der(TIME, "20000101000000Z".getBytes()), der(TIME, "99991231235959Z".getBytes()));
        byte[] body = der(SEQUENCE, der(INTEGER, new byte[] {1}), ecdsaWithSha256, name, validity, name, pair.getPublic().getEncoded());
        Signature signature = Signature.getInstance("SHA256withECDSA");
        signature.initSign(pair.getPrivate());
        signature.update(body);
        byte[] encoded = der(SEQUENCE, body, ecdsaWithSha256, der(BITS, new byte[1], signature.sign()));
        return CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(encoded));
    }

    static byte[] der(int tag, byte[]... parts) {
        int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
        var out = new ByteArrayOutputStream();
        out.write(tag);
        if (length > 255) out.writeBytes(new byte[] {(byte) 0x82, (byte) (length >> 8)});
        else if (length > 127) out.write(0x81);
        out.write(length);
        for (byte[] part : parts) out.writeBytes(part);
        return out.toByteArray();
    }

    interface Action { Object run() throws Exception; }

    static void show(String what, Action action) {
        try {
            System.out.println(what + ": " + action.run());
        } catch (Exception e) {
            System.out.println(what + ": " + e);
        }
    }
}
