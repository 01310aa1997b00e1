import com.sun.net.httpserver.HttpServer;
import java.net.*;
import java.net.http.*;
import java.time.Duration;

/** The JDK's two HTTP clients against its server. */
public class Http {
    public static void main(String[] args) throws Exception {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/echo", exchange -> {
            byte[] body = exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.createContext("/never", exchange -> {});
        server.start();
        URI root = URI.create("http://127.0.0.1:" + server.getAddress().getPort());
        show("HttpURLConnection", () -> {
            URLConnection connection = root.resolve("/echo").toURL().openConnection(Proxy.NO_PROXY);
            connection.setDoOutput(true);
            connection.getOutputStream().write("posted".getBytes());
            return connection.getHeaderField("Transfer-Encoding") + " " + new String(connection.getInputStream().readAllBytes());
        });
        show("missing", () -> ((HttpURLConnection) root.resolve("/missing").toURL().openConnection(Proxy.NO_PROXY)).getResponseCode());
        HttpClient client = HttpClient.newHttpClient();
        String text = "long ".repeat(4000);
        HttpRequest echo = HttpRequest.newBuilder(root.resolve("/echo")).POST(HttpRequest.BodyPublishers.ofString(text)).build();
        show("HttpClient", () -> client.sendAsync(echo, HttpResponse.BodyHandlers.ofString()).get().body().equals(text));
        HttpRequest never = HttpRequest.newBuilder(root.resolve("/never")).timeout(Duration.ofMillis(50)).build();
        try {
            client.send(never, HttpResponse.BodyHandlers.discarding());
        } catch (HttpTimeoutException e) {
            System.out.println("timed out");
        }
        server.stop(0);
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
