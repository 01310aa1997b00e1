import java.net.*;
import java.nio.*;
import java.nio.channels.*;
import java.util.*;

/** UDP and multicast, all on the loopback interface. */
public class Datagrams {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(LOOPBACK, 0);

    public static void main(String[] args) throws Exception {
        sockets();
        channels();
        multicast();
    }

    static void sockets() throws Exception {
        try (var a = new DatagramSocket(ANY_PORT); var b = new DatagramSocket(ANY_PORT)) {
            DatagramPacket packet = new DatagramPacket(new byte[4], 4);
            for (String text : List.of("hi", "", "truncated")) {
                a.send(new DatagramPacket(text.getBytes(), text.length(), b.getLocalSocketAddress()));
                b.receive(packet);
                show("received", () -> List.of(new String(packet.getData(), 0, packet.getLength()), packet.getAddress(), packet.getPort() == a.getLocalPort()));
            }
            show("too long", () -> { a.send(new DatagramPacket(new byte[65530], 65530, b.getLocalSocketAddress())); return null; });
            b.setSoTimeout(20);
            show("timeout", () -> { b.receive(packet); return null; });
            wake("closed in receive", () -> { a.receive(packet); return null; }, thread -> a.close());
        }
    }

    static void channels() throws Exception {
        try (var a = DatagramChannel.open().bind(ANY_PORT); var b = DatagramChannel.open(StandardProtocolFamily.INET).bind(ANY_PORT);
                var stranger = DatagramChannel.open().bind(ANY_PORT)) {
            b.connect(a.getLocalAddress());
            show("empty", () -> a.send(ByteBuffer.allocate(0), b.getLocalAddress()) + " " + b.read(ByteBuffer.allocate(5)));
            a.connect(b.getLocalAddress());
            ByteBuffer[] halves = {ByteBuffer.allocate(2), ByteBuffer.allocate(9)};
            show("vectors", () -> a.write(new ByteBuffer[] {ByteBuffer.allocate(3), ByteBuffer.allocate(4)}) + " " + b.read(halves) + " " + halves[1].position());
            stranger.connect(b.getLocalAddress()); // which listens to another
            stranger.write(ByteBuffer.allocate(1));
            show("unreachable in read", () -> stranger.read(ByteBuffer.allocate(1)));
            stranger.write(ByteBuffer.allocate(1));
            show("unreachable in receive", () -> stranger.receive(ByteBuffer.allocate(1)));
            b.disconnect();
            stranger.disconnect();
            stranger.send(ByteBuffer.allocate(1), b.getLocalAddress());
            show("disconnected", () -> b.receive(ByteBuffer.allocate(1)).equals(stranger.getLocalAddress()));
            b.configureBlocking(false);
            show("nothing", () -> b.receive(ByteBuffer.allocate(1)));
            wake("interrupted in read", () -> a.read(ByteBuffer.allocate(1)), Thread::interrupt);
        }
    }

    static void multicast() throws Exception {
        NetworkInterface loopback = NetworkInterface.getByInetAddress(LOOPBACK);
        InetAddress group = InetAddress.getByAddress(new byte[] {(byte) 239, (byte) 255, 7, 7});
        try (var sender = DatagramChannel.open(StandardProtocolFamily.INET).bind(ANY_PORT);
                var member = DatagramChannel.open(StandardProtocolFamily.INET).bind(new InetSocketAddress(group, 0))) {
            show("defaults", () -> List.of(sender.getOption(StandardSocketOptions.IP_MULTICAST_TTL), sender.getOption(StandardSocketOptions.IP_MULTICAST_LOOP)));
            sender.setOption(StandardSocketOptions.IP_MULTICAST_IF, loopback).setOption(StandardSocketOptions.IP_MULTICAST_TTL, 0);
            show("interface", () -> sender.getOption(StandardSocketOptions.IP_MULTICAST_IF).equals(loopback));
            member.socket().setSoTimeout(30);
            Action delivery = () -> {
                sender.send(ByteBuffer.allocate(3), member.getLocalAddress());
                member.socket().receive(new DatagramPacket(new byte[9], 9));
                return "delivered";
            };
            MembershipKey key = member.join(group, loopback);
            show("joined", delivery);
            key.block(LOOPBACK);
            show("blocked", delivery);
            key.unblock(LOOPBACK);
            show("unblocked", delivery);
            key.drop();
            show("dropped", delivery);
            member.join(group, loopback, LOOPBACK);
            show("joined for a source", delivery);
        }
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
