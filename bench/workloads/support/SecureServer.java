import com.sun.net.httpserver.*;
import java.io.ByteArrayInputStream;
import java.net.*;
import java.security.*;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.*;
import java.util.concurrent.Executors;
import javax.net.ssl.*;

/**
 * An HTTPS server on loopback that answers /N with N bytes. It reads a line with its key and one with its
 * certificate, in Base64, prints its port, and serves until its input ends.
 */
public class SecureServer {
    public static void main(String[] args) throws Exception {
        var input = new Scanner(System.in);
        SSLContext context = context(Base64.getDecoder().decode(input.nextLine()), Base64.getDecoder().decode(input.nextLine()));
        byte[] content = new byte[1 << 20];
        for (int i = 0; i < content.length; i++) content[i] = (byte) (i % 251);

        System.setProperty("sun.net.httpserver.nodelay", "true"); // or else each reply waits for a delayed acknowledgement
        var server = HttpsServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 1024);
        server.setHttpsConfigurator(new HttpsConfigurator(context));
        server.setExecutor(Executors.newCachedThreadPool());
        server.createContext("/", exchange -> {
            try (exchange) {
                int size = Integer.parseInt(exchange.getRequestURI().getPath().substring(1));
                exchange.sendResponseHeaders(200, size);
                exchange.getResponseBody().write(content, 0, size);
            }
        });
        server.start();
        System.out.println(server.getAddress().getPort());
        while (input.hasNextLine()) input.nextLine();
        System.exit(0);
    }

    static SSLContext context(byte[] key, byte[] certificate) throws Exception {
        char[] password = "unused".toCharArray();
        Certificate[] chain = {CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(certificate))};
        var store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setKeyEntry("server", KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(key)), password, chain);
        var managers = KeyManagerFactory.getInstance("SunX509");
        managers.init(store, password);
        var context = SSLContext.getInstance("TLS");
        context.init(managers.getKeyManagers(), null, null);
        return context;
    }
}
