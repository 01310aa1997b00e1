import java.io.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;

/** Null, out-of-range and closed arguments to sockets, all on the loopback interface. */
public class SocketArguments {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(LOOPBACK, 0);
    static final byte[] BYTES = new byte[4];
    static final int MAX = Integer.MAX_VALUE;

    interface Action { void run() throws Exception; }

    static void show(String what, Action... actions) {
        StringBuilder line = new StringBuilder(what + ":");
        for (Action action : actions) {
            try {
                action.run();
                line.append(" ok");
            } catch (Exception e) {
                line.append(' ').append(e.getClass().getSimpleName());
            }
        }
        System.out.println(line);
    }

    public static void main(String[] args) throws Exception {
        try (ServerSocket server = new ServerSocket(0, -1, LOOPBACK)) {
            streams(server);
            channels(server.getLocalSocketAddress());
        }
        datagrams();
        show("interfaces", () -> NetworkInterface.getByName(null), () -> NetworkInterface.getByName("x".repeat(5000)),
            () -> NetworkInterface.getByIndex(-1), () -> NetworkInterface.getByIndex(MAX), () -> NetworkInterface.getByInetAddress(null),
            () -> InetAddress.getByAddress(new byte[5]), () -> LOOPBACK.isReachable(-1));
        try (var local = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            show("unix", () -> local.bind(UnixDomainSocketAddress.of("x".repeat(5000))), () -> local.bind(UnixDomainSocketAddress.of("")),
                () -> local.bind(ANY_PORT), local::accept);
        }
    }

    static void streams(ServerSocket server) throws Exception {
        Socket socket = new Socket(LOOPBACK, server.getLocalPort());
        InputStream in = socket.getInputStream();
        OutputStream out = socket.getOutputStream();
        show("read", () -> in.read(null), () -> in.read(BYTES, -1, 1), () -> in.read(BYTES, 1, MAX), () -> in.read(BYTES, 4, 0));
        show("write", () -> out.write(null), () -> out.write(BYTES, MAX, MAX), () -> out.write(BYTES, 0, -1));
        show("options", () -> socket.setSendBufferSize(MAX), () -> socket.setReceiveBufferSize(-1), () -> socket.setSoLinger(true, MAX),
            () -> socket.setTrafficClass(256), () -> socket.setOption(StandardSocketOptions.SO_RCVBUF, null), () -> socket.setSoLinger(false, -1),
            () -> socket.setOption(jdk.net.ExtendedSocketOptions.TCP_KEEPIDLE, -1), () -> socket.setOption(jdk.net.ExtendedSocketOptions.TCP_KEEPCOUNT, MAX));
        socket.close();
        show("closed", in::read, in::available, () -> out.write(1), socket::getTcpNoDelay, socket::shutdownInput, () -> socket.sendUrgentData(1));
    }

    static void channels(SocketAddress server) throws Exception {
        SocketChannel channel = SocketChannel.open();
        ByteBuffer direct = ByteBuffer.allocateDirect(4);
        show("unconnected", () -> channel.read(direct), channel::finishConnect, channel::shutdownOutput, () -> channel.connect(null),
            () -> channel.bind(server), () -> channel.connect(server));
        show("buffers", () -> channel.read((ByteBuffer) null), () -> channel.read(direct.asReadOnlyBuffer()), () -> channel.write(new ByteBuffer[1]),
            () -> channel.write(new ByteBuffer[] {direct}, 1, MAX), () -> channel.write(new ByteBuffer[0]), () -> channel.write(direct.limit(0)));
        Selector selector = Selector.open();
        channel.configureBlocking(false).register(selector, SelectionKey.OP_WRITE);
        show("selector", () -> selector.select(-1), () -> selector.select(Long.MAX_VALUE), () -> channel.register(selector, -1),
            channel::close, selector::selectNow, () -> channel.write(direct), selector::close, selector::selectNow, selector::wakeup);
    }

    static void datagrams() throws Exception {
        DatagramChannel channel = DatagramChannel.open(StandardProtocolFamily.INET).bind(ANY_PORT);
        SocketAddress self = channel.getLocalAddress();
        ByteBuffer empty = ByteBuffer.allocate(0);
        show("datagram", () -> channel.send(null, self), () -> channel.send(empty, null), () -> channel.send(empty, ANY_PORT),
            () -> channel.send(ByteBuffer.allocate(70000), self), () -> channel.send(ByteBuffer.allocate(9), self), () -> channel.receive(empty),
            () -> channel.receive(null), () -> channel.setOption(StandardSocketOptions.IP_MULTICAST_TTL, 256),
            () -> channel.join(LOOPBACK, NetworkInterface.getByInetAddress(LOOPBACK)), () -> channel.join(null, null),
            channel::close, channel::getLocalAddress, channel::disconnect);
    }
}
