import java.io.*;
import java.net.*;
import java.util.*;
import jdk.net.ExtendedSocketOptions;

/** Socket and ServerSocket: data, options, timeouts, failures, and closing under a blocked thread. */
public class Sockets {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    public static void main(String[] args) throws Exception {
        try (ServerSocket server = new ServerSocket(0, 5, LOOPBACK)) {
            exchange(server);
            options(server);
            failures(server);
            closing(server);
        }
        fullBacklog();
    }

    static Socket connect(ServerSocket server) throws IOException { return new Socket(LOOPBACK, server.getLocalPort()); }

    static void exchange(ServerSocket server) throws Exception {
        try (Socket client = connect(server); Socket peer = server.accept()) {
            show("addresses", () -> peer.getInetAddress() + " " + client.getLocalAddress() + " " + (peer.getPort() == client.getLocalPort()));
            peer.setOOBInline(true);
            client.sendUrgentData(33);
            show("urgent", () -> peer.getInputStream().read());
            client.getOutputStream().write(new byte[] {1, 2, 3});
            show("available", () -> peer.getInputStream().read() + " " + peer.getInputStream().available() + " " + peer.getInputStream().skip(2));
            byte[] data = new byte[6 << 20];
            for (int i = 0; i < data.length; i += 509) data[i] = (byte) i;
            new Thread(() -> {
                try {
                    client.getOutputStream().write(data);
                    client.shutdownOutput();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }).start();
            show("bulk", () -> Arrays.mismatch(data, peer.getInputStream().readAllBytes()));
            peer.getOutputStream().write(7);
            show("half open", () -> client.getInputStream().read());
            client.setSoTimeout(20);
            show("read timeout", () -> client.getInputStream().read());
        }
    }

    static void options(ServerSocket server) throws Exception {
        try (Socket s = connect(server); Socket peer = server.accept()) {
            show("supported", () -> s.supportedOptions().stream().map(SocketOption::name).sorted().toList());
            show("defaults", () -> List.of(s.getTcpNoDelay(), s.getKeepAlive(), s.getSoLinger(), s.getReuseAddress(), server.getReuseAddress()));
            s.setTcpNoDelay(true);
            s.setKeepAlive(true);
            s.setSoLinger(true, 3);
            s.setSendBufferSize(20000);
            s.setReceiveBufferSize(30000);
            s.setTrafficClass(0x10);
            show("set", () -> List.of(s.getTcpNoDelay(), s.getKeepAlive(), s.getSoLinger(), s.getSendBufferSize(), s.getReceiveBufferSize(), s.getTrafficClass()));
            s.setSoLinger(false, 0);
            show("linger off", s::getSoLinger);
            int value = 10;
            for (var option : List.of(ExtendedSocketOptions.TCP_KEEPIDLE, ExtendedSocketOptions.TCP_KEEPINTERVAL, ExtendedSocketOptions.TCP_KEEPCOUNT)) {
                s.setOption(option, value++);
                show(option.name(), () -> s.getOption(option));
            }
            show("bad count", () -> s.setOption(ExtendedSocketOptions.TCP_KEEPCOUNT, -1));
            show("quick ack", () -> s.setOption(ExtendedSocketOptions.TCP_QUICKACK, false).getOption(ExtendedSocketOptions.TCP_QUICKACK));
            show("napi", () -> s.getOption(ExtendedSocketOptions.SO_INCOMING_NAPI_ID));
        }
    }

    static void failures(ServerSocket server) throws Exception {
        show("in use", () -> new ServerSocket(server.getLocalPort(), 5, LOOPBACK));
        try (Socket deaf = new Socket()) {
            deaf.bind(new InetSocketAddress(LOOPBACK, 0));
            show("refused", () -> new Socket(LOOPBACK, deaf.getLocalPort()));
            show("refused in time", () -> { new Socket().connect(deaf.getLocalSocketAddress(), 60_000); return null; });
        }
        try (Socket client = connect(server)) {
            try (Socket peer = server.accept()) {
                peer.setSoLinger(true, 0);
            }
            show("reset", () -> client.getInputStream().read());
            show("write after reset", () -> { client.getOutputStream().write(1); return null; });
        }
        try (ServerSocket idle = new ServerSocket(0, 5, LOOPBACK)) {
            idle.setSoTimeout(20);
            show("accept timeout", idle::accept);
        }
    }

    static void closing(ServerSocket server) throws Exception {
        for (int timeout : new int[] {0, 600_000}) {
            try (Socket client = connect(server); Socket peer = server.accept()) {
                client.setSoTimeout(timeout);
                wake("closed in read", () -> client.getInputStream().read(), thread -> client.close());
            }
        }
        try (Socket client = connect(server); Socket peer = server.accept()) {
            wake("interrupted in read", () -> client.getInputStream().read(), thread -> { thread.interrupt(); peer.getOutputStream().write(9); });
            byte[] data = new byte[1 << 20];
            // The message depends on how far the write has come.
            wake("closed in write", () -> {
                try {
                    while (true) client.getOutputStream().write(data);
                } catch (SocketException e) {
                    return e.getClass();
                }
            }, thread -> client.close());
        }
        wake("closed in accept", server::accept, thread -> server.close());
    }

    static void fullBacklog() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, LOOPBACK); Socket first = connect(server); Socket second = connect(server)) {
            show("connect timeout", () -> { new Socket().connect(server.getLocalSocketAddress(), 20); return null; });
            Socket third = new Socket();
            wake("closed in connect", () -> { third.connect(server.getLocalSocketAddress()); return null; }, thread -> third.close());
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
