import com.sun.tools.attach.VirtualMachine;
import java.util.Arrays;
import java.util.Map;
import javax.management.*;
import javax.management.remote.*;

/** Does what JConsole does, with a process id, or with a URL and perhaps a user and a password. */
public class Console {
    public static void main(String[] args) throws Exception {
        String url = args[0];
        if (!url.startsWith("service:")) {
            var listed = VirtualMachine.list().stream().filter(vm -> vm.id().equals(args[0])).findAny().orElseThrow();
            System.out.println("listed " + listed.displayName());
            url = VirtualMachine.attach(listed).startLocalManagementAgent();
        }
        Map<String, ?> login = args.length > 1 ? Map.of(JMXConnector.CREDENTIALS, new String[] {args[1], args[2]}) : Map.of();
        try (JMXConnector connector = JMXConnectorFactory.connect(new JMXServiceURL(url), login)) {
            MBeanServerConnection server = connector.getMBeanServerConnection();
            System.out.println("vm " + server.getAttribute(new ObjectName("java.lang:type=Runtime"), "VmName"));
            var commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
            System.out.println(Arrays.stream(server.getMBeanInfo(commands).getOperations()).map(MBeanOperationInfo::getName).toList());
            System.out.println(server.invoke(commands, "vmVersion", null, null));
            String[] signature = {String[].class.getName()};
            System.out.println(server.invoke(commands, "gcClassHistogram", new Object[] {new String[] {"-all"}}, signature));
            try {
                server.invoke(commands, "threadPrint", new Object[] {new String[] {"-x"}}, signature);
            } catch (RuntimeMBeanException e) {
                System.out.println(e.getCause());
            }
        } catch (SecurityException e) {
            System.out.println("refused");
        }
    }
}
