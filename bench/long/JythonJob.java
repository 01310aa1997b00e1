// packages: jython
// jars: jython.jar

import java.util.Properties;
import org.python.core.Py;
import org.python.core.PyObject;
import org.python.util.PythonInterpreter;

/** Jython boots, compiles depot.py and the modules that it imports, and runs it. */
public class JythonJob {
    static final int ROUNDS = 130;
    static final long EXPECTED = -3985609704194255952L;

    public static void main(String[] args) {
        Job job = new Job(args, ROUNDS);
        Prose prose = new Prose(14, 3000);
        Properties settings = new Properties();
        settings.setProperty("python.home", "/usr/share/jython");
        settings.setProperty("python.import.site", "false");
        // No run may leave a cache for the next.
        settings.setProperty("python.cachedir.skip", "true");
        PythonInterpreter.initialize(System.getProperties(), settings, new String[0]);
        try (PythonInterpreter python = new PythonInterpreter()) {
            python.getSystemState().dont_write_bytecode = true;
            python.exec(Job.resource("depot.py"));
            PyObject work = python.get("work");
            for (int round = 0; round < job.rounds; round++) {
                job.add(work.__call__(Py.newInteger(round + 1), Py.newString(Job.lines(prose, 200))).toString());
            }
        }
        job.finish(EXPECTED);
    }
}
