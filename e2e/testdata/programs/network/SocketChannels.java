import java.net.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import jdk.net.ExtendedSocketOptions;

/** Selectors, Unix-domain sockets, asynchronous channels and transfers from files. */
public class SocketChannels {
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    public static void main(String[] args) throws Exception {
        selecting();
        blocking();
        unixDomain();
        asynchronous();
        show("inherited", System::inheritedChannel);
    }

    static ByteBuffer bytes(String text) { return ByteBuffer.wrap(text.getBytes()); }

    static String text(ByteBuffer buffer) { return new String(buffer.array(), 0, buffer.position()); }

    static void selecting() throws Exception {
        try (Selector selector = Selector.open(); var server = ServerSocketChannel.open().bind(ANY_PORT); var client = SocketChannel.open()) {
            server.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
            show("idle", () -> server.accept() + " " + selector.selectNow() + " " + selector.select(10));
            client.configureBlocking(false);
            client.connect(server.getLocalAddress());
            selector.select(key -> show("acceptable", key::readyOps));
            try (SocketChannel peer = server.accept()) {
                SelectionKey key = client.register(selector, SelectionKey.OP_CONNECT);
                selector.select(ready -> show("connectable", ready::readyOps));
                show("connected", client::finishConnect);
                key.interestOps(SelectionKey.OP_READ);
                ByteBuffer head = ByteBuffer.allocate(3), rest = ByteBuffer.allocate(20);
                show("nothing to read", () -> client.read(head));
                wake("data", () -> selector.select(ready -> {}), thread -> peer.write(new ByteBuffer[] {bytes("ga"), bytes("thered")}));
                show("scattered", () -> client.read(new ByteBuffer[] {head, rest}) + " " + text(head) + " " + text(rest));
                while (client.write(ByteBuffer.allocateDirect(1 << 20)) > 0) {}
                wake("wakeup", selector::select, thread -> selector.wakeup());
                wake("interrupted in select", selector::select, Thread::interrupt);
                peer.shutdownOutput();
                show("end", () -> selector.select() + " " + client.read(rest));
                key.cancel();
                wake("closed in select", () -> { try { return selector.select(); } catch (ClosedSelectorException e) { return 0; } }, thread -> selector.close());
            }
        }
    }

    static void blocking() throws Exception {
        try (var server = ServerSocketChannel.open(StandardProtocolFamily.INET).bind(ANY_PORT);
                var client = SocketChannel.open(server.getLocalAddress()); var peer = server.accept()) {
            byte[] data = new byte[300_000];
            for (int i = 0; i < data.length; i += 7) data[i] = (byte) i;
            Path source = Files.write(Path.of("source"), data);
            for (boolean blocking : new boolean[] {true, false}) {
                client.configureBlocking(blocking);
                var received = new FutureTask<>(() -> peer.socket().getInputStream().readNBytes(data.length));
                new Thread(received).start();
                try (FileChannel file = FileChannel.open(source)) {
                    for (long sent = 0; sent < data.length; ) sent += file.transferTo(sent, data.length, client);
                }
                show("transferTo", () -> Arrays.mismatch(data, received.get()));
            }
            wake("interrupted in read", () -> peer.read(ByteBuffer.allocate(1)), Thread::interrupt);
            client.configureBlocking(true);
            show("peer of the interrupted", () -> client.read(ByteBuffer.allocate(1)));
            wake("closed in accept", server::accept, thread -> server.close());
        }
    }

    static void unixDomain() throws Exception {
        var address = UnixDomainSocketAddress.of("@socket");
        show("no file", () -> SocketChannel.open(address));
        try (var server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address, 1);
                var client = SocketChannel.open(address); var peer = server.accept()) {
            show("paths", () -> List.of(Files.exists(address.getPath()), server.getLocalAddress(), peer.getLocalAddress(), peer.getRemoteAddress()));
            client.write(bytes("local"));
            ByteBuffer buffer = ByteBuffer.allocate(9);
            show("read", () -> peer.read(buffer) + " " + text(buffer));
            show("credentials", () -> peer.getOption(ExtendedSocketOptions.SO_PEERCRED).user().equals(Files.getOwner(address.getPath())));
            show("in use", () -> ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address));
            show("too long", () -> SocketChannel.open(UnixDomainSocketAddress.of("x".repeat(107))));
            show("longest", () -> SocketChannel.open(UnixDomainSocketAddress.of("x".repeat(106))));
            try (var first = SocketChannel.open(address); var second = SocketChannel.open(address)) {
                wake("interrupted in connect", () -> SocketChannel.open(address), Thread::interrupt);
                wake("room in the backlog", () -> SocketChannel.open(address).isConnected(), thread -> server.accept().close());
            }
        }
        show("refused", () -> SocketChannel.open(address));
    }

    static void asynchronous() throws Exception {
        var group = AsynchronousChannelGroup.withFixedThreadPool(2, Executors.defaultThreadFactory());
        try (var server = AsynchronousServerSocketChannel.open(group).bind(ANY_PORT); var client = AsynchronousSocketChannel.open(group);
                var deaf = SocketChannel.open().bind(ANY_PORT)) {
            Future<AsynchronousSocketChannel> accepted = server.accept();
            client.connect(server.getLocalAddress()).get();
            AsynchronousSocketChannel peer = accepted.get();
            ByteBuffer buffer = ByteBuffer.allocate(9);
            Future<Integer> read = peer.read(buffer);
            show("asynchronous", () -> client.write(bytes("later")).get() + " " + read.get() + " " + text(buffer));
            Future<Integer> pending = peer.read(buffer);
            peer.close();
            show("closed while pending", pending::get);
            show("refused later", () -> AsynchronousSocketChannel.open(group).connect(deaf.getLocalAddress()).get());
        }
        group.shutdownNow();
        show("terminated", () -> group.awaitTermination(1, TimeUnit.MINUTES));
    }

    /** Ends an operation that has blocked in a native method. A collection must not have to wait for it. */
    static void wake(String what, Action blocks, Waker waker) throws Exception {
        Thread thread = new Thread(() -> show(what, blocks));
        thread.start();
        for (int seen = 0; seen < 3 && thread.isAlive(); Thread.sleep(2)) {
            StackTraceElement[] stack = thread.getStackTrace();
            seen = stack.length > 0 && stack[0].isNativeMethod() && stack[0].getClassName().startsWith("sun.nio.ch") ? seen + 1 : 0;
        }
        System.gc();
        waker.wake(thread);
        thread.join();
    }

    interface Waker { void wake(Thread blocked) throws Exception; }

    interface Action { Object run() throws Exception; }

    static void show(String what, Action action) {
        try {
            System.out.println(what + ": " + action.run());
        } catch (Exception e) {
            System.out.println(what + ": " + e);
        }
    }
}
