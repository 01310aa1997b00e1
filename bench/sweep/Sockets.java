import java.io.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.util.*;

public class Sockets {
    private static ServerSocket echoServer() throws IOException {
        var server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        Sweep.startDaemon(() -> {
            while (true) {
                try (Socket client = server.accept()) {
                    client.setTcpNoDelay(true);
                    client.getInputStream().transferTo(client.getOutputStream());
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        });
        return server;
    }

    private static long echo(int connections, int messages, int size) throws IOException {
        ServerSocket server = echoServer();
        byte[] message = Sweep.text(size);
        long sum = 0;
        for (int i = 0; i < connections; i++) {
            try (var socket = new Socket(server.getInetAddress(), server.getLocalPort())) {
                socket.setTcpNoDelay(true);
                for (int j = 0; j < messages; j++) {
                    socket.getOutputStream().write(message);
                    sum += socket.getInputStream().readNBytes(size)[j % size];
                }
            }
        }
        return sum;
    }

    public static long smallEchoes() throws IOException {
        return echo(1, 20_000, 64);
    }

    public static long largeEchoes() throws IOException {
        return echo(1, 6000, 32_768);
    }

    public static long shortConnections() throws IOException {
        return echo(4000, 1, 64);
    }

    public static long selector() throws IOException {
        try (var selector = Selector.open(); var server = ServerSocketChannel.open()) {
            server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            List<SocketChannel> clients = new ArrayList<>();
            for (int i = 0; i < 16; i++) {
                clients.add(SocketChannel.open(server.getLocalAddress()).setOption(StandardSocketOptions.TCP_NODELAY, true));
                server.accept().configureBlocking(false).register(selector, SelectionKey.OP_READ);
            }
            ByteBuffer buffer = ByteBuffer.allocateDirect(100);
            long sent = 0, received = 0;
            for (int round = 0; round < 6000; round++) {
                for (SocketChannel client : clients) sent += client.write(buffer.clear());
                while (received < sent) {
                    selector.select();
                    for (SelectionKey key : selector.selectedKeys()) received += ((SocketChannel) key.channel()).read(buffer.clear());
                    selector.selectedKeys().clear();
                }
            }
            return received;
        }
    }
}
