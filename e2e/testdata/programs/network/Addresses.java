// flags: -Djava.net.preferIPv4Stack=true -Djava.net.useSystemProxies=true
import java.net.*;
import java.nio.channels.*;
import java.util.*;

/** Names and interfaces. IPv6 is off, so that every machine gives the same answers. */
public class Addresses {
    public static void main(String[] args) throws Exception {
        show("name", () -> Arrays.toString(InetAddress.getAllByName("localhost")));
        show("any case", () -> InetAddress.getByName("LocalHost"));
        InetAddress loopback = InetAddress.getByName("127.0.0.1");
        show("reverse", () -> loopback.getCanonicalHostName().startsWith("localhost"));
        NetworkInterface lo = NetworkInterface.getByInetAddress(loopback);
        show("interface", () -> List.of(lo, lo.getIndex(), lo.isUp(), lo.isLoopback(), lo.isPointToPoint(), lo.isVirtual(), lo.getMTU() > 1000));
        show("binding", () -> lo.getInterfaceAddresses().stream().filter(b -> b.getAddress().equals(loopback)).toList());
        show("absent parts", () -> lo.getHardwareAddress() + " " + lo.getParent());
        show("found again", () -> List.of(lo.equals(NetworkInterface.getByName("lo")), lo.equals(NetworkInterface.getByIndex(1)), NetworkInterface.networkInterfaces().anyMatch(lo::equals)));
        show("not found", () -> NetworkInterface.getByName("lo:none") + " " + NetworkInterface.getByIndex(0) + " " + NetworkInterface.getByInetAddress(InetAddress.getByName("127.9.9.9")));
        show("no IPv6 channel", () -> SocketChannel.open(StandardProtocolFamily.INET6));
        show("no IPv6 socket", () -> new ServerSocket(0, 1, InetAddress.getByName("::1")));
        show("broadcast", () -> new ServerSocket(0, 1, InetAddress.getByName("127.0.0.255")));
        show("proxy", () -> ProxySelector.getDefault().select(URI.create("http://localhost/")));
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
