// releases: 21+
import java.net.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicLong;

/** Has many connections open at once, with a virtual thread waiting at each end. */
public class VirtualSockets {
    public static void main(String[] args) throws Exception {
        int clients = Integer.getInteger("clients", 50);
        var connected = new CountDownLatch(clients);
        var sum = new AtomicLong();
        try (var server = new ServerSocket(0, clients, InetAddress.getLoopbackAddress()); var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < clients; i++) {
                int number = i % 100;
                executor.submit(() -> {
                    try (var socket = new Socket(server.getInetAddress(), server.getLocalPort())) {
                        socket.getOutputStream().write(number);
                        return sum.addAndGet(socket.getInputStream().read());
                    }
                });
                Socket accepted = executor.submit(server::accept).get();
                executor.submit(() -> {
                    try (accepted) {
                        int received = accepted.getInputStream().read();
                        connected.countDown();
                        connected.await();
                        accepted.getOutputStream().write(received * 2);
                        return null;
                    }
                });
            }
        }
        System.out.println(sum);
        for (String ending : new String[] {"timeout", "interrupt", "close"}) {
            try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                server.setSoTimeout(ending.equals("timeout") ? 10 : 0);
                Thread thread = Thread.startVirtualThread(() -> {
                    try {
                        server.accept();
                    } catch (java.io.IOException e) {
                        System.out.println(ending + ": " + e);
                    }
                });
                while (thread.getState() == Thread.State.RUNNABLE) Thread.yield();
                if (ending.equals("interrupt")) thread.interrupt();
                if (ending.equals("close")) server.close();
                thread.join();
            }
        }
    }
}
